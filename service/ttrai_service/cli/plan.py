"""`ttrai plan`."""

from typing import TYPE_CHECKING

import click

from ttrai_service.cli.common import file_argument, json_option, load_position, print_json, print_table

if TYPE_CHECKING:
    from ttrai_bots.board.analysis.plan import Plan
    from ttrai_bots.board.planning.threats import Threat

_THREATS_SHOWN = 5


def _names(things: tuple[object, ...]) -> str:
    return ", ".join(map(str, things)) or "none"


def _threat_row(threat: "Threat") -> list[str]:
    if threat.tickets_lost:
        return [str(threat.route), f"{threat.points_lost} points", f"loses {_names(threat.tickets_lost)}"]
    return [str(threat.route), f"{threat.detour_trains:+} trains", _names(threat.detour)]


def _show(found: "Plan") -> None:
    from ttrai.cards import describe_cards

    proof = "the fewest possible" if found.optimal else "not proved the best"
    turns = "1 turn" if found.turns == 1 else f"{found.turns} turns or more"
    if found.ending:
        click.echo(found.ending)
    if found.steps:
        click.echo(f"{found.trains} train{'s' * (found.trains > 1)} ({proof}), in {turns}.")
    else:
        click.echo(
            f"No route to claim, and {turns} for stations." if found.turns else "There is nothing to build."
        )
    click.echo(f"Finishes: {_names(found.tickets)}")
    if found.abandoned:
        click.echo(f"Gives up: {_names(found.abandoned)}")
    for loan in found.stations:
        click.echo(f"{'The station' if loan.built else 'A new station'} in {loan.city} borrows {loan.route}.")
    if found.steps:
        click.echo(f"Cards still missing: {describe_cards(found.missing_cards)}\n")
        rows = [
            [
                f"{step.route}{' (tunnel)' * step.route.tunnel}",
                f"{step.route.length} {step.route.color}",
                describe_cards(step.pay),
                "ready" if step.ready else describe_cards(step.missing),
            ]
            for step in found.steps
        ]
        print_table(["route", "spaces", "from the hand", "missing"], rows)
    if found.threats:
        click.echo()
        print_table(
            ["if a rival takes", "it costs", "detour"], [*map(_threat_row, found.threats[:_THREATS_SHOWN])]
        )


@click.command("plan")
@file_argument
@click.option(
    "--goal",
    type=click.Choice(["trains", "points"], case_sensitive=False),
    default="trains",
    show_default=True,
    help="The fewest trains for the tickets, or the most points in the turns left.",
)
@json_option
def command(file: str, goal: str, as_json: bool) -> None:
    """Plan the routes that finish the tickets in FILE, and show what a rival could spoil."""
    from ttrai_bots.board.analysis.plan import plan

    found = plan(load_position(file, to_play=False)[0], goal)
    if as_json:
        print_json(found.to_json())
    else:
        _show(found)
