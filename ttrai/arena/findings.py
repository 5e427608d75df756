"""The strategy statistics of a tournament, from one pass over its stored games."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ttrai.arena.estimates import Ratio
from ttrai.arena.outcome import Outcome
from ttrai.arena.settings import Settings
from ttrai.arena.studies import Case, Figures, Topic, study_of
from ttrai.game import Json

_Key = tuple[str, int, str]


class Findings:
    """A forfeited game says nothing about strategy, so it is left out of all of them."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.study = study_of(settings.game, settings.options)
        self.lengths = Counter[int]()
        self._sources: dict[str, None] = {}
        self._ratios: defaultdict[_Key, Ratio] = defaultdict(Ratio)

    def add(self, deal: Sequence[Outcome]) -> None:
        totals: defaultdict[_Key, float] = defaultdict(float)
        counts: defaultdict[_Key, int] = defaultdict(int)
        for outcome in deal:
            if outcome.facts:
                self.lengths[outcome.facts["length"]] += 1
                self._sources |= dict.fromkeys(outcome.facts["sources"])
                for topic, row, figure, total, count in self._cases(outcome, outcome.facts):
                    totals[topic, row, figure] += total
                    counts[topic, row, figure] += count
        lineup = self._settings.schedule.lineup_of(deal[0].game)
        for key, total in totals.items():
            self._ratios[key].add(total, counts[key], lineup)

    def topics(self) -> list[Topic]:
        bots = [(entrant.name,) for entrant in self._settings.entrants]
        seats = [(seat + 1,) for seat in range(self._settings.players)]
        unit = self.study.length_unit
        by_source = (
            f"Mean points a game. The {'highest' if self.study.highest_wins else 'lowest'} total wins."
        )
        by_seat = f"Seat 1 moves first. With no edge, each seat would win {1 / len(seats):.1%}."
        by_length = f"The mean number of {unit} in the games that each bot sat in."
        return [
            Topic("sources", "Score by source", by_source, ("bot",), bots, tuple(self._sources), rates=False),
            Topic("seats", "The edge of each seat", by_seat, ("seat",), seats, ("win share",)),
            Topic("lengths", "Game length", by_length, ("bot",), bots, (unit,), rates=False),
            *self.study.topics(),
        ]

    def figures(self) -> Figures:
        rates = {topic.name for topic in self.topics() if topic.rates}
        found = {
            key: ratio.rate() if key[0] in rates else ratio.mean() for key, ratio in self._ratios.items()
        }
        return {key: estimate for key, estimate in found.items() if estimate}

    def _cases(self, outcome: Outcome, facts: Json) -> Iterator[Case]:
        for seat, bot in enumerate(outcome.bots):
            yield Case("seats", seat, "win share", outcome.win(seat))
            for source, points in facts["sources"].items():
                yield Case("sources", bot, source, points[seat])
        for bot in set(outcome.bots):
            yield Case("lengths", bot, self.study.length_unit, facts["length"])
        yield from self.study.cases(outcome, facts)
