"""What the commands that judge moves share."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ttrai.bot import Budget
from ttrai.game import Move, Position
from ttrai_service.cli.common import budget_from

if TYPE_CHECKING:
    from ttrai_bots.advice import Estimate

ESTIMATE_HEADERS = ("win", "loss", "margin")
ESTIMATE_KEY = "± is one standard error; ~ marks a loss that may be noise."

notebook_option = click.option(
    "--notebook",
    type=Path,
    envvar="TTRAI_NOTEBOOK",
    help="The file of judged games and puzzles.",
    show_default="one in your data folder",
)


def read_typed_move(position: Position, typed: str) -> Move:
    """A move in words, or as JSON."""
    from ttrai.files import parse

    return position.read_move(parse(typed.encode()) if typed.lstrip().startswith("{") else typed)


def analysis_budget(
    time_ms: float | None, playouts: int | None, threads: int, data: Any, default_ms: float
) -> Budget:
    """The budget that the flags give, or else the position's own, or else the command's default."""
    if time_ms is None and playouts is None and data.get("budget") is None:
        time_ms = default_ms
    return budget_from(time_ms, playouts, threads, data)


def estimate_cells(estimate: "Estimate") -> list[str]:
    """The columns under `ESTIMATE_HEADERS`."""
    loss = f"{'~' * estimate.close}{100 * estimate.loss:.1f} ± {100 * estimate.gap_error:.1f}"
    return [
        f"{estimate.win_probability:.1%} ± {100 * estimate.error:.1f}",
        loss if estimate.loss or estimate.close else "",
        f"{estimate.margin:+.1f}",
    ]
