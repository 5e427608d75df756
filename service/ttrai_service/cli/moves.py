"""`ttrai moves`."""

import click

from ttrai_service.cli.common import file_argument, json_option, load_position, print_json


@click.command("moves")
@file_argument
@json_option
def command(file: str, as_json: bool) -> None:
    """List every legal move in the position in FILE, each way to pay included."""
    position, _ = load_position(file)
    moves = position.legal_moves
    if as_json:
        ids = position.allowed or {}
        labels = [{} if ids.get(move) is None else {"id": ids[move]} for move in moves]
        print_json({"moves": [move.to_json() | label for move, label in zip(moves, labels, strict=True)]})
        return
    click.echo(f"{position.names[position.seat]} has {len(moves)} legal move{'s' * (len(moves) != 1)}:")
    click.echo("\n".join(f"  {move}" for move in moves))
