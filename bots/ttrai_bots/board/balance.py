"""A designer's report on a map: its faults, how it differs from another, and its balance."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from ttrai.arena import play
from ttrai.board.kind import BOARD
from ttrai.board.map import Map, Ticket
from ttrai.board.maps import load_map, survey
from ttrai.board.maps.difference import Difference, compare_maps
from ttrai.board.maps.loading import MapSource, load_map_with_notes
from ttrai.bot import Budget
from ttrai.chance import derive_seed
from ttrai.errors import Fault, InvalidInput
from ttrai.game import Json
from ttrai.schema import check_player_count
from ttrai_bots.catalog import create_bot

DEFAULT_GAMES = 200
MAX_GAMES = 100_000
DEFAULT_BOT = "builder"
USUAL_PLAYERS = 3

# Playouts rather than time, so that a report repeats. The default bot does not search, and ignores it.
_BUDGET = Budget(playouts=100)

Progress = Callable[[int, int], None]


class SeatResult(NamedTuple):
    seat: int
    win_share: float
    error: float
    """The standard error of `win_share`."""
    mean_score: float


class TicketResult(NamedTuple):
    """How those who kept a ticket, or any copy of it, fared. The shares are None if nobody did."""

    ticket: Ticket
    kept: int
    completed_share: float | None = None
    win_share: float | None = None
    error: float | None = None

    def to_json(self) -> Json:
        return self._asdict() | {"ticket": self.ticket.to_json(), "points": self.ticket.points}


class SelfPlay(NamedTuple):
    bot: str
    players: int
    games: int
    seats: tuple[SeatResult, ...]
    tickets: tuple[TicketResult, ...]
    """The likeliest to win first."""

    def to_json(self) -> Json:
        return self._asdict() | {
            "seats": [seat._asdict() for seat in self.seats],
            "tickets": [ticket.to_json() for ticket in self.tickets],
        }


@dataclass(frozen=True)
class MapReport:
    """With any faults there is no map, and nothing else is filled in."""

    map: Map | None = None
    faults: tuple[Fault, ...] = ()
    notes: tuple[str, ...] = ()
    summary: survey.Summary | None = None
    difference: Difference | None = None
    mispriced_tickets: tuple[survey.MispricedTicket, ...] = ()
    colors: tuple[survey.ColorTotal, ...] = ()
    choke_points: tuple[survey.ChokePoint, ...] = ()
    self_play: SelfPlay | None = None

    def to_json(self) -> Json:
        return {
            "name": self.map and self.map.name,
            "faults": [fault._asdict() for fault in self.faults],
            "notes": list(self.notes),
            "summary": self.summary and self.summary._asdict(),
            "difference": self.difference and self.difference.to_json(),
            "mispriced_tickets": [ticket.to_json() for ticket in self.mispriced_tickets],
            "colors": [total.to_json() for total in self.colors],
            "choke_points": [point.to_json() for point in self.choke_points],
            "self_play": self.self_play and self.self_play.to_json(),
        }


def check_map(
    source: MapSource,
    *,
    folder: Path | None = None,
    against: MapSource | None = None,
    games: int = DEFAULT_GAMES,
    players: int | None = None,
    bot: str = DEFAULT_BOT,
    seed: int = 0,
    stop: Callable[[], bool] | None = None,
    progress: Progress | None = None,
) -> MapReport:
    """Report on a map, given as for `load_map`. Its faults are reported, not raised.

    `against` is by default the map's base, if it has one. Self-play ends early, with the games finished
    so far, once `stop` says so. `progress` is told the games played and the games wanted.
    """
    if not 0 <= games <= MAX_GAMES:
        raise InvalidInput(f"must be from 0 to {MAX_GAMES:,}, not {games}", "games")
    try:
        board, notes, base = load_map_with_notes(source, folder)
    except InvalidInput as error:
        return MapReport(faults=error.faults)
    other = base if against is None else load_map(against, folder)
    if players is None:
        players = min(max(USUAL_PLAYERS, board.min_players), board.max_players)
    check_player_count(players, board.min_players, board.max_players)
    return MapReport(
        map=board,
        notes=(*notes, *survey.oddities(board)),
        summary=survey.summarize(board),
        difference=compare_maps(board, other) if other else None,
        mispriced_tickets=survey.mispriced_tickets(board),
        colors=survey.color_totals(board),
        choke_points=survey.choke_points(board),
        self_play=_self_play(board, bot, players, games, seed, stop, progress) if games else None,
    )


class _SeatOutcome(NamedTuple):
    """One seat's part in one game."""

    win: float
    total: int
    kept: Sequence[Ticket]
    completed: Sequence[Ticket]


def _self_play(
    board: Map,
    spec: str,
    players: int,
    games: int,
    seed: int,
    stop: Callable[[], bool] | None,
    progress: Progress | None,
) -> SelfPlay | None:
    bot = create_bot(spec)
    bot.prepare()
    names = [f"seat {seat + 1}" for seat in range(players)]
    played: list[list[_SeatOutcome]] = []
    for number in range(games):
        game = BOARD.deal(names, derive_seed("balance", seed, number), {"map": board})
        if any(stop and stop() for _ in play(game, [bot] * players, _BUDGET, number)):
            break
        score = game.score()
        played.append(
            [
                _SeatOutcome(
                    (seat in score.winners) / len(score.winners), one.total, holding.tickets, one.completed
                )
                for seat, (one, holding) in enumerate(zip(score.players, game.holdings, strict=True))
            ]
        )
        if progress:
            progress(len(played), games)
    if not played:
        return None
    seats = tuple(
        SeatResult(seat, *_share([one.win for one in results]), fmean(one.total for one in results))
        for seat, results in enumerate(zip(*played, strict=True))
    )
    return SelfPlay(spec, players, len(played), seats, _ticket_results(board, played))


def _ticket_results(board: Map, played: Sequence[Sequence[_SeatOutcome]]) -> tuple[TicketResult, ...]:
    holders = defaultdict[int, list[_SeatOutcome]](list)
    for result in (result for game in played for result in game):
        for face in {ticket.face for ticket in result.kept}:
            holders[face].append(result)
    results = [
        TicketResult(
            ticket,
            len(held),
            fmean(any(done.face == ticket.face for done in one.completed) for one in held),
            *_share([one.win for one in held]),
        )
        if (held := holders[ticket.face])
        else TicketResult(ticket, 0)
        for ticket in board.tickets
        if not ticket.copy
    ]
    return tuple(sorted(results, key=lambda one: (not one.kept, -(one.win_share or 0))))


def _share(wins: Sequence[float]) -> tuple[float, float]:
    """The share and its standard error, which counts one more win and loss so that 1 of 1 is not sure."""
    cautious = (sum(wins) + 1) / (len(wins) + 2)
    return fmean(wins), math.sqrt(cautious * (1 - cautious) / len(wins))
