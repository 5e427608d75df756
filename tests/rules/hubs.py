"""A legal position that is as hard on stations as the limits of a map allow."""

from itertools import product

HUBS = ["Hub A", "Hub B", "Hub C"]
TOWNS = [f"{first * 3} {second * 3}" for first, second in product("ABCDEFGHIJKLMNOP", "ABCDEFGHIJ")]


def stations_on_hubs():
    """Ann has a station on each of three joined hubs, and a ticket to each town. Rivals own every way out."""
    own = [HUBS[:2], HUBS[1:]]
    spokes = [[hub, town] for hub in HUBS for town in TOWNS]
    tickets = [[HUBS[0], town, max(1, 100 - place)] for place, town in enumerate(TOWNS)]
    board = {"routes": [[*route, 1] for route in own + spokes], "tickets": tickets}
    ann = {"name": "Ann", "routes": own, "stations": HUBS, "tickets": [ticket[:2] for ticket in tickets]}
    rivals = [{"name": f"P{n}", "routes": spokes[120 * n : 120 * (n + 1)], "tickets": []} for n in range(4)]
    return {"map": board | {"trains": 120, "stations": 3}, "players": [ann, *rivals]}
