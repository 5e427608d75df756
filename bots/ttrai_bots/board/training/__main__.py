"""Rebuild the board game's weights from nothing, by self-play. Run it again to resume."""

from dataclasses import replace
from pathlib import Path

import click
from rich.progress import Progress

from ttrai.errors import InvalidInput
from ttrai_bots.board.search.guesses import Beliefs
from ttrai_bots.board.training.belief_course import train_beliefs
from ttrai_bots.board.training.course import Course, Run
from ttrai_bots.board.weights import WEIGHTS_FILE, save_weights

# Each stage starts from the weights of the one before.
STAGES = {
    "basics": Course(
        2000,
        (2, 2, 2, 3, 4),
        learning_rate=(8e-3, 3e-3),
        entropy_bonus=(0.004, 0.003),
        ticket_bonus=(0.003, 0.003),
    ),
    "two_players": Course(34_000),
    "more_players": Course(
        70_500,
        (4, 4, 3, 5),
        learning_rate=(2e-3, 5e-5),
        entropy_bonus=(0.002, 0.001),
        ticket_bonus=(0.0015, 0.0003),
    ),
}
BELIEF_STEPS = 8000


def _follow(name: str, run: Run, progress: Progress) -> None:
    task = progress.add_task(name, total=run.course.steps, completed=run.step)
    for point in run.train():
        progress.update(task, completed=run.step)
        click.echo(
            f"{name}: step {run.step}, {run.games:,} games, {point['cpu_seconds']} CPU s; "
            f"wins {point['win_share_v_builder']:.0%} against builder"
        )


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--folder", type=Path, default=Path("runs/train"), help="For checkpoints and learning curves.")
@click.option("--out", type=Path, default=WEIGHTS_FILE, show_default="the package's own weights")
@click.option("--seed", type=click.IntRange(0), default=1)
@click.option("--length", type=click.FloatRange(0, min_open=True), default=1.0, help="Multiplies all steps.")
@click.option(
    "--curriculum", is_flag=True, help="Start with only tickets scoring, and phase route points in."
)
@click.option("--until", type=click.Choice(list(STAGES)), help="Stop after this stage, and write no weights.")
def main(folder: Path, out: Path, seed: int, length: float, curriculum: bool, until: str | None) -> None:
    runs: dict[str, Run] = {}
    with Progress() as progress:
        for name, course in STAGES.items():
            course = replace(course, seed=seed, steps=max(1, round(length * course.steps)))
            if curriculum and not runs:
                course = replace(course, curriculum_steps=course.steps // 2, ticket_bonus=(0.02, 0.003))
            try:
                runs[name] = Run(course, folder / name, next(reversed(runs.values()), None))
            except InvalidInput as error:
                raise click.UsageError(str(error)) from None
            _follow(name, runs[name], progress)
            if name == until:
                return
    parts = {name: runs[name].best_network() for name in ("two_players", "more_players")}
    beliefs = Beliefs.many(1)
    for gains in train_beliefs(list(parts.values()), max(1, round(length * BELIEF_STEPS)), seed, beliefs):
        click.echo(f"beliefs, gain in log loss over a blind guess: {gains}")
    save_weights(parts | {"beliefs": beliefs}, out)
    click.echo(f"Wrote {out}")


if __name__ == "__main__":
    main()
