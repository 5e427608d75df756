"""Do `expert`'s win probabilities come true, whoever played up to the position?

A bot plays itself to a random turn. Both players' chances on that turn and the next should add up to 1.
`expert` then takes over both seats, and its estimates on the next two turns should match what happens.
"""

import json
import random
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

import click
import numpy as np

import ttrai
from benchmarks.calibration_plot import plot
from ttrai.arena import play
from ttrai.chance import derive_seed
from ttrai_bots import create_bot
from ttrai_bots.board.training.fitting import optimism_of

BOTS = "builder,hoarder,planner,expert:level=2,quick"
TENTHS = 10
PLAYING = ttrai.Budget(playouts=8)


@dataclass(frozen=True)
class Trial:
    bot: str
    seed: int
    chances: list[float]
    """Of the players in turn, while the bot is still playing."""
    forecasts: list[tuple[float, float]]
    """After the takeover: an estimate, and that player's share of the win."""


def to_random_turn(bot: ttrai.Bot, players: int, seed: int, map_name: str) -> ttrai.Game:
    """The bot's game at the start of a turn, with at least a round left to play."""
    game, starts = ttrai.deal(list("ABCDE"[:players]), seed, map=map_name), []
    for turn in play(game, [bot] * players, PLAYING, seed):
        if not game.over and game.movers[0] != turn.seat:
            starts.append(game.copy())
    return random.Random(seed).choice(starts[players - 1 : -players])


def estimate_then_play(game: ttrai.Game, bot: ttrai.Bot | None, budget: ttrai.Budget, seed: int) -> float:
    """The mover's chance. `bot` then plays the turn. With none, `expert` does, from the move it estimated."""
    seat, expert = game.movers[0], create_bot("expert")
    best = expert.suggest(game.position(seat), budget, seed).suggestions[0]
    if bot is None:
        game.apply(best.move)
    while not game.over and game.movers[0] == seat:
        game.apply((bot or expert).suggest(game.position(seat), PLAYING, seed).move)
    return best.win_probability or 0.0


def run_trial(
    spec: str, seed: int, players: int, map_name: str, judging: ttrai.Budget, finish: bool
) -> Trial:
    bot = create_bot(spec)
    game = to_random_turn(bot, players, seed, map_name)
    chances = [estimate_then_play(game, bot, judging, derive_seed(seed, n)) for n in range(players - 1)]
    estimates: list[tuple[int, float]] = []
    while len(estimates) < 1 + finish and not game.over:
        seat = game.movers[0]
        estimates.append((seat, estimate_then_play(game, None, judging, derive_seed(seed, "then", seat))))
    chances += [chance for _, chance in estimates[:1]]
    if not finish:
        return Trial(spec, seed, chances, [])
    list(play(game, [create_bot("expert")] * players, PLAYING, seed))
    winners = game.score().winners
    return Trial(
        spec, seed, chances, [(chance, (seat in winners) / len(winners)) for seat, chance in estimates]
    )


def report(trials: list[Trial], svg: Path | None) -> Iterator[str]:
    for bot in dict.fromkeys(trial.bot for trial in trials):
        sums = np.array([sum(trial.chances) for trial in trials if trial.bot == bot])
        error = sums.std() / len(sums) ** 0.5
        yield f"{bot}: the chances add up to {sums.mean():.3f} ± {error:.3f} ({len(sums)} games)"
    pairs = np.array([pair for trial in trials for pair in trial.forecasts])
    if len(pairs) < TENTHS:
        return
    tenths = [tenth.mean(axis=0).tolist() for tenth in np.array_split(pairs[pairs[:, 0].argsort()], TENTHS)]
    yield from (f"estimated {estimated:6.1%}, won {won:6.1%}" for estimated, won in tenths)
    gaps = [100 * abs(estimated - won) for estimated, won in tenths]
    yield f"mean gap {np.mean(gaps):.1f} points, widest {max(gaps):.1f}, over {len(pairs):,} estimates"
    yield f"the log odds are too high by {optimism_of(pairs[:, 0], pairs[:, 1].mean()):+.2f}"
    if svg:
        svg.write_text(plot([(estimated, won) for estimated, won in tenths]))


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--bots", default=BOTS, help="Who plays up to the positions.")
@click.option("--games", default=300, help="For each of them.")
@click.option("--players", default=2)
@click.option("--map", "map_name", default="usa")
@click.option("--judging", default=100, help="Playouts for each estimate. Other moves get 8.")
@click.option("--finish/--sums-only", default=True, help="Whether to play the games out.")
@click.option("--seed", default=7_000_000, help="Of the first game. Fit on other games than you check on.")
@click.option("--log", type=Path, help="Keeps each game's figures, so that a stopped run goes on.")
@click.option("--svg", type=Path, help="Where to write the plot.")
def main(
    bots: str,
    games: int,
    players: int,
    map_name: str,
    judging: int,
    finish: bool,
    seed: int,
    log: Path | None,
    svg: Path | None,
) -> None:
    trials = (
        [Trial(**json.loads(line)) for line in log.read_text().splitlines()] if log and log.exists() else []
    )
    for number, spec in list(enumerate(bots.split(",") * games))[len(trials) :]:
        trials.append(
            run_trial(spec, seed + number, players, map_name, ttrai.Budget(playouts=judging), finish)
        )
        if log:
            with log.open("a") as file:
                print(json.dumps(asdict(trials[-1])), file=file)
    print(*report(trials, svg), sep="\n")


if __name__ == "__main__":
    main()
