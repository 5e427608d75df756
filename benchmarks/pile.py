"""The pile game: compiled greedy rounds a second and, if asked, what the bots win."""

import statistics
import time

import click

from ttrai import arena, games
from ttrai.bot import Budget
from ttrai_bots.catalog import create_bot
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import Stream, seed_stream
from ttrai_bots.pile.engine import Choice, Round, choose_greedily, deal, play


@kernel
def play_greedy_rounds(round: Round, choice: Choice, stream: Stream, count: int, seed: int) -> int:
    """Deal and play out so many rounds, with every seat greedy. Returns the number of moves."""
    seed_stream(stream, seed)
    moves = 0
    for _ in range(count):
        deal(round, stream)
        while not round.over:
            choose_greedily(round, choice)
            play(round, choice)
            moves += 1
    return moves


def greedy_speed(rounds: int, seed: int) -> str:
    round, choice, stream = Round.new(), Choice.new(), Stream.new()
    round.players = 2
    play_greedy_rounds(round, choice, stream, 1, seed)
    start = time.process_time()
    moves = play_greedy_rounds(round, choice, stream, rounds, seed)
    rate = rounds / (time.process_time() - start)
    return f"{rate:,.0f} rounds a second on one core, over {rounds:,} rounds of {moves / rounds:.1f} moves"


def win_share(spec: str, rival: str, players: int, matches: int, budget: Budget, seed: int) -> str:
    """One bot among copies of another, with each set of deals played from every seat."""
    bot, other = create_bot(spec, "pile"), create_bot(rival, "pile")
    bot.prepare()
    other.prepare()
    shares, times = [], []
    for number in range(matches):
        seat = number % players
        game = games.deal([f"P{place}" for place in range(players)], seed + number // players, "pile")
        seated = [bot if place == seat else other for place in range(players)]
        times += [
            turn.advice.elapsed_ms for turn in arena.play(game, seated, budget, number) if turn.seat == seat
        ]
        winners = game.score().winners
        shares.append((seat in winners) / len(winners))
    error = statistics.pstdev(shares) / matches**0.5
    return (
        f"{statistics.mean(shares):.1%} ± {error:.1%} of {matches:,}, {statistics.mean(times):.1f} ms a move"
    )


@click.command(help=__doc__)
@click.option("--rounds", default=500_000, type=click.IntRange(1000), show_default=True, help="To time.")
@click.option("--bots", default="", help="Bots that each play the rival, with commas between.")
@click.option("--rival", default="greedy", show_default=True)
@click.option("--players", default=2, show_default=True)
@click.option("--matches", default=200, type=click.IntRange(1), show_default=True)
@click.option("--time-ms", default=20.0, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(rounds: int, bots: str, rival: str, players: int, matches: int, time_ms: float, seed: int) -> None:
    print(f"pile, compiled greedy at two players: {greedy_speed(rounds, seed)}")
    for spec in filter(None, bots.split(",")):
        share = win_share(spec, rival, players, matches, Budget(time_ms=time_ms), seed)
        print(f"pile, {spec} against {rival} at {players} players: {share}", flush=True)


if __name__ == "__main__":
    main()
