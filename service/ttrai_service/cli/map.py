"""`ttrai map check`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ttrai.errors import InvalidInput
from ttrai_service.cli.common import json_option, print_json, print_table, read_input, write_output

if TYPE_CHECKING:
    from ttrai_bots.board.balance import MapReport, SelfPlay


@click.group("map")
def command() -> None:
    """Tools for the designer of a map."""


@command.command()
@click.argument("source", metavar="MAP")
@click.option("--against", help="List how it differs from this map (by default its base, if it has one).")
@click.option("--games", default=200, help="Games of self-play. With 0, none are played.")
@click.option("--players", type=int, help="Players in those games (by default 3, if the map allows).")
@click.option("--bot", default="builder", help="The bot that plays them.")
@click.option("--seed", default=0, help="The same seed gives the same report.")
@click.option(
    "--svg", type=click.Path(path_type=Path), help="Draw the map and its choke points in this file."
)
@json_option
def check(
    source: str,
    against: str | None,
    games: int,
    players: int | None,
    bot: str,
    seed: int,
    svg: Path | None,
    as_json: bool,
) -> None:
    """List the faults of MAP, how it differs from another map, and how it is balanced.

    MAP is a map file or a built-in map's name.
    """
    from ttrai_bots.board.balance import check_map
    from ttrai_service.cli.progress import progress_bar

    data, folder = read_input(source) if source == "-" else (source, Path())
    with progress_bar("games played") as show:
        report = check_map(
            data,
            folder=folder,
            against=against,
            games=games,
            players=players,
            bot=bot,
            seed=seed,
            progress=show,
        )
    if as_json:
        print_json(report.to_json())
    if report.faults:
        raise InvalidInput(report.faults)
    if not as_json:
        _print_report(report)
    if svg:
        write_output(svg, _draw(report))


def _draw(report: "MapReport") -> str:
    from ttrai.board.picture import Marks, draw_map

    assert report.map
    heat = {
        track: point.tickets
        for point in report.choke_points
        for track in report.map.routes_between(point.route.a, point.route.b)
    }
    return draw_map(
        report.map, Marks(heat=heat, heat_label="tickets through a choke point", title=report.map.name)
    )


def _print_report(report: "MapReport") -> None:
    assert report.map and report.summary
    counts = (
        f"{name.replace('_', ' ')} {count}" for name, count in report.summary._asdict().items() if count
    )
    click.echo(f"{report.map.name}: no faults\n{', '.join(counts)}")
    for note in report.notes:
        click.echo(f"note: {note}")
    if difference := report.difference:
        click.echo(f"\nDifferences from {difference.against}: {len(difference.changes) or 'none'}")
        for change in difference.changes:
            click.echo(f"  {change}")

    click.echo(f"\nTickets priced far from their distance: {len(report.mispriced_tickets) or 'none'}")
    if tickets := report.mispriced_tickets:
        print_table(
            ("ticket", "points", "distance"),
            [(f"{one.ticket.a} - {one.end.name}", one.end.points, one.distance) for one in tickets],
        )
    click.echo("\nColours")
    print_table(
        ("colour", "tracks", "spaces"), [(str(one.color), one.tracks, one.spaces) for one in report.colors]
    )
    click.echo(f"\nChoke points{'' if report.choke_points else ': none'}")
    if points := report.choke_points:
        print_table(
            ("route", "tracks", "tickets", "extra trains without it", "tickets cut off"),
            [(one.route, one.tracks, one.tickets, one.extra_trains, one.tickets_cut) for one in points],
        )
    if report.self_play:
        _print_self_play(report.self_play)


def _print_self_play(play: "SelfPlay") -> None:
    click.echo(
        f"\nSelf-play: {play.games} games of {play.players} {play.bot} bots. "
        f"An even share of wins is {1 / play.players:.0%}; +- is one standard error."
    )
    print_table(
        ("seat", "won", "mean score"),
        [(one.seat + 1, _share(one.win_share, one.error), round(one.mean_score)) for one in play.seats],
    )
    click.echo()
    print_table(
        ("ticket", "points", "kept", "completed", "won"),
        [
            (
                one.ticket,
                one.ticket.worth,
                one.kept,
                _share(one.completed_share),
                _share(one.win_share, one.error),
            )
            for one in play.tickets
        ],
    )


def _share(share: float | None, error: float | None = None) -> str:
    if share is None:
        return "-"
    return f"{share:4.0%}" if error is None else f"{share:4.0%} +- {100 * error:.0f}"
