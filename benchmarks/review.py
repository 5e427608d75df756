"""Does review find blunders, leave good moves alone, and finish in time?

python -m benchmarks.review planted --games 100
python -m benchmarks.review clean --games 10
"""

import os
import random
import statistics
import time
from dataclasses import replace

import click

from ttrai.arena import play
from ttrai.bot import Budget, Judge
from ttrai.chance import derive_seed
from ttrai.game import Game, Move, Position
from ttrai.games import GAMES, deal
from ttrai_bots.advice import STANDARD_ERRORS, create_judge, estimates
from ttrai_bots.catalog import DEFAULT_BOT, create_bot
from ttrai_bots.judging.grading import THRESHOLDS, Grade
from ttrai_bots.judging.results import GradedDecision
from ttrai_bots.judging.review import default_budget, review

NAMES = ("Ann", "Bob")
BLUNDER = THRESHOLDS[Grade.BLUNDER]
WORST = 3
SCREENING_SHARE = 16


def is_blunder(judge: Judge, position: Position, move: Move, playouts: int, seed: int) -> bool:
    """Whether a long search says so. A short one first drops only the moves that it surely would not.

    The short search's best move is named to the long one, so that merely putting it off is no blunder.
    """
    named = [move]
    for size, benefit in ((playouts // SCREENING_SHARE, STANDARD_ERRORS), (playouts, 0.0)):
        advice = judge.evaluate(
            position, named, Budget(playouts=size), derive_seed(seed, "long search", size)
        )
        found = next(one for one in estimates(advice) if one.move == move)
        if found.loss + benefit * found.gap_error < BLUNDER:
            return False
        named.append(advice.move)
    return True


def plant(judge: Judge, bot: str, game_name: str, playouts: int, seed: int) -> tuple[Game, int, int] | None:
    """A finished game with one blunder in it, the blunderer's seat, and the number of that move."""
    rng, game = random.Random(seed), deal(NAMES, derive_seed(seed, "deal"), game_name)
    bots, budget = [create_bot(bot, game_name)] * len(NAMES), Budget()
    moments = [game.copy()] + [game.copy() for _ in play(game, bots, budget, seed)]
    for made in rng.sample(range(len(moments) - 1), len(moments) - 1):
        game = moments[made]
        seat = game.movers[0]
        position = game.position(seat)
        move = rng.choice(position.legal_moves)
        if is_blunder(judge, position, move, playouts, derive_seed(seed, made)):
            game.apply(move, seat)
            list(play(game, bots, budget, seed))
            return game, seat, made + 1
    return None


def describe(decision: GradedDecision) -> str:
    verdict = decision.verdict
    return (
        f"{decision.number} {decision.move} ({verdict.grade}, {verdict.loss:.0%} ± {verdict.loss_error:.0%})"
    )


@click.group(help=__doc__, invoke_without_command=True)
@click.pass_context
def main(context: click.Context) -> None:
    if context.invoked_subcommand is None:
        context.invoke(planted)
        context.invoke(clean)


game_option = click.option("--game", type=click.Choice(GAMES), default="board", show_default=True)
seed_option = click.option("--seed", default=1, show_default=True)


@main.command()
@click.option("--games", default=3, show_default=True)
@click.option("--bot", default="quick", show_default=True, help="Who plays every other move.")
@click.option("--playouts", default=100, show_default=True, help="Review's first look at each decision.")
@click.option("--long-playouts", default=4000, show_default=True, help="The search that confirms a blunder.")
@click.option("--both-players", is_flag=True, help="Rank among both players' decisions, not the blunderer's.")
@game_option
@seed_option
def planted(
    games: int, bot: str, playouts: int, long_playouts: int, both_players: bool, game: str, seed: int
) -> None:
    """Plant a random legal move that costs 10 points or more, and see whether review ranks it worst."""
    judge, budget = create_judge(DEFAULT_BOT, game), replace(default_budget(game), playouts=playouts)
    create_bot(bot, game).prepare()
    start, ranks, tried = time.process_time(), list[int | None](), 0
    while len(ranks) < games:
        tried += 1
        if found := plant(judge, bot, game, long_playouts, derive_seed(seed, "planted", tried)):
            played, seat, number = found
            reviewed = review(played.record(), () if both_players else [NAMES[seat]], budget=budget)
            errors = reviewed.errors()
            ranks.append(next((rank for rank, one in enumerate(errors, 1) if one.number == number), None))
            if number not in (one.number for one in errors[:WORST]):
                missed = next(one for one in reviewed.decisions if one.number == number)
                worst = "; ".join(map(describe, errors[:WORST]))
                click.echo(f"game {tried}: missed {describe(missed)}. The worst were {worst}", err=True)
    hits = sum(rank is not None and rank <= WORST for rank in ranks)
    among = "both players'" if both_players else "the blunderer's"
    print(
        f"{game}: planted blunder among {among} {WORST} worst decisions in {hits} of {games} games of {bot}"
    )
    print(f"  the very worst in {ranks.count(1)}, and not graded as an error in {ranks.count(None)}")
    print(f"  playouts: first look {playouts}, long {long_playouts}; {time.process_time() - start:.0f} CPU s")


@main.command()
@click.option("--games", default=1, show_default=True)
@click.option("--bot", default="expert:playouts=1000", show_default=True, help="Who plays the games.")
@click.option("--playouts", type=int, help="Review's first look at each decision.  [default: review's own]")
@click.option("--threads", default=min(2, os.cpu_count() or 1), show_default=True)
@game_option
@seed_option
def clean(games: int, bot: str, playouts: int | None, threads: int, game: str, seed: int) -> None:
    """Review a strong bot's own games: how many decisions are marked, and how long it takes."""
    player, budget = create_bot(bot, game), replace(default_budget(game), threads=threads)
    budget = replace(budget, playouts=playouts or budget.playouts)
    player.prepare()
    grades, walls, cpus = list[Grade](), [], []
    for number in range(games):
        played = deal(NAMES, derive_seed(seed, "clean", number), game)
        list(play(played, [player] * len(NAMES), Budget(), number))
        start = time.process_time()
        found = review(played.record(), budget=budget, seed=derive_seed(seed, "review"))
        cpus.append(time.process_time() - start)
        walls.append(found.elapsed_ms / 1000)
        grades += [one.verdict.grade for one in found.decisions if one.verdict.grade != Grade.FORCED]
    marked = grades.count(Grade.MISTAKE) + grades.count(Grade.BLUNDER)
    print(f"{game}: {marked} of {len(grades)} choices ({marked / len(grades):.1%}) are mistakes or blunders")
    print(f"  in {games} games of {bot}; {grades.count(Grade.INACCURACY)} more are inaccuracies")
    print(
        f"  a review takes {statistics.mean(walls):.1f} s on {threads} threads (slowest {max(walls):.1f} s), "
        f"and {statistics.mean(cpus):.1f} CPU s; first look {budget.playouts} playouts"
    )


if __name__ == "__main__":
    main()
