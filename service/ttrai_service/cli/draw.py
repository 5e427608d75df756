"""`ttrai draw`."""

from pathlib import Path

import click

from ttrai.errors import InvalidInput
from ttrai.games import read_position
from ttrai.names import fold
from ttrai_service.cli.common import json_option, key_of, print_json, read_input, write_output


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
    """The position's warnings are about hidden cards, which a picture does not show."""
    from ttrai.board.picture import Marks, draw_position
    from ttrai.board.position import BoardPosition

    data, folder = read_input(file)
    try:
        position, marks = read_position(data, folder, to_play=False), Marks()
    except InvalidInput as error:
        names_a_seat = any(key_of(data, fold(key)) is not None for key in ("seat", "to_move"))
        if names_a_seat or any(fault.field != "to_move" for fault in error.faults):
            raise
        # A table written down for scoring is nobody's view, and its board looks the same from any seat.
        first = key_of(key_of(data, "players")[0], "name")
        position, marks = read_position(data | {"seat": first}, folder, to_play=False), Marks(tickets=())
    if not isinstance(position, BoardPosition):
        raise InvalidInput(f"the {position.game} game has no board to draw")
    return draw_position(position, marks)
