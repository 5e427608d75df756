"""Whether the tournament's intervals and sequential test keep their word, on bots of known strength.

Each simulated game is won by the seat with the highest log strength plus Gumbel noise, which gives exactly
Elo's chances. A seat's noise is, some of the time, the same in every game of a deal: that is the deal's luck.
"""

import argparse
import math
import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ttrai.arena.estimates import Ratio
from ttrai.arena.ratings import Rater
from ttrai.arena.schedule import FIELD, ROUND_ROBIN, Schedule
from ttrai.arena.sprt import Hypotheses, SequentialTest

MEAN_SCORE, SCORE_SPREAD = 100, 20
EULER = 0.5772156649


class League(NamedTuple):
    elos: Sequence[float]
    players: int
    deals: int
    luck: float
    """The chance that a deal's cards, and not the play, decide how a seat does."""
    style: str = ROUND_ROBIN


LEAGUES = (
    League((0, 0), 2, 50, 0.5),
    League((50, -50), 2, 100, 0.8),
    League((150, 50, -50, -150), 2, 120, 0.5),
    League((60, -60), 3, 100, 0.5),
    League((100, 50, 0, -50, -100), 4, 100, 0.5),
    League((40, -40), 5, 100, 0.3, FIELD),
)
TESTS = (
    (League((), 2, 0, 0.5), Hypotheses(0, 40)),
    (League((), 2, 0, 0.8), Hypotheses(-20, 20, alpha=0.1, beta=0.05)),
    (League((), 3, 0, 0.5), Hypotheses(0, 50)),
)


def simulate_deals(league: League, rng: random.Random) -> Iterator[tuple[list[float], list[float]]]:
    """For each deal in turn, every bot's wins, and its scores summed."""
    strengths = [elo * math.log(10) / 400 for elo in league.elos]
    lineups, seats = Schedule(league.style, len(strengths), league.players).lineups, range(league.players)
    while True:
        for lineup in lineups:
            cards = [_gumbel(rng) if rng.random() < league.luck else None for _ in seats]
            wins, scores = [0.0] * len(strengths), [0.0] * len(strengths)
            for turned in seats:
                bots = lineup[turned:] + lineup[:turned]
                forms = [strengths[bots[seat]] + (cards[seat] or _gumbel(rng)) for seat in seats]
                wins[bots[forms.index(max(forms))]] += 1
                for bot, form in zip(bots, forms, strict=True):
                    scores[bot] += MEAN_SCORE + SCORE_SPREAD * form
            yield wins, scores


def _gumbel(rng: random.Random) -> float:
    """With a mean of zero."""
    return -math.log(rng.expovariate(1)) - EULER


def coverage(league: League, tournaments: int, rng: random.Random) -> dict[str, float]:
    """How often the first bot's intervals hold the truth."""
    schedule = Schedule(league.style, len(league.elos), league.players)
    odds = [10 ** (elo / 400) for elo in league.elos]
    tables = [lineup for lineup in schedule.lineups if 0 in lineup]
    share = sum(table.count(0) * odds[0] / sum(odds[bot] for bot in table) for table in tables) / len(tables)
    truths = {
        "Elo": league.elos[0],
        "win share": share,
        "score": MEAN_SCORE + SCORE_SPREAD * math.log(odds[0]),
    }
    covered = dict.fromkeys(truths, 0)
    deals = simulate_deals(league, rng)
    for _ in range(tournaments):
        rater, won, scored = Rater(schedule, len(odds)), Ratio(), Ratio()
        for place, lineup in [*enumerate(schedule.lineups)] * (league.deals // len(schedule.lineups)):
            wins, scores = next(deals)
            rater.add(wins)
            won.add(wins[0], league.players * (0 in lineup), place)
            scored.add(scores[0], league.players * lineup.count(0), place)
        for name, found in zip(truths, (rater.fit().of(0), won.rate(), scored.mean()), strict=True):
            assert found and found.low is not None and found.high is not None
            covered[name] += found.low <= truths[name] <= found.high
    return {name: count / tournaments for name, count in covered.items()}


def accepts(league: League, hypotheses: Hypotheses, lead: float, rng: random.Random) -> str:
    """The hypothesis that one test accepts, when the first bot's lead is this."""
    lineups = Schedule(league.style, 2, league.players).lineups
    test, deals = SequentialTest(hypotheses, lineups), simulate_deals(league._replace(elos=(lead, 0)), rng)
    while not test.accepted:
        test.add(sum(next(deals)[0][0] for _ in lineups) / (len(lineups) * league.players))
    return test.accepted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tournaments", type=int, default=200, help="for each figure")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    count, rng = arguments.tournaments, random.Random(arguments.seed)
    print(f"Coverage of the 95% intervals, over {count:,} tournaments each")
    for league in LEAGUES:
        found = ", ".join(f"{name} {share:.1%}" for name, share in coverage(league, count, rng).items())
        print(f"  {league.style} of {league.elos}, {league.players} seats, {league.deals} deals: {found}")
    print(f"Errors of the SPRT, over {count:,} tests each")
    for league, test in TESTS:
        alpha = sum(accepts(league, test, test.elo0, rng) == "H1" for _ in range(count)) / count
        beta = sum(accepts(league, test, test.elo1, rng) == "H0" for _ in range(count)) / count
        print(
            f"  {test.elo0:g} against {test.elo1:g} Elo, {league.players} seats: "
            f"alpha {alpha:.1%} (stated {test.alpha:.0%}), beta {beta:.1%} (stated {test.beta:.0%})"
        )


if __name__ == "__main__":
    main()
