"""Do `expert`'s win probabilities come true? It plays fresh games, and estimates positions from them."""

import random
from pathlib import Path

import click
import numpy as np

import ttrai
from ttrai.arena import play
from ttrai_bots import create_bot

TENTHS = 10
SIZE, EDGE = 300, 50


class Forecaster(ttrai.Bot):
    """`expert`, which now and then thinks harder and notes its estimate.

    An estimate is of the move that it comes with, so that move must be the one played.
    """

    def __init__(self, share: float, judging: int) -> None:
        self.share, self.judging = share, ttrai.Budget(playouts=judging)
        self.estimates: list[float] = []

    def suggest(self, position: ttrai.Position, budget: ttrai.Budget, seed: int) -> ttrai.Advice:
        if random.Random(seed).random() >= self.share:
            return create_bot("expert").suggest(position, budget, seed)
        advice = create_bot("expert").suggest(position, self.judging, seed)
        self.estimates.append(advice.suggestions[0].win_probability or 0.0)
        return advice


def forecasts(seed: int, players: int, share: float, playing: int, judging: int) -> list[tuple[float, float]]:
    """For some random decisions of one game: the estimate, and the mover's share of the win."""
    game = ttrai.deal(list("ABCDE"[:players]), seed)
    bots = [Forecaster(share, judging) for _ in range(players)]
    list(play(game, bots, ttrai.Budget(playouts=playing), seed))
    winners = game.score().winners
    return [
        (estimate, (seat in winners) / len(winners))
        for seat, bot in enumerate(bots)
        for estimate in bot.estimates
    ]


def optimism(estimates: list[float], wins: float) -> float:
    """What to take from the log odds of every estimate, for them to add up to the wins."""
    chances, shifts = np.array(estimates), np.linspace(-2, 2, 401)
    expected = [(chances / (chances + np.exp(shift) * (1 - chances))).sum() for shift in shifts]
    return float(shifts[np.abs(np.array(expected) - wins).argmin()])


def plot(points: list[tuple[float, float]]) -> str:
    def at(x: float, y: float) -> tuple[float, float]:
        return round(EDGE + SIZE * x, 1), round(EDGE / 2 + SIZE * (1 - y), 1)

    def line(start: tuple[float, float], end: tuple[float, float], color: str) -> str:
        return '<path d="M{} {}L{} {}" stroke="{}"/>'.format(*at(*start), *at(*end), color)

    def text(x: float, y: float, words: str, turn: int = 0) -> str:
        return '<text transform="translate({} {}) rotate({})">{}</text>'.format(*at(x, y), turn, words)

    parts = ['<rect width="100%" height="100%" fill="white"/>', line((0, 0), (1, 1), "#666")]
    for tick in np.linspace(0, 1, 6).tolist():
        parts += [line((tick, 0), (tick, 1), "#ddd"), line((0, tick), (1, tick), "#ddd")]
        parts += [text(tick, -0.06, f"{tick:.0%}"), text(-0.06, tick - 0.012, f"{tick:.0%}")]
    parts += [text(0.5, -0.13, "estimated chance of winning"), text(-0.13, 0.5, "games won", -90)]
    parts += ['<circle cx="{}" cy="{}" r="4" fill="#0b5cad"/>'.format(*at(*point)) for point in points]
    side = SIZE + 1.5 * EDGE
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}" text-anchor="middle"'
    return "\n".join([f'{opening} font-family="sans-serif" font-size="11">', *parts, "</svg>\n"])


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--games", default=500)
@click.option("--share", default=0.04, help="Of the decisions, those that are estimated.")
@click.option("--players", default=2)
@click.option("--playing", default=8, help="Playouts for each of the other moves.")
@click.option("--judging", default=100, help="Playouts for each estimate.")
@click.option("--seed", default=7_000_000, help="Of the first game. Fit on other games than you check on.")
@click.option("--svg", type=Path, help="Where to write the plot.")
def main(
    games: int, share: float, players: int, playing: int, judging: int, seed: int, svg: Path | None
) -> None:
    seeds = range(seed, seed + games)
    pairs = np.array([pair for one in seeds for pair in forecasts(one, players, share, playing, judging)])
    tenths = [tenth.mean(axis=0).tolist() for tenth in np.array_split(pairs[pairs[:, 0].argsort()], TENTHS)]
    for estimated, won in tenths:
        print(f"estimated {estimated:6.1%}, won {won:6.1%}")
    gap = 100 * np.mean([abs(estimated - won) for estimated, won in tenths])
    print(f"mean gap {gap:.1f} points, over {len(pairs):,} positions from {games:,} games")
    print(f"the log odds are too high by {optimism(pairs[:, 0].tolist(), pairs[:, 1].sum()):+.2f}")
    if svg:
        svg.write_text(plot([(estimated, won) for estimated, won in tenths]))


if __name__ == "__main__":
    main()
