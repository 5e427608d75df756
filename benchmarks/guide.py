"""Do two seeds of a guide agree within their error bars? If the bars are honest, 95% of the figures do."""

import math
import time
from collections.abc import Hashable, Iterator
from statistics import correlation, median

import click

from ttrai.arena.workers import usable_cores
from ttrai_bots.guide.library import strategy_guide
from ttrai_bots.guide.results import Effect, Estimate, Guide
from ttrai_service.cli.common import print_table

Figures = dict[Hashable, tuple[float, float]]
"""The value of each figure that has an interval, and half the width of that."""


def effects(guide: Guide) -> Iterator[tuple[str, Hashable, Effect | None]]:
    yield from (("tickets", tuple(one.ticket), one.worth) for one in guide.tickets)
    yield from (("pairs", frozenset(map(tuple, one.tickets)), one.worth) for one in guide.pairs)
    yield from (("routes lost", tuple(one.cities), one.loss) for one in guide.routes)
    for one in guide.draws:
        yield "ticket draws", (one.tickets_finished, one.wide_network, one.most_trains), one.worth
    # The last seat's figures follow from the others'.
    yield from (("seats", one.seat, one.worth) for one in guide.seats[:-1])


def estimates(guide: Guide) -> Iterator[tuple[str, Hashable, Estimate]]:
    for topic, subject, effect in effects(guide):
        if effect:
            yield f"{topic}: lead", subject, effect.points
            yield f"{topic}: wins", subject, effect.wins
    yield from (("routes: early", tuple(one.cities), one.early) for one in guide.routes)
    yield from (("routes: claimed", tuple(one.cities), one.claimed) for one in guide.routes)
    yield from (("colours: taken", one.color, one.taken) for one in guide.colors)
    yield from (("colours: spent", one.color, one.spent) for one in guide.colors)


def figures(guide: Guide) -> dict[str, Figures]:
    found: dict[str, Figures] = {}
    for topic, subject, one in estimates(guide):
        if one.low is not None and one.high is not None:
            found.setdefault(topic, {})[subject] = one.value, (one.high - one.low) / 2
    return found


def compare(first: Figures, second: Figures) -> tuple[int, int, int, str, str]:
    """Two figures agree if their difference is within its own 95% interval, which asks more than overlap."""
    both = [(*first[subject], *second[subject]) for subject in first if subject in second]
    if not both:
        return 0, 0, 0, "-", "-"
    agree = sum(abs(a - b) <= math.hypot(bar_a, bar_b) for a, bar_a, b, bar_b in both)
    overlap = sum(abs(a - b) <= bar_a + bar_b for a, bar_a, b, bar_b in both)
    values_a, bars_a, values_b, _ = zip(*both, strict=True)
    alike = f"{correlation(values_a, values_b):.2f}" if len({*values_a}) > 2 < len({*values_b}) else "-"
    return len(both), agree, overlap, f"{median(bars_a):.3g}", alike


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--map", "map_name", default="usa")
@click.option("--players", default=2)
@click.option("--games", default=25_000, help="For each seed.")
@click.option("--seeds", nargs=2, default=(1, 2))
@click.option("--workers", default=usable_cores())
def main(map_name: str, players: int, games: int, seeds: tuple[int, int], workers: int) -> None:
    start = time.monotonic()
    guides = [strategy_guide(map_name, players, games=games, seed=seed, workers=workers) for seed in seeds]
    first, second = map(figures, guides)
    rows = {topic: compare(first[topic], second.get(topic, {})) for topic in first}
    print_table(
        ("topic", "figures", "agree", "overlap", "usual bar", "correlation"),
        [(topic, *row) for topic, row in rows.items()],
    )
    count, agree, overlap = (sum(row[column] for row in rows.values()) for column in (0, 1, 2))
    print(f"Of {count} figures, {agree} agree and {overlap} overlap.")
    print(f"{guides[0].games:,} games a seed, weights {guides[0].weights}, {time.monotonic() - start:.0f} s")


if __name__ == "__main__":
    main()
