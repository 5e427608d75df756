"""`ttrai tickets`."""

from typing import TYPE_CHECKING

import click

from ttrai_service.cli.common import (
    budget_options,
    file_argument,
    json_option,
    load_position,
    print_json,
    print_table,
    seed_option,
)
from ttrai_service.cli.judging import ESTIMATE_HEADERS, ESTIMATE_KEY, analysis_budget, estimate_cells

if TYPE_CHECKING:
    from ttrai_bots.board.analysis.tickets import KeepForecast, TicketAdvice


def _row(keep: "KeepForecast") -> list[str]:
    return [
        ", ".join(f"{ticket} ({ticket.worth})" for ticket in keep.chances),
        *estimate_cells(keep.estimate),
        "too many" if keep.extra_trains is None else f"+{keep.extra_trains}",
        "" if keep.extra_turns is None else f"+{keep.extra_turns}",
        f"{keep.finish_probability:.0%}",
        f"{keep.expected_points:+.1f}",
    ]


def _show(found: "TicketAdvice") -> None:
    if found.keeps:
        print_table(
            ["keep", *ESTIMATE_HEADERS, "trains", "turns", "all finished", "points"], map(_row, found.keeps)
        )
        click.echo(f"\nThe last two columns are from {found.games:,} whole games each. {ESTIMATE_KEY}")
    click.echo(found.summary)


@click.command("tickets")
@file_argument
@budget_options
@seed_option
@json_option
def command(
    file: str, time_ms: float | None, playouts: int | None, threads: int, seed: int | None, as_json: bool
) -> None:
    """Weigh each way to keep the tickets on offer in FILE or, with none on offer, drawing some.

    It thinks for two seconds unless told otherwise.
    """
    from ttrai_bots.board.analysis.tickets import DEFAULT_TICKETS_MS, weigh_tickets

    position, data = load_position(file)
    budget = analysis_budget(time_ms, playouts, threads, data, DEFAULT_TICKETS_MS)
    found = weigh_tickets(position, budget=budget, seed=seed or 0)
    if as_json:
        print_json(found.to_json())
    else:
        _show(found)
