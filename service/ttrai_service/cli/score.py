"""`ttrai score`."""

import click

from ttrai.games import read_record, score
from ttrai_service.cli.common import file_argument, json_option, key_of, print_json, print_table, read_input


@click.command("score")
@file_argument
@json_option
def command(file: str, as_json: bool) -> None:
    """Score the position or the record in FILE, as if the game ended now."""
    data, folder = read_input(file)
    is_record = key_of(data, "version") is not None or key_of(data, "deal") is not None
    result = (read_record(data, folder).score() if is_record else score(data, folder)).to_json()
    if as_json:
        print_json(result)
        return
    players, winners = result["players"], result["winners"]
    keys = [key for key, value in players[0].items() if not isinstance(value, list)]
    print_table(
        [key.replace("_", " ") for key in keys], ([player[key] for key in keys] for player in players)
    )
    click.echo(f"\n{' and '.join(winners)} {'wins' if len(winners) == 1 else 'share the win'}.")
