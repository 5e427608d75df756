"""`ttrai moves`."""

from collections import Counter
from collections.abc import Sequence

import click

from ttrai.board.moves import Claim
from ttrai.board.payments import MAX_WAYS
from ttrai.game import Move
from ttrai_service.cli.common import file_argument, json_option, load_position, print_json, warn


@click.command("moves")
@file_argument
@json_option
def command(file: str, as_json: bool) -> None:
    """List every legal move in the position in FILE, with up to 100 ways to pay for a route."""
    position, _ = load_position(file)
    moves = position.legal_moves
    if position.allowed is None:
        warn(_cut_short(moves))
    if as_json:
        ids = position.allowed or {}
        labels = [{} if ids.get(move) is None else {"id": ids[move]} for move in moves]
        print_json({"moves": [move.to_json() | label for move, label in zip(moves, labels, strict=True)]})
        return
    click.echo(f"{position.names[position.seat]} has {len(moves)} legal move{'s' * (len(moves) != 1)}:")
    click.echo("\n".join(f"  {move}" for move in moves))


def _cut_short(moves: Sequence[Move]) -> list[str]:
    ways = Counter(move.route for move in moves if isinstance(move, Claim))
    full = ", ".join(dict.fromkeys(str(route) for route, count in ways.items() if count == MAX_WAYS))
    return [f"only the {MAX_WAYS} ways to pay with fewest cards are listed for {full}"] if full else []
