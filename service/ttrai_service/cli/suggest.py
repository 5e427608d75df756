"""`ttrai suggest`."""

import sys
from contextlib import redirect_stdout

import click

from ttrai.bot import Advice, Budget
from ttrai.errors import InvalidInput
from ttrai.names import quote
from ttrai_service.cli.common import (
    bot_option,
    budget_from,
    budget_options,
    json_option,
    key_of,
    load_position,
    print_json,
    print_table,
    seed_option,
    warn,
)


@click.command("suggest")
@click.argument("file", required=False)
@bot_option
@budget_options
@seed_option
@click.option("--lines", is_flag=True, help="Answer one JSON position a line from stdin. Implies --json.")
@json_option
def command(
    file: str | None,
    bot: str,
    time_ms: float | None,
    playouts: int | None,
    threads: int,
    seed: int | None,
    lines: bool,
    as_json: bool,
) -> None:
    """Ask a bot for the best moves in the position in FILE.

    --bot also takes one of your own, as py:FILE.py:NAME.
    A budget or a seed in the position comes before the flags.
    """
    flags = Budget(time_ms, playouts, threads)
    if lines:
        from ttrai_service.cli.lines import serve_lines

        if file not in (None, "-"):
            raise click.UsageError("--lines reads standard input, and takes no FILE")
        serve_lines(bot, None if time_ms is None and playouts is None else flags, threads, seed)
        return
    if file is None:
        raise click.UsageError("give a FILE, or - for standard input")

    from ttrai_bots import suggest
    from ttrai_service.cli.own_bot import make_bot

    position, data = load_position(file)
    own_budget, own_seed = key_of(data, "budget"), key_of(data, "seed")
    if own_budget is not None and (time_ms, playouts) != (None, None):
        warn(["the position has a budget of its own, which comes before the flags"])
        time_ms = playouts = None
    if own_seed is not None:
        try:
            seed = int(str(own_seed))
        except ValueError:
            raise InvalidInput(f"expected a whole number, not {quote(own_seed)}", "seed") from None
    budget = budget_from(time_ms, playouts, threads, data)
    with redirect_stdout(sys.stderr):  # Whatever a bot of the user's prints is no part of the answer.
        advice = suggest(position, make_bot(bot, position.game), budget, seed)
    if as_json:
        print_json(advice.to_json())
    else:
        _show(advice)


def _show(advice: Advice) -> None:
    rows = [
        (str(one.move), "" if one.win_probability is None else f"{one.win_probability:.1%}", one.reason)
        for one in advice.suggestions
    ]
    if any(chance for _, chance, _ in rows):
        print_table(("move", "win", "reason"), rows)
    else:
        print_table(("move", "reason"), [(move, reason) for move, _, reason in rows])
    searched = f"{advice.playouts:,} playouts in " if advice.playouts else ""
    click.echo(f"\n{searched}{advice.elapsed_ms:.0f} ms")
