"""The table of a tournament, gathered a deal at a time in constant memory."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ttrai.arena.estimates import Interval, Ratio
from ttrai.arena.outcome import Cause, Outcome
from ttrai.arena.ratings import Elo, Rater
from ttrai.arena.settings import Settings
from ttrai.arena.sprt import SequentialTest
from ttrai.arena.studies import study_of
from ttrai.game import Json

_NOTHING_YET = Interval(0.0, None, None, 0)


@dataclass
class _BotTally:
    wins: Ratio = field(default_factory=Ratio)
    """Over the games that it sat in, with all its seats together."""
    scores: Ratio = field(default_factory=Ratio)
    seats: int = 0
    moves: int = 0
    thinking_ms: float = 0
    faults: Counter[Cause] = field(default_factory=Counter)
    first_faults: dict[Cause, tuple[int, str]] = field(default_factory=dict)


class Standings:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.names = [entrant.name for entrant in settings.entrants]
        self.identities = [""] * len(self.names)
        """The name and version that each bot goes by."""
        self.deals = 0
        self.elapsed_s = 0.0
        """Spent on games in this run, and not on starting workers or compiling."""
        self.resumed = 0
        """How many games were found already played."""
        self.sprt = SequentialTest(settings.sprt, settings.schedule.lineups) if settings.sprt else None
        self._direction = 1 if study_of(settings.game, settings.options).highest_wins else -1
        self._bots = [_BotTally() for _ in self.names]
        self._ahead: defaultdict[tuple[int, int], Ratio] = defaultdict(Ratio)
        self._rater = Rater(settings.schedule, len(self.names))
        self._first_bot_wins = 0.0

    @property
    def games(self) -> int:
        return self.deals * self.settings.players

    @property
    def finished(self) -> bool:
        return self.games == self.settings.games or bool(self.sprt and self.sprt.accepted)

    def add(self, deal: Sequence[Outcome]) -> None:
        """Count the next deal. Those that other workers finished after the test had ended are left out."""
        if self.finished:
            return
        self.deals += 1
        lineup = self.settings.schedule.lineup_of(deal[0].game)
        wins = [0.0] * len(self.names)
        for bot in set(deal[0].bots):
            wins[bot] = self._count_bot(bot, deal, lineup)
        self._count_pairs(deal, lineup)
        self._rater.add(wins)
        self._first_bot_wins += wins[0]
        cycle = len(self.settings.schedule.lineups)
        if self.sprt and self.deals % cycle == 0:
            self.sprt.add(self._first_bot_wins / (cycle * len(deal)))
            self._first_bot_wins = 0

    def _count_bot(self, bot: int, deal: Sequence[Outcome], lineup: int) -> float:
        tally = self._bots[bot]
        seats = [(game, seat) for game in deal for seat, sitter in enumerate(game.bots) if sitter == bot]
        wins = sum(game.win(seat) for game, seat in seats)
        scores = [game.scores[seat] for game, seat in seats if game.scores]
        tally.wins.add(wins, len(deal), lineup)
        tally.scores.add(sum(scores), len(scores), lineup)
        tally.seats += len(seats)
        for game, seat in seats:
            tally.moves += game.moves[seat]
            tally.thinking_ms += game.thinking_ms[seat]
            if game.forfeit and game.forfeit.seat == seat:
                tally.faults[game.forfeit.cause] += 1
                tally.first_faults.setdefault(game.forfeit.cause, (game.game, game.forfeit.detail))
        return wins

    def _count_pairs(self, deal: Sequence[Outcome], lineup: int) -> None:
        meetings = defaultdict(list)
        for game in deal:
            scores = game.scores or (0,) * len(game.bots)
            places = [(seat in game.winners, self._direction * score) for seat, score in enumerate(scores)]
            for (bot, place), (rival, other) in itertools.permutations(
                zip(game.bots, places, strict=True), 2
            ):
                # A forfeit says nothing about two bots that had no part in it.
                if bot != rival and (game.scores or place != other):
                    meetings[bot, rival].append(0.5 if place == other else float(place > other))
        for pair, results in meetings.items():
            self._ahead[pair].add(sum(results), len(results), lineup)

    def to_json(self) -> Json:
        """Every figure. The closing table, the report and the CSV files are all drawn from this."""
        ratings = self._rater.fit()
        return {
            "games": self.games,
            "deals": self.deals,
            "finished": self.finished,
            "resumed": self.resumed,
            "elapsed_s": round(self.elapsed_s, 3),
            "bots": [self._row(bot, ratings.of(bot)) for bot in range(len(self.names))],
            "head_to_head": [
                {"name": self.names[bot], "rival": self.names[rival], "meetings": ahead.count}
                | _spread("ahead", ahead.rate() or _NOTHING_YET)
                | _spread("elo_gap", ratings.gap(bot, rival))
                for (bot, rival), ahead in sorted(self._ahead.items())
            ],
            "faults": list(self._faults()),
            "sprt": self.sprt.to_json() if self.sprt else None,
            "settings": self.settings.to_json(),
        }

    def _row(self, bot: int, elo: Elo) -> Json:
        tally = self._bots[bot]
        return {
            "name": self.names[bot],
            "games": tally.wins.count,
            **_spread("win_share", tally.wins.rate() or _NOTHING_YET),
            "even_share": round(tally.seats / max(tally.wins.count * self.settings.players, 1), 6),
            **_spread("mean_score", tally.scores.mean() or _NOTHING_YET),
            "scores": tally.scores.count,
            **_spread("elo", elo),
            "faults": tally.faults.total(),
            "moves": tally.moves,
            "ms_per_move": round(tally.thinking_ms / max(tally.moves, 1), 3),
            "identity": self.identities[bot],
        }

    def _faults(self) -> Iterator[Json]:
        for name, tally in zip(self.names, self._bots, strict=True):
            for cause, (game, detail) in tally.first_faults.items():
                count = tally.faults[cause]
                yield {
                    "name": name,
                    "cause": str(cause),
                    "count": count,
                    "first_game": game,
                    "detail": detail,
                }


def _spread(key: str, figure: Interval | Elo) -> dict[str, Any]:
    values = {key: figure.value, f"{key}_low": figure.low, f"{key}_high": figure.high}
    # Rounding hides the last bits, in which machines differ. Adding zero turns -0.0 into 0.0.
    return {name: None if value is None else round(value, 9) + 0.0 for name, value in values.items()}
