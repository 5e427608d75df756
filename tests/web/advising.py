"""Steps that the advisor's tests share."""

import ttrai

SEATS = [("Ann", "you"), ("Bob", "rival")]


def new_table(visitor, start, seats=SEATS, **choices):
    visitor.open("#/advisor/new")
    visitor.set_up(seats=seats, **choices)
    visitor.click(start)


def open_position(visitor, ann=None, **keys):
    """Load a position of Ann's against Bob, which is whole and so is played on at once."""
    ann = {"name": "Ann", "hand": {"red": 4, "locomotive": 1}, "tickets": ["Denver - El Paso"]} | (ann or {})
    players = [ann, {"name": "Bob", "hand_size": 6, "ticket_count": 2}]
    row = ["blue", "green", "white", "black", "yellow"]
    visitor.open("#/advisor/new")
    visitor.upload({"seat": "Ann", "to_move": "Ann", "players": players, "face_up": row} | keys)
    visitor.see(".table")
    visitor.settle()


def claim(visitor, cities, payment):
    visitor.click("Claim…")
    visitor.option(cities).click()
    visitor.find("dialog .payment", payment).first.click()


def moves_entered(visitor):
    return [entry["move"] for entry in visitor.download("Save")["history"]]


def short_game():
    """A whole game in which both players claim when they can, and its record as Ann would write it."""
    game = ttrai.deal(["Ann", "Bob"], 3, map={"base": "usa", "trains": 6})
    while not game.over:
        position = game.position(game.movers[0])
        claims = [move for move in position.legal_moves if "claim" in move.to_json()]
        game.apply(position.legal_moves[0] if position.opening else claims[0] if claims else "draw deck")
    record = game.record().to_json()
    record["deal"]["hands"][1], record["deal"]["tickets"][1] = {}, []
    record["history"] = game.position(0).to_json()["history"]
    return game, record
