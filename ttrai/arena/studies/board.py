"""The board game's statistics: where points come from, how each ticket fares, and what winners build."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ttrai.arena.outcome import Outcome
from ttrai.arena.studies import Case, Figures, Topic
from ttrai.board.map import ANY_COUNTRY, Ticket
from ttrai.board.maps import load_map
from ttrai.board.referee import BoardGame
from ttrai.board.scoring import BoardScore
from ttrai.game import Json

_BY_WINNER = "claimed by the winner"
_TICKETS = (
    "Kept is the share of offers that were taken up. Completed and won are shares of the times that it was "
    "kept. They describe these bots' play, and do not say what keeping a ticket causes. "
    "A country ticket is listed with the least that it is worth."
)
_ROUTES = (
    "The share of games in which the winner, or anyone, held a track between two cities, and how often "
    "a player who held one won."
)


class BoardStudy:
    """Its facts name routes by their places in the map, and tickets by theirs once copies are left out."""

    highest_wins = True
    length_unit = "moves"

    def __init__(self, options: Json) -> None:
        self._map = load_map(options["map"])
        # A double is one row: which of its tracks a player holds is mostly a matter of who came first.
        self._links = [route for route in self._map.routes if route.twin is None or route.index < route.twin]
        self._link_of = {
            track: row for row, route in enumerate(self._links) for track in (route.index, route.twin)
        }
        self._tickets = [ticket for ticket in self._map.tickets if not ticket.copy]
        self._row_of = {ticket.face: row for row, ticket in enumerate(self._tickets)}

    def _rows(self, tickets: Iterable[Ticket]) -> list[int]:
        return [self._row_of[ticket.face] for ticket in tickets]

    def note(self, game: BoardGame, score: BoardScore) -> Json:
        assert game.start, "a tournament's games are dealt"
        offered = [
            [*opening, *(ticket for event in holding.history if event.offered for ticket in event.offered)]
            for opening, holding in zip(game.start.tickets, game.holdings, strict=True)
        ]
        failed = [
            -sum(ticket.points for ticket in holding.tickets if ticket not in player.completed)
            for holding, player in zip(game.holdings, score.players, strict=True)
        ]
        sources = {
            "routes": [player.route_points for player in score.players],
            "tickets failed": failed,
            "tickets completed": [
                one.ticket_points - lost for one, lost in zip(score.players, failed, strict=True)
            ],
            "bonus": [player.bonus for player in score.players],
        }
        if self._map.stations:
            sources["stations"] = [player.station_points for player in score.players]
        return {
            "length": len(game.holdings[0].history),
            "sources": sources,
            "offered": [self._rows(tickets) for tickets in offered],
            "kept": [self._rows(holding.tickets) for holding in game.holdings],
            "completed": [self._rows(player.completed) for player in score.players],
            "routes": [[route.index for route in player.routes] for player in game.players],
        }

    def topics(self) -> Sequence[Topic]:
        tickets = [(ticket.a, ticket.b or ANY_COUNTRY, ticket.points) for ticket in self._tickets]
        links = [(route.a, route.b, route.length) for route in self._links]
        return [
            Topic(
                "tickets",
                "Tickets",
                _TICKETS,
                ("from", "to", "points"),
                tickets,
                ("kept", "completed", "won"),
            ),
            Topic(
                "routes", "Routes", _ROUTES, ("from", "to", "length"), links, (_BY_WINNER, "claimed", "won")
            ),
        ]

    def cases(self, outcome: Outcome, facts: Json) -> Iterator[Case]:
        by_winner = defaultdict[int, float](float)
        for seat, kept in enumerate(facts["kept"]):
            win, offered = outcome.win(seat), facts["offered"][seat]
            # A ticket that was returned may be offered again.
            for ticket in set(offered):
                yield Case("tickets", ticket, "kept", kept.count(ticket), offered.count(ticket))
            for ticket in kept:
                yield Case("tickets", ticket, "completed", ticket in facts["completed"][seat])
                yield Case("tickets", ticket, "won", win)
            for route in facts["routes"][seat]:
                by_winner[self._link_of[route]] += win
                yield Case("routes", self._link_of[route], "won", win)
        for link in range(len(self._links)):
            yield Case("routes", link, _BY_WINNER, by_winner.get(link, 0))
            yield Case("routes", link, "claimed", link in by_winner)

    def pictures(self, figures: Figures) -> Mapping[str, str]:
        from ttrai.board.picture import Marks, draw_map

        shares = {
            route: figures.get(("routes", self._link_of[route.index], _BY_WINNER))
            for route in self._map.routes
        }
        heat = {route: share.value for route, share in shares.items() if share}
        notes = {
            route: f"{share.value:.1%} ({share.low:.1%} to {share.high:.1%}) of {share.cases:,} games"
            for route, share in shares.items()
            if share
        }
        label = f"How often the winner claimed it, up to {max(heat.values(), default=0):.0%} of games"
        return {"routes": draw_map(self._map, Marks(heat=heat, heat_label=label, notes=notes))}
