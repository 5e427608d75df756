"""`ttrai route`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ttrai_service.cli.common import json_option, print_json, print_table, write_output

if TYPE_CHECKING:
    from ttrai.board.directions import Directions, Leg


@click.command("route")
@click.argument("a")
@click.argument("b", required=False)
@click.option("--map", "map_name", default="usa", help="A built-in map's name, or a map file.")
@click.option("--svg", type=click.Path(path_type=Path), help="Draw the way on the board, in this file.")
@json_option
def command(a: str, b: str | None, map_name: str, svg: Path | None, as_json: bool) -> None:
    """Find the way from city A to city B that takes fewest trains. "A - B" works too."""
    from ttrai.board.directions import find_route
    from ttrai.board.maps import load_map

    board = load_map(map_name, Path())
    directions = find_route(board, *(board.city_names.split(a) if b is None else (a, b)))
    if svg:
        from ttrai.board.picture import Marks, draw_map

        write_output(svg, draw_map(board, Marks(way=directions.routes, title=_headline(directions))))
    if as_json:
        print_json(directions.to_json())
        return
    click.echo(_headline(directions))
    if directions.legs:
        rows = [
            (leg.start.name, leg.end.name, leg.heading or "", leg.tracks[0].length, _tracks(leg))
            for leg in directions.legs
        ]
        print_table(("from", "to", "heading", "trains", "track"), rows)
    if directions.regions:
        click.echo(f"Through {', '.join(directions.regions)}")


def _headline(directions: "Directions") -> str:
    first, last = directions.cities[0], directions.cities[-1]
    trains = f"{directions.trains} train{'s' * (directions.trains != 1)}"
    return f"{first.name} to {last.name}: {trains}, scoring {directions.points}"


def _tracks(leg: "Leg") -> str:
    kinds = [f"{track.color} {track.kind}".strip() for track in leg.tracks]
    return f"{kinds[0]}, double" if len(kinds) > len(set(kinds)) else " or ".join(kinds)
