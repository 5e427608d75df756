"""The command that follows a game's recipe."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click
import numpy as np

from ttrai.errors import InvalidInput
from ttrai_bots.compiled.struct import Array, Struct
from ttrai_bots.compiled.weights import Weights, load_weights, save_weights
from ttrai_bots.training.learner import Stage, Task
from ttrai_bots.training.run import Run, keep_freed_memory


@dataclass(frozen=True)
class Recipe:
    game: str
    layout: type[Struct]
    """The game's model: a field for each network."""
    shipped: Path
    task: Callable[[Stage, Array], Task]
    """Makes the task of a stage, given the model as it is so far."""
    from_nothing: Sequence[Stage]
    further: Sequence[Stage]
    """Gentler stages, for weights that already play well. A rebuild ends with them too."""
    precision: type[np.floating[Any]] = np.float32
    fit: Callable[[Array, float], None] | None = None
    """Measures a trained model and writes the figures into it, given a factor on its samples."""
    beats: Callable[[Array, Array], bool] | None = None
    """Plays one model against another, and says whether the first has earned the second's place."""


FITTING = "fitting"
"""The name of the last stage, in a recipe that has `fit`."""


def follow(
    recipe: Recipe, stages: Sequence[Stage], start: Weights | None, folder: Path, threads: int = 1
) -> Weights:
    """Train each stage in turn, saying how it goes."""
    model, history = recipe.layout.many(1), list(start.training if start else ())
    if start:
        model[:] = start.record
    for stage in stages:
        run = Run(recipe.task(stage, model), stage, folder / stage.name)
        for point in run.train(threads=threads):
            figures = ", ".join(f"{name} {value:,}" for name, value in point.items() if name != "step")
            click.echo(f"{stage.name}, step {point['step']:,} of {stage.steps:,}: {figures}")
        run.task.store(model)
        history.append(run.summary)
    return Weights(recipe.game, model, tuple(history))


def _ship(recipe: Recipe, weights: Weights) -> None:
    if not (
        recipe.beats
        and recipe.beats(weights.record, load_weights(recipe.shipped, recipe.game, recipe.layout).record)
    ):
        raise click.ClickException("They did not clearly beat the weights that ship, so those stay")
    save_weights(weights, recipe.shipped, recipe.precision)
    click.echo(f"They won, and have replaced {recipe.shipped}")


def training_command(recipe: Recipe) -> click.Command:
    names = [stage.name for stage in (*recipe.from_nothing, *recipe.further)]
    last = [FITTING] if recipe.fit else []

    @click.command(
        help=f"Train the {recipe.game} game's weights by self-play. Run it again to resume.",
        context_settings={"show_default": True},
    )
    @click.option("--from", "start", type=Path, help="Weights to train further. Else it starts from nothing.")
    @click.option(
        "--only", type=click.Choice(names + last), multiple=True, help="The stages to run. Repeatable."
    )
    @click.option(
        "--folder", type=Path, default=f"runs/train/{recipe.game}", help="For checkpoints and curves."
    )
    @click.option(
        "--out", type=Path, help="The file to write, or replace.", show_default="weights.npz in --folder"
    )
    @click.option("--seed", type=click.IntRange(0), default=1)
    @click.option(
        "--length", type=click.FloatRange(0, min_open=True), default=1.0, help="Multiplies all steps."
    )
    @click.option(
        "--threads",
        type=click.IntRange(1, 256),
        default=1,
        help="To share the self-play. Only with one does a seed repeat a run.",
    )
    @click.option(
        "--ship",
        is_flag=True,
        hidden=not recipe.beats,
        help="Replace the weights that ship, if the result beats them.",
    )
    def command(
        start: Path | None,
        only: tuple[str, ...],
        folder: Path,
        out: Path | None,
        seed: int,
        length: float,
        threads: int,
        ship: bool,
    ) -> None:
        if ship and not recipe.beats:
            raise click.UsageError(f"the {recipe.game} game has no match for --ship: use --out")
        wanted = only or ([stage.name for stage in recipe.further] if start else names) + last
        stages = [
            replace(stage, seed=seed, steps=max(1, round(length * stage.steps)))
            for stage in (*recipe.from_nothing, *recipe.further)
            if stage.name in wanted
        ]
        named, out = out is not None, out or folder / "weights.npz"
        if out.exists() and not named:
            raise click.UsageError(
                f"{out} is there already: name it with --out to replace it, or name another"
            )
        if only and not start and out.resolve() == recipe.shipped.resolve():
            raise click.UsageError("--only would leave some weights untrained: give --from, or another --out")
        keep_freed_memory()
        out.parent.mkdir(parents=True, exist_ok=True)
        try:
            first = load_weights(start, recipe.game, recipe.layout) if start else None
            weights = follow(recipe, stages, first, folder, threads)
        except InvalidInput as error:
            raise click.UsageError(str(error)) from None
        if recipe.fit and FITTING in wanted:
            recipe.fit(weights.record, length)
        save_weights(weights, out, recipe.precision)
        click.echo(f"Wrote {out}")
        if ship:
            _ship(recipe, weights)

    return command
