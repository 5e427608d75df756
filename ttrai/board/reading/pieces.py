"""Who holds which routes, stations and tickets. Nothing may be held twice."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from ttrai.board.copies import too_often
from ttrai.board.map import MAX_OFFER, MAX_ROUTES, MAX_TICKETS, Map, Route, Ticket
from ttrai.board.moves import Claim
from ttrai.board.notation import read_ticket, read_tracks
from ttrai.board.position import Event, Player
from ttrai.board.reading.forms import PlayerForm, PositionForm
from ttrai.board.rules import UNCLAIMED, Rules
from ttrai.cards import NO_CARDS
from ttrai.schema import Faults


class Pieces:
    """The pieces that a position names, each checked as it is put in its place."""

    def __init__(
        self, form: PositionForm, map: Map, rules: Rules, history: Sequence[Event], faults: Faults
    ) -> None:
        self._map, self._faults = map, faults
        self._names = [player.name for player in form.players]
        self._doubles_open = map.doubles_open(rules, len(form.players))
        self._claimed = {event.move.route: event.seat for event in history if isinstance(event.move, Claim)}
        self._stations: set[str] = set()
        self._placed: set[Ticket] = set()
        self.owners = bytearray([UNCLAIMED]) * len(map.routes)
        self.players = [self._player(seat, player) for seat, player in enumerate(form.players)]
        """With their routes, trains and stations, and no counts yet."""
        self.tickets = [
            self._tickets(player.tickets, f"players[{seat}].tickets")
            for seat, player in enumerate(form.players)
        ]
        self.offered = self._tickets(form.offered_tickets, "offered_tickets", MAX_OFFER)
        self.discarded = self._tickets(form.discarded_tickets, "discarded_tickets")
        # A ticket that went under the deck may since have come up for a rival.
        self._placed.clear()
        self.returned = self._tickets(form.returned_tickets, "returned_tickets")

    def _items(self, data: list[Any] | None, field: str, most: int) -> list[tuple[str, Any]]:
        if data and len(data) > most:
            self._faults.add(field, f"it lists {len(data)}, and there can be at most {most}")
            return []
        return [(f"{field}[{place}]", item) for place, item in enumerate(data or ())]

    def _player(self, seat: int, form: PlayerForm) -> Player:
        field, faults = f"players[{seat}]", self._faults
        claims = (
            self._claim(seat, *item) for item in self._items(form.routes, f"{field}.routes", MAX_ROUTES)
        )
        routes = tuple(route for route in claims if route)
        used = sum(route.length for route in routes)
        trains = self._map.trains - used
        if trains < 0:
            faults.add(f"{field}.routes", f"they take {used} trains, and a player has {self._map.trains}")
        elif form.trains not in (None, trains) and not faults.mentions(f"{field}.routes"):
            problem = f"{form.name}'s routes leave {trains} trains, not {form.trains}"
            faults.add(f"{field}.trains", f"{problem}; is a route missing, or one too many?")
        stations = self._items(form.stations, f"{field}.stations", self._map.stations)
        cities = tuple(city for item in stations if (city := self._station(*item)))
        return Player(form.name, max(trains, 0), routes, cities, 0, NO_CARDS, 0, 0)

    def _claim(self, seat: int, field: str, data: Any) -> Route | None:
        tracks = self._faults.attempt(field, read_tracks, self._map, data)
        if not tracks:
            return None
        free = [track for track in tracks if self.owners[track.index] == UNCLAIMED]
        if not free:
            holder = self._names[self.owners[tracks[0].index]]
            self._faults.add(field, f"the track {tracks[0]} is held twice: {holder} already has it")
            return None
        # Of two tracks that look alike, only the history can say who has which.
        route = next((track for track in free if self._claimed.get(track) == seat), free[0])
        neighbor = UNCLAIMED if route.twin is None else self.owners[route.twin]
        if neighbor == seat:
            self._faults.add(field, f"nobody may own both tracks of the double {route}")
        elif neighbor != UNCLAIMED and not self._doubles_open:
            self._faults.add(
                field,
                f"{self._names[neighbor]} and {self._names[seat]} cannot each hold a track of {route}: "
                f"with fewer than {self._map.players_for_doubles} players, one closes the other",
            )
        self.owners[route.index] = seat
        return route

    def _station(self, field: str, data: Any) -> str | None:
        city = self._faults.attempt(field, self._map.city, data)
        if city is None:
            return None
        if city.name in self._stations:
            self._faults.add(field, f"{city.name} has two stations, and a city holds one")
        self._stations.add(city.name)
        return city.name

    def _tickets(self, data: list[Any] | None, field: str, most: int = MAX_TICKETS) -> tuple[Ticket, ...]:
        tickets, read = [], partial(read_ticket, self._map)
        for place, item in self._items(data, field, most):
            if (ticket := self._faults.attempt(place, read, item)) is None:
                continue
            copy = next((one for one in self._map.copies_of(ticket) if one not in self._placed), None)
            if copy is None:
                self._faults.add(place, f"the ticket {ticket} is held {too_often(self._map, ticket)}")
                continue
            self._placed.add(copy)
            tickets.append(copy)
        return tuple(tickets)
