"""`ttrai review`."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from ttrai.bot import Budget
from ttrai.errors import InvalidInput
from ttrai_service.cli.common import (
    bot_option,
    json_option,
    print_json,
    print_table,
    seed_option,
    write_output,
)
from ttrai_service.cli.judging import notebook_option

if TYPE_CHECKING:
    from ttrai_bots.judging.results import GradedDecision, PlayerSummary, Review

_ERRORS_SHOWN = 10


def _player_row(player: "PlayerSummary") -> list[str | int]:
    counts = [player.decisions, player.inaccuracies, player.mistakes, player.blunders]
    return [player.name, *counts, f"{100 * player.lost:.1f}", f"{100 * player.luck:+.1f}"]


def _error_row(decision: "GradedDecision") -> list[object]:
    verdict = decision.verdict
    loss = f"{100 * verdict.loss:.1f} ± {100 * verdict.loss_error:.1f}"
    chance = f"{decision.chances_before[decision.seat]:.1%} to {decision.chances[decision.seat]:.1%}"
    better = verdict.better and verdict.better.move
    return [decision.label, decision.player, verdict.grade, loss, chance, decision.move, better]


def _show(found: "Review") -> None:
    headers = ["player", "decisions", "inaccuracies", "mistakes", "blunders", "lost", "luck"]
    print_table(headers, map(_player_row, found.players))
    click.echo("\nLosses and luck are in points of win probability, if everyone plays on as expert.")
    if errors := found.errors():
        click.echo(f"\nThe worst {min(len(errors), _ERRORS_SHOWN)} of {len(errors)} errors:")
        headers = ["move", "player", "grade", "lost", "chance", "played", "better"]
        print_table(headers, map(_error_row, errors[:_ERRORS_SHOWN]))
        for error in errors[:_ERRORS_SHOWN]:
            if again := [str(one.label) for one in found.decisions if one.repeats == error.number]:
                click.echo(
                    f"The idea of move {error.label} is also missed, uncharged, on {', '.join(again)}."
                )
    if found.assumed:
        click.echo("\nA move is an error only if it loses in every sample of what the record leaves out.")
        click.echo("\n".join(f"Assumed: {note}" for note in found.assumed))
    for (player, reason), count in Counter((one.player, one.reason) for one in found.skipped).items():
        click.echo(f"Skipped {count} of {player}'s: {reason}")
    click.echo(f"\n{found.result or 'The record does not show the result.'}")


@click.command("review")
@click.argument("record", nargs=-1)
@click.option("--player", "players", multiple=True, help="Review only this player. Repeatable for one game.")
@click.option("--html", type=Path, help="Write a page here, with the chart and the board at each mistake.")
@click.option("--progress", is_flag=True, help="Report progress even on one game, or on the whole notebook.")
@notebook_option
@click.option(
    "--workers", type=click.IntRange(1, 256), help="Games judged at once.", show_default="all cores"
)
@bot_option
@click.option("--time-ms", type=float, help="Time for the first look at each decision.")
@click.option("--playouts", type=int, help="Playouts for that look instead. A suspected error gets more.")
@click.option("--threads", type=int, help="One game's decisions judged at once.", show_default="all cores")
@seed_option
@json_option
def command(
    record: tuple[str, ...],
    players: tuple[str, ...],
    html: Path | None,
    progress: bool,
    notebook: Path | None,
    workers: int | None,
    bot: str,
    time_ms: float | None,
    playouts: int | None,
    threads: int | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Grade each decision of a game by what its player could see then.

    Each RECORD is a record, a Board Game Arena log, or a folder. For more than one game, this reports
    one player's progress, and keeps their mistakes for `ttrai practice`.
    """
    from ttrai_bots.judging.review import default_budget, review
    from ttrai_service.cli.coaching import read_game, report_progress
    from ttrai_service.cli.progress import progress_bar

    if not record and not progress:
        raise click.UsageError("name a record, a log or a folder of them")
    # A notebook that the environment names says where to keep things, and not what to do.
    named = click.get_current_context().get_parameter_source("notebook") is ParameterSource.COMMANDLINE
    if progress or named or len(record) > 1 or Path(record[0]).is_dir():
        if html or len(players) > 1:
            flag, why = ("--html", "draws one game") if html else ("--player", "may be given once")
            raise click.UsageError(f"this is a report of one player's progress, and {flag} {why}")
        budget = None if time_ms is None and playouts is None else Budget(time_ms, playouts)
        judging = {"bot": bot, "budget": budget, "seed": seed or 0}
        report_progress(record, next(iter(players), None), notebook, workers or threads, as_json, **judging)
        return
    if html and (html.is_dir() or not html.parent.is_dir()):
        raise InvalidInput(f"cannot write {html}: name a file in a folder that exists", "--html")
    if html and html.resolve() == Path(record[0]).resolve():
        raise InvalidInput("that would overwrite the record", "--html")
    game = read_game(record[0])
    usual = default_budget(game.game)
    if time_ms is None and playouts is None:
        playouts = usual.playouts
    budget = Budget(time_ms, playouts, (workers or usual.threads) if threads is None else threads)
    with progress_bar("decisions reviewed") as show:
        found = review(game, players, bot=bot, budget=budget, seed=seed or 0, progress=show)
    if as_json:
        print_json(found.to_json())
    else:
        _show(found)
    if html:
        from ttrai_bots.judging.page import review_page

        write_output(html, review_page(found))
