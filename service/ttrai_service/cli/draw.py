"""`ttrai draw`."""

from pathlib import Path

import click

from ttrai.errors import InvalidInput
from ttrai_service.cli.common import json_option, load_position, print_json, write_output


@click.command("draw")
@click.argument("file", required=False)
@click.option("--map", "map_name", help="Draw this bare map instead: a built-in's name, or a map file.")
@click.option("--svg", "--out", type=click.Path(path_type=Path), help="Write to this file, not to stdout.")
@json_option
def command(file: str | None, map_name: str | None, svg: Path | None, as_json: bool) -> None:
    """Draw the position in FILE as an SVG board. `ttrai advise --svg` marks advice on it."""
    from ttrai.board.maps import load_map
    from ttrai.board.picture import draw_map

    if file is not None and map_name is None:
        picture = _draw_position(file)
    elif file is None and map_name is not None:
        picture = draw_map(load_map(map_name, Path()))
    else:
        raise click.UsageError("give either a position's FILE or --map")
    if svg:
        write_output(svg, picture)
    if as_json:
        print_json({"svg": picture})
    elif not svg:
        # SVG is UTF-8, whatever the terminal speaks.
        click.echo(picture.encode())


def _draw_position(file: str) -> str:
    from ttrai.board.picture import draw_position
    from ttrai.board.position import BoardPosition

    position, _ = load_position(file, to_play=False)
    if not isinstance(position, BoardPosition):
        raise InvalidInput(f"the {position.game} game has no board to draw")
    return draw_position(position)
