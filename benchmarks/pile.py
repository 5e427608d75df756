"""The pile game: compiled greedy rounds a second and, if asked, what the bots win."""

import gc
import statistics
import time
from pathlib import Path

import click
import numpy as np

from ttrai import arena, games
from ttrai.bot import Budget
from ttrai.errors import InvalidInput
from ttrai.pile.rules import MAX_PLAYERS, MIN_PLAYERS, default_rounds
from ttrai_bots.catalog import create_bot
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import Stream, seed_stream
from ttrai_bots.compiled.struct import Array
from ttrai_bots.pile.engine import Choice, Round, choose_greedily, close_round, deal, play
from ttrai_bots.pile.model import SHIPPED, read_evaluators
from ttrai_bots.pile.policy import PlayoutState, value_choices
from ttrai_bots.pile.standings import win_share as share_of_win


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


@kernel
def play_networks(
    tables: Array, states: Array, one: Array, others: Array, rounds: int, seed: int, shares: Array
) -> None:
    """Fill in `shares[deal, seat]`: what one network wins from each seat among the others, with no search."""
    round, state = tables[0], states[0]
    for number in range(len(shares)):
        for seat in range(round.players):
            seed_stream(state.stream, seed + number)
            round.rounds_left, round.starter = rounds, 0
            for place in range(round.players):
                round.totals[place] = 0
            while round.rounds_left:
                deal(round, state.stream)
                while not round.over:
                    state.choice_count = 0
                    evaluator = one[0] if round.mover == seat else others[0]
                    play(round, state.choices[value_choices(round, evaluator, state)])
                close_round(round)
            shares[number, seat] = share_of_win(one[0].standings, round, seat)


def network_share(weights: Path, against: Path, players: int, matches: int, seed: int) -> str:
    try:
        one, others = (read_evaluators(path).at_table_of(players) for path in (weights, against))
    except InvalidInput as error:
        raise click.UsageError(str(error)) from None
    tables, shares = Round.many(1), np.zeros((-(-matches // players), players))
    tables["players"] = players
    play_networks(tables, PlayoutState.many(1), one, others, default_rounds(players), seed << 32, shares)
    return f"{shares.mean():.1%} ± {shares.mean(axis=1).std() / len(shares) ** 0.5:.1%} of {shares.size:,}"


def win_share(spec: str, rival: str, players: int, matches: int, budget: Budget, seed: int) -> str:
    """One bot among copies of another, with each set of deals played from every seat."""
    bot, other = create_bot(spec, "pile"), create_bot(rival, "pile")
    bot.prepare()
    other.prepare()
    gc.freeze()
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
@click.option("--weights", type=Path, help="Weights whose network plays those of --against, with no search.")
@click.option("--against", type=Path, default=SHIPPED, show_default="the weights that ship")
@click.option("--players", default=2, type=click.IntRange(MIN_PLAYERS, MAX_PLAYERS), show_default=True)
@click.option("--matches", default=200, type=click.IntRange(1), show_default=True)
@click.option("--time-ms", default=20.0, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(
    rounds: int,
    bots: str,
    rival: str,
    weights: Path | None,
    against: Path,
    players: int,
    matches: int,
    time_ms: float,
    seed: int,
) -> None:
    print(f"pile, compiled greedy at two players: {greedy_speed(rounds, seed)}")
    if weights:
        print(
            f"pile, {weights} at {players} players: {network_share(weights, against, players, matches, seed)}"
        )
    for spec in filter(None, bots.split(",")):
        share = win_share(spec, rival, players, matches, Budget(time_ms=time_ms), seed)
        print(f"pile, {spec} against {rival} at {players} players: {share}", flush=True)


if __name__ == "__main__":
    main()
