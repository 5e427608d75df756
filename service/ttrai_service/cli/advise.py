"""`ttrai advise`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ttrai_service.cli.common import (
    bot_option,
    budget_options,
    file_argument,
    json_option,
    load_position,
    print_json,
    print_table,
    seed_option,
    write_output,
)
from ttrai_service.cli.judging import (
    ESTIMATE_HEADERS,
    ESTIMATE_KEY,
    analysis_budget,
    estimate_cells,
    read_typed_move,
)

if TYPE_CHECKING:
    from ttrai_bots.advice import Comparison


def _show(found: "Comparison") -> None:
    rows = [
        [f"{one.move}{' (yours)' * (one.move in found.named)}", *estimate_cells(one), one.reason]
        for one in found.moves
    ]
    print_table(["move", *ESTIMATE_HEADERS, "reason"], rows)
    click.echo(f"\n{found.summary}\n{found.playouts:,} playouts in {found.elapsed_ms:.0f} ms. {ESTIMATE_KEY}")


@click.command("advise")
@file_argument
@click.option(
    "--move", "moves", multiple=True, help='A move to evaluate too, such as "draw tickets". Repeatable.'
)
@click.option("--top", default=5, help="How many of the best moves to show.")
@click.option("--svg", type=Path, help="Draw the board here, with the plan, threats and best move marked.")
@bot_option
@budget_options
@seed_option
@json_option
def command(
    file: str,
    moves: tuple[str, ...],
    top: int,
    svg: Path | None,
    bot: str,
    time_ms: float | None,
    playouts: int | None,
    threads: int,
    seed: int | None,
    as_json: bool,
) -> None:
    """Compare the best moves in the position in FILE, for a second unless told otherwise."""
    from ttrai_bots.advice import DEFAULT_ADVICE_MS, advise
    from ttrai_bots.board.analysis.checks import board_position

    position, data = load_position(file)
    board = board_position(position, "--svg") if svg else None
    budget = analysis_budget(time_ms, playouts, threads, data, DEFAULT_ADVICE_MS)
    named = [read_typed_move(position, typed) for typed in moves]
    found = advise(position, named, bot=bot, budget=budget, seed=seed or 0, top=top)
    if svg and board:
        from ttrai_bots.board.analysis.picture import draw_advice

        write_output(svg, draw_advice(board, found.moves[0].move))
    if as_json:
        print_json(found.to_json())
    else:
        _show(found)
