"""Fit the planner's prices by self-play: `python -m ttrai_bots.board.fit_planner`.

It is simultaneous perturbation (J. C. Spall, IEEE Trans. Automatic Control 37, 1992). Every price is
nudged up or down at random, that planner and its opposite play the same deal, and the prices move
toward the one that did better. The answer is their mean over the later trials.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from ttrai.arena import play
from ttrai.board.position import BoardPosition
from ttrai.bot import Advice, Bot, Budget, Suggestion
from ttrai.chance import derive_seed
from ttrai.errors import InvalidInput
from ttrai.games import deal
from ttrai_bots.board.planning.moves import planned_moves
from ttrai_bots.board.planning.prices import HIGHEST_PRICE, Prices, read_prices, write_prices
from ttrai_bots.board.scripted import Builder, Hoarder
from ttrai_bots.compiled.struct import Array

_REPEATABLE = Budget(playouts=1)
_DECISIVE_MARGIN = 35
"""A wider margin than this counts for little more, since it wins no more games."""
_RATE = 0.15
_PULL = 0.0015
"""Back toward the start, so that a price which hardly matters does not wander."""
_USUAL_NUDGE = 0.5
_FINE_NUDGES = {
    "pace": 0.1,
    "train": 0.12,
    "ticket_rush": 0.25,
    "blind_card": 0.3,
    "claim": 0.3,
    "leeway": 0.25,
    "ticket_time": 0.15,
    "color_found": 0.25,
}
"""In logarithms. These prices are set against fixed figures, so a little goes far."""
_NUDGES = np.array([_FINE_NUDGES.get(name, _USUAL_NUDGE) for name in Prices._fields])
_LOWEST_PRICE = 1e-3
_TRIALS_A_REPORT = 100


class Table(NamedTuple):
    map: str
    rival: Bot | None = None
    """Who fills the other seats. With none, the two planners meet."""
    players: int = 2


TABLES = (
    Table("usa"),
    Table("usa", Builder()),
    Table("europe", Builder()),
    Table("usa", Hoarder()),
    Table("europe"),
    Table("usa", Builder()),
    Table("nordic", Builder()),
    Table("usa", Hoarder()),
    Table("usa", Builder(), 4),
    Table("switzerland", Builder()),
)
"""Taken in turn. The scripts are there so that it learns to meet players who are not like itself."""


@dataclass(frozen=True)
class _Trialist(Bot):
    prices: Prices

    def suggest(self, position: BoardPosition, budget: Budget, seed: int) -> Advice:
        return Advice([Suggestion(planned_moves(position, budget, self.prices)[0])])


def _prices(logarithms: Array) -> Prices:
    return Prices(*np.clip(np.exp(logarithms), _LOWEST_PRICE, HIGHEST_PRICE).tolist())


def _reward(table: Table, bot: Bot, rival: Bot, seed: int) -> float:
    """From -1 to 1, by the bot's margin over the best rival."""
    seat = seed % table.players
    game = deal([f"P{place}" for place in range(table.players)], seed, map=table.map)
    for _ in play(game, [bot if place == seat else rival for place in range(table.players)], _REPEATABLE):
        pass
    totals = list(game.score().totals)
    own = totals.pop(seat)
    return math.tanh((own - max(totals)) / _DECISIVE_MARGIN)


def advantage(table: Table, one: Prices, other: Prices, seed: int) -> float:
    """How much better the first prices do than the others, from the same seat of the same deal."""
    first, second = _Trialist(one), _Trialist(other)
    rewards = (
        _reward(table, first, table.rival or second, seed),
        _reward(table, second, table.rival or first, seed),
    )
    return rewards[0] - rewards[1]


def fit(start: Prices, trials: int, seed: int) -> Iterator[Prices]:
    """The best guess after each trial, which is two games."""
    random, path = np.random.default_rng(seed), np.empty((trials, len(start)))
    now = first = np.log(np.maximum(start, _LOWEST_PRICE))
    for trial in range(trials):
        nudge = _NUDGES * random.choice((-1, 1), len(now))
        table, deal_seed = TABLES[trial % len(TABLES)], derive_seed(seed, "fit", trial) >> 1
        lead = advantage(table, _prices(now + nudge), _prices(now - nudge), deal_seed)
        now = path[trial] = now + _RATE * lead * nudge + _PULL * (first - now)
        yield _prices(path[trial // 2 : trial + 1].mean(axis=0))


@click.command(help="Fit the planner's prices by self-play.", context_settings={"show_default": True})
@click.option("--from", "start", type=Path, help="Prices to fit further. Else it starts from the defaults.")
@click.option("--out", type=Path, required=True, help="The file to write, or replace, as the fit goes.")
@click.option("--trials", type=click.IntRange(1, 1_000_000), default=2000, help="Each is two games.")
@click.option("--seed", type=click.IntRange(0), default=1)
def main(start: Path | None, out: Path, trials: int, seed: int) -> None:
    try:
        first = read_prices(start) if start else Prices()
    except InvalidInput as error:
        raise click.UsageError(str(error)) from None
    if not out.parent.is_dir() or out.is_dir():
        raise click.UsageError(f"--out must name a file in a folder that exists, not {out}")
    for done, prices in enumerate(fit(first, trials, seed), 1):
        if done % _TRIALS_A_REPORT == 0 or done == trials:
            origin = "earlier prices" if start else "the defaults"
            write_prices(prices, f"{done} trials from {origin}, with seed {seed}", out)
            click.echo(f"Trial {done:,} of {trials:,}: wrote {out}")


if __name__ == "__main__":
    main()
