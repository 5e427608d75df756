"""What the commands share: options, reading input and writing output."""

import json
import logging
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from ttrai import files
from ttrai.bot import DEFAULT_TIME_MS, Budget
from ttrai.errors import InvalidInput
from ttrai.game import Position
from ttrai.games import read_position
from ttrai.names import fold

F = TypeVar("F", bound=Callable[..., Any])

file_argument = click.argument("file")
json_option = click.option("--json", "as_json", is_flag=True, help="Write JSON, and nothing else, to stdout.")
seed_option = click.option("--seed", type=int, help="With --playouts, the same seed gives the same answer.")
bot_option = click.option("--bot", default="expert", help="A bot and any settings, such as expert:level=3.")


def budget_options(command: F) -> F:
    """Adds `time_ms`, `playouts` and `threads`, for `budget_from`."""
    for option in (
        click.option("--threads", type=int, default=1, help="Threads to search on."),
        click.option("--playouts", type=int, help="Search this many playouts, however long that takes."),
        click.option(
            "--time-ms", type=float, help=f"Think this long (a move: {DEFAULT_TIME_MS:g} by default)."
        ),
    ):
        command = option(command)
    return command


def budget_from(time_ms: float | None, playouts: int | None, threads: int = 1, data: Any = None) -> Budget:
    """The budget that the flags give, or else the position's own, or else the default."""
    if time_ms is None and playouts is None:
        own = Budget.from_json(key_of(data, "budget"))
        time_ms, playouts = own.time_ms, own.playouts
    return Budget(time_ms, playouts, threads)


def key_of(data: Any, key: str) -> Any:
    """The value of a key that may be typed in any case, or None."""
    return (
        next((data[given] for given in data if fold(given) == key), None)
        if isinstance(data, Mapping)
        else None
    )


def read_input(file: str) -> tuple[Any, Path]:
    """What a file holds, and the folder in which to look for any files that it names."""
    if file == "-":
        return files.parse(files.read_stream(sys.stdin.buffer)), Path.cwd()
    return files.read_file(Path(file)), Path(file).parent


def load_position(file: str, *, to_play: bool = True) -> tuple[Position, Any]:
    """A file's position, with its warnings shown, and the data that it was read from."""
    data, folder = read_input(file)
    position = read_position(data, folder, to_play=to_play)
    warn(position.warnings)
    return position, data


def write_output(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise InvalidInput(f"cannot write {path}: {error.strerror}") from None


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(f"warning: {warning}", err=True)


class _ShowAsWarning(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        warn([record.getMessage()])


# A map is loaded in many ways, such as by a flag or deep in a record, and every command must show its notes.
logging.getLogger("ttrai.maps").addHandler(_ShowAsWarning())


def print_json(data: Any) -> None:
    click.echo(json.dumps(data))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Plain columns, with whole numbers to the right. No cell is read as markup."""
    from rich.cells import cell_len

    body = list(rows)
    lines = [list(headers), *([str(cell) for cell in row] for row in body)]
    for column in range(len(headers)):
        width = max(cell_len(line[column]) for line in lines)
        numeric = all(isinstance(row[column], int | float) for row in body)
        for line in lines:
            padding = " " * (width - cell_len(line[column]))
            line[column] = padding + line[column] if numeric else line[column] + padding
    for line in lines:
        click.echo("  ".join(line).rstrip())
