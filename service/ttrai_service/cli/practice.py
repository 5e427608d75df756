"""`ttrai practice`."""

import itertools
import json
import secrets
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ttrai.board.position import BoardPosition
from ttrai.errors import InvalidInput
from ttrai.game import Move
from ttrai_service.cli.common import json_option, print_json, write_output
from ttrai_service.cli.judging import notebook_option, read_typed_move

if TYPE_CHECKING:
    from ttrai_bots.coach.notebook import Notebook
    from ttrai_bots.coach.puzzles import Puzzle

_HELP = (
    'Type a move, such as "take red" or "claim Denver - Omaha with 4 purple", or "moves", "skip" or "quit".'
)


def _puzzles(notebook: "Notebook", seed: int, **table: Any) -> Iterator["Puzzle"]:
    """Those that are due, and then new ones from bots' games."""
    from ttrai.chance import derive_seed
    from ttrai_bots.coach.puzzles import bot_puzzle

    yield from notebook.due()
    for number in itertools.count():
        puzzle = bot_puzzle(derive_seed(seed, number), **table)
        if puzzle.id not in notebook.puzzles:
            yield puzzle


def _describe(puzzle: "Puzzle", position: BoardPosition) -> Iterator[str]:
    from ttrai_bots.judging.scenes import facts_of

    yield f"From {puzzle.source}, on the map {position.map.name}. You are {position.names[position.seat]}."
    for player in position.players:
        pieces = [*map(str, player.routes), *(f"a station in {city}" for city in player.stations)]
        built = ", ".join(pieces) or "nothing"
        yield f"{player.name} (tickets: {player.ticket_count}) has built: {built}"
    yield from (f"{label}: {fact}" for label, fact in facts_of(position).items() if fact)
    yield from (f"Filled in: {note}" for note in puzzle.assumed)
    if position.turns_left:
        yield "This is your last turn."
    if position.cards_drawn:
        yield "You have taken one card, and now take the second."
    if tunnel := position.tunnel:
        yield f"The tunnel {tunnel.route} costs {tunnel.extra} more: pay, or decline."


def _ask(position: BoardPosition) -> Move | str:
    """A legal move, or else `skip` or `quit`."""
    while True:
        click.echo("Your move: ", nl=False)
        typed = (sys.stdin.readline() or "quit").strip()
        if typed.lower() in ("skip", "quit"):
            return typed.lower()
        if typed.lower() in ("moves", ""):
            click.echo("\n".join(map(str, position.legal_moves)) if typed else _HELP)
            continue
        try:
            return read_typed_move(position, typed)
        except InvalidInput as error:
            click.echo(f"That cannot be played: {error}")


def _sit(notebook: "Notebook", puzzles: Iterator["Puzzle"], svg: Path | None) -> None:
    from ttrai.board.picture import Marks, draw_position
    from ttrai_bots.coach.puzzles import mark_answer

    click.echo(_HELP)
    marks: list[bool] = []
    for number, puzzle in enumerate(puzzles, 1):
        position = puzzle.read_position()
        click.echo(f"\nPuzzle {number}. " + "\n".join(_describe(puzzle, position)))
        if svg:
            write_output(svg, draw_position(position, Marks()))
        move = _ask(position)
        if move == "quit":
            break
        if not isinstance(move, str):
            marking = mark_answer(puzzle, move)
            notebook.keep(marking.puzzle)
            marks.append(marking.right)
            click.echo(marking.text)
    click.echo(f"\n{sum(marks)} right of {len(marks)}. Still due: {len(notebook.due())}.")


def _carry(notebook: "Notebook", source: Path | None, target: Path | None) -> None:
    from ttrai_bots.coach.notebook import Notebook

    if source:
        if not source.exists():
            raise InvalidInput(f"there is no file {source}", "--import")
        notebook.merge(Notebook(source))
    if target:
        if target.exists():
            raise InvalidInput(f"{target} exists, and would be overwritten", "--export")
        write_output(target, json.dumps(notebook.to_json()) + "\n")


@click.command("practice")
@click.option("--count", type=click.IntRange(1, 1000), default=5, help="How many puzzles to ask.")
@click.option("--svg", type=Path, help="Draw each puzzle's board here, to keep open in a browser.")
@click.option("--map", "map_name", default="usa", help="The map of the bots' games: a name, or a file.")
@click.option("--players", default=2, help="How many play in the bots' games.")
@click.option("--seed", type=int, help="The same seed gives the same puzzles from bots' games.")
@notebook_option
@click.option("--import", "source", type=Path, help="Add another notebook's games and puzzles, and stop.")
@click.option("--export", "target", type=Path, help="Write the notebook to this new file, and stop.")
@json_option
def command(
    count: int,
    svg: Path | None,
    map_name: str,
    players: int,
    seed: int | None,
    notebook: Path | None,
    source: Path | None,
    target: Path | None,
    as_json: bool,
) -> None:
    """Solve puzzles: your own mistakes, which `ttrai review FOLDER` keeps, and then some from bots' games.

    With --json, the puzzles are listed with their answers, and not asked.
    """
    from ttrai.games import game_kind
    from ttrai_bots.coach.notebook import Notebook

    book = Notebook(notebook or Notebook.usual_path())
    if source or target:
        _carry(book, source, target)
        counts = {"games": len(book.games), "puzzles": len(book.puzzles)}
        click.echo(json.dumps(counts) if as_json else "Games: {games}. Puzzles: {puzzles}.".format(**counts))
        return
    if svg and svg.suffix.lower() != ".svg":
        raise InvalidInput("name a file that ends in .svg", "--svg")
    options = game_kind("board").read_options({"map": map_name}, players, Path())
    seed = secrets.randbits(63) if seed is None else seed
    puzzles = itertools.islice(_puzzles(book, seed, players=players, **options), count)
    if as_json:
        print_json({"puzzles": [puzzle.to_json() for puzzle in puzzles]})
    else:
        _sit(book, puzzles, svg)
