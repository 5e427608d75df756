"""`ttrai rivals`."""

from typing import TYPE_CHECKING

import click

from ttrai_service.cli.common import file_argument, json_option, load_position, print_json, print_table

if TYPE_CHECKING:
    from ttrai_bots.board.analysis.rivals import LikelyTicket, Rival

_SHOWN = 6


def _ticket_row(likely: "LikelyTicket") -> list[str | int]:
    ticket, trains = likely.ticket, likely.trains_needed
    needs = {None: "cut off", 0: "complete", 1: "1 train"}.get(trains, f"{trains} trains")
    return [
        str(ticket),
        ticket.worth if ticket.is_country else ticket.points,
        f"{likely.probability:.0%}",
        needs,
    ]


def _show(rival: "Rival") -> None:
    end = f"needs {rival.earliest_end} turns or more to start the final round, likely {rival.likely_end}"
    click.echo(
        f"{rival.name} has {rival.trains} trains and {rival.ticket_count} tickets, "
        f"and {end if rival.earliest_end else 'the final round has begun'}.\n"
    )
    print_table(["ticket", "points", "chance", "needs"], map(_ticket_row, rival.tickets[:_SHOWN]))
    if rival.routes:
        click.echo()
        rows = [(str(one.route), one.route.length, f"{one.probability:.0%}") for one in rival.routes[:_SHOWN]]
        print_table(["route needed", "spaces", "chance"], rows)


@click.command("rivals")
@file_argument
@click.option("--samples", default=400, help="How many deals of the hidden tickets to weigh.")
@click.option("--seed", default=0, help="The same seed gives the same answer.")
@json_option
def command(file: str, samples: int, seed: int, as_json: bool) -> None:
    """Read the other players in the position in FILE, from public information only."""
    from ttrai_bots.board.analysis.rivals import read_rivals

    reading = read_rivals(load_position(file, to_play=False)[0], samples=samples, seed=seed)
    if as_json:
        print_json(reading.to_json())
        return
    for place, rival in enumerate(reading.rivals):
        click.echo("\n" * (place > 0), nl=False)
        _show(rival)
