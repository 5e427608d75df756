"""`ttrai guide`."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from ttrai.errors import InvalidInput
from ttrai_service.cli.common import json_option, print_json, print_table, read_input, write_output
from ttrai_service.cli.tournament import MAX_WORKERS

if TYPE_CHECKING:
    from ttrai_bots.guide.results import Effect, Estimate, Guide

_ROUTES_SHOWN = 10


@click.command()
@click.argument("saved", required=False)
@click.option("--map", default="usa", help="A built-in map or a map file.")
@click.option("--players", type=int, help="Seats at the table.", show_default="the fewest that the map seats")
@click.option("--rules", default="standard", help="Standard or casual.")
@click.option(
    "--games", type=int, help="Play so many, forks included.", show_default="50,000 over the players"
)
@click.option("--seed", type=int, help="The same seed gives the same guide.", show_default="0")
@click.option(
    "--workers", type=click.IntRange(1, MAX_WORKERS), help="Games played at once.", show_default="all cores"
)
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster, and not on local workers.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write guide.json and pictures of the board in this folder.",
)
@json_option
def command(saved: str | None, workers: int | None, out: Path | None, as_json: bool, **asked: Any) -> None:
    """Measure what each ticket, route and seat of a map is worth, by forcing choices on the same deals.

    The guides to the built-in maps open at once, as does a SAVED guide.json. Any other map or rules, --games
    or --seed plays a new one, which Ctrl-C ends early.
    """
    if out:
        _make_folder(out)
    guide = _open(saved, asked) if saved else _find(asked, workers)
    try:
        if out:
            _write(guide, out)
    finally:
        # Even if the folder fails, since the guide may have taken minutes.
        if as_json:
            print_json(guide.to_json())
        else:
            _print_guide(guide)


def _open(file: str, flags: Iterable[str]) -> "Guide":
    from ttrai_bots.guide.results import read_guide

    source_of = click.get_current_context().get_parameter_source
    if given := [f"--{flag}" for flag in flags if source_of(flag) != ParameterSource.DEFAULT]:
        raise InvalidInput(f"a saved guide is shown as it was made, so leave out {' and '.join(given)}")
    return read_guide(read_input(file)[0])


def _find(asked: Mapping[str, Any], workers: int | None) -> "Guide":
    from ttrai.arena.workers import WorkersLost, usable_cores
    from ttrai_bots.guide.library import strategy_guide
    from ttrai_service.cli.progress import progress_bar

    try:
        with progress_bar("games played") as show:
            return strategy_guide(**asked, folder=Path(), workers=workers or usable_cores(), progress=show)
    except WorkersLost as error:
        raise click.ClickException(str(error)) from None


def _write(guide: "Guide", out: Path) -> None:
    from ttrai_bots.guide.pictures import draw_guide

    write_output(out / "guide.json", json.dumps(guide.to_json()) + "\n")
    for name, picture in draw_guide(guide).items():
        write_output(out / f"{name}.svg", picture)


def _make_folder(out: Path) -> None:
    """Before any game is played, so that none is played in vain."""
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InvalidInput(f"cannot make the folder {out}: {error.strerror}", "out") from None


def _print_guide(guide: "Guide") -> None:
    from ttrai.board.maps import load_map

    board, rules = load_map(guide.map), guide.rules if isinstance(guide.rules, str) else "mixed"
    click.echo(
        f"{board.name} for {guide.players} players by {rules} rules, from {guide.games:,} games that quick "
        f"played against itself (weights {guide.weights}).\n"
        "Lead is the final points ahead of the average rival. "
        "Brackets hold 95% intervals; with none, the games are too few."
    )
    tickets = {board.ticket(*one.ticket): one.worth for one in guide.tickets}
    _print_effects(
        "Opening tickets: keeping this one in place of another dealt with it",
        ("ticket", "points"),
        [(ticket, ticket.points, worth) for ticket, worth in tickets.items()],
    )
    _print_effects(
        "The best and worst opening pairs, against an ordinary start",
        ("tickets",),
        [(" and ".join(str(board.ticket(*t)) for t in one.tickets), one.worth) for one in guide.pairs],
    )
    click.echo("\nRoutes that go first: the share of games")
    print_table(
        ("route", "length", "in the first quarter of claims %", "claimed at all %"),
        [
            (
                " - ".join(one.cities),
                one.length,
                _figure(one.early, 100, "4.0f"),
                _figure(one.claimed, 100, "4.0f"),
            )
            for one in guide.routes[:_ROUTES_SHOWN]
        ],
    )
    _print_effects(
        "Routes that hurt most to lose: what it costs to find it taken as you go to claim it",
        ("route", "length"),
        [(" - ".join(one.cities), one.length, one.loss) for one in guide.costliest_routes()[:_ROUTES_SHOWN]],
    )
    click.echo("\nColours in demand: cards a player in a game")
    print_table(
        ("colour", "taken face up", "spent"),
        [(one.color, _figure(one.taken, 1, "5.2f"), _figure(one.spent, 1, "5.2f")) for one in guide.colors],
    )
    _print_effects(
        "Drawing more tickets, against the best other move",
        ("your tickets", "joins a tenth of the rest", "fewest trains anyone has"),
        [
            (
                "finished" if one.tickets_finished else "unfinished",
                "yes" if one.wide_network else "no",
                f"{one.most_trains} to {one.least_trains}",
                one.worth,
            )
            for one in guide.draws
        ],
    )
    _print_effects(
        "Seats, against an even share", ("seat",), [(one.seat + 1, one.worth) for one in guide.seats]
    )


def _print_effects(title: str, headers: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Each row ends with its effect."""
    click.echo(f"\n{title}{'' if rows else ': none measured'}")
    if rows:
        print_table((*headers, "lead", "wins %", "cases"), [(*row[:-1], *_cells(row[-1])) for row in rows])


def _cells(effect: "Effect | None") -> Iterable[str | int]:
    if effect is None:
        return "-", "-", 0
    return _figure(effect.points, 1, "+5.1f"), _figure(effect.wins, 100, "+5.1f"), effect.cases


def _figure(estimate: "Estimate", scale: int, form: str) -> str:
    value = f"{scale * estimate.value:{form}}"
    if estimate.low is None or estimate.high is None:
        return value
    low, high = (f"{scale * end:{form}}".strip() for end in (estimate.low, estimate.high))
    return f"{value} ({low} to {high})"
