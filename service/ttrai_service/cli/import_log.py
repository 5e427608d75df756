"""`ttrai import`."""

import json
import sys
from pathlib import Path

import click

from ttrai import files
from ttrai.game import Json
from ttrai_service.cli.common import json_option, print_json, read_input, warn, write_output


@click.command("import")
@click.argument("log")
@click.option(
    "--tickets", "--offers", "offers", metavar="FILE", help="The tickets that were offered and kept."
)
@click.option("--map", "map_name", help="The map, such as usa-1910. By default, the one that fits.")
@click.option(
    "-o", "--out", type=click.Path(path_type=Path), help="Write the record here, and not to stdout."
)
@json_option
def command(log: str, offers: str | None, map_name: str | None, out: Path | None, as_json: bool) -> None:
    """Make a record of a USA or Europe game from LOG, the text of its review page on Board Game Arena.

    That page is boardgamearena.com/gamereview?table=NUMBER. The log beside the board lacks the card colours.

    A log does not show which tickets were offered. To have those choices reviewed too, list them in a
    JSON or YAML file as {"player", "move", "offered", "kept"}, where move is the number in the log.
    """
    from ttrai.board.importing import import_log
    from ttrai.board.maps import load_map

    content = files.read_stream(sys.stdin.buffer) if log == "-" else files.read_bytes(Path(log))
    board = None if map_name is None else load_map(map_name, Path.cwd())
    record, warnings = import_log(content, None if offers is None else read_input(offers)[0], map=board)
    warn(warnings)
    if out is None:
        click.echo(_for_editing(record.to_json()), nl=False)
        return
    if out.exists() and any(name not in (None, "-") and out.samefile(str(name)) for name in (log, offers)):
        raise click.UsageError(f"--out would overwrite {out}, which is being read")
    write_output(out, _for_editing(record.to_json()))
    if as_json:
        print_json(record.to_json())
    else:
        click.echo(f"Wrote {out}: {len(record.history)} moves by {', '.join(record.names)}.")


def _for_editing(record: Json) -> str:
    """JSON with one move a line."""
    texts = {key: json.dumps(value) for key, value in record.items()}
    texts["history"] = "[\n" + ",\n".join(f"    {json.dumps(entry)}" for entry in record["history"]) + "\n  ]"
    return "{\n" + ",\n".join(f'  "{key}": {text}' for key, text in texts.items()) + "\n}\n"
