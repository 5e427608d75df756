"""How much better than a uniform guess is the reading of a rival's tickets at mid-game?

Mid-game is when the rival has placed half of their trains. The log loss is that of a yes-or-no guess
for each ticket that the reader has not seen, summed over those tickets, in nats.
"""

import math
import statistics
from collections.abc import Collection, Mapping
from typing import cast

import click

from ttrai.arena import play
from ttrai.board.map import Ticket
from ttrai.board.position import BoardPosition
from ttrai.bot import Budget
from ttrai.chance import derive_seed
from ttrai.games import deal
from ttrai_bots.board.analysis.rivals import DEFAULT_SAMPLES, read_rivals
from ttrai_bots.catalog import create_bot

READER, RIVAL = 0, 1


def log_loss(chances: Mapping[Ticket, float], held: Collection[Ticket]) -> float:
    return -sum(math.log(chance if ticket in held else 1 - chance) for ticket, chance in chances.items())


def mid_game(bot: str, board: str, players: int, seed: int) -> tuple[BoardPosition, tuple[Ticket, ...]]:
    """The reader's view at mid-game, and what the rival really holds."""
    game = deal([f"P{seat}" for seat in range(players)], seed, map=board)
    for _ in play(game, [create_bot(bot)] * players, Budget(playouts=100), derive_seed(seed, "bots")):
        view = cast(BoardPosition, game.position(READER))
        if 2 * view.players[RIVAL].trains <= view.map.trains:
            break
    return view, cast(BoardPosition, game.position(RIVAL)).tickets


@click.command(help=__doc__)
@click.option("--games", default=20, show_default=True, type=click.IntRange(2), help="For each bot.")
@click.option("--bots", default="builder,planner,quick", show_default=True)
@click.option("--map", "board", default="usa", show_default=True)
@click.option("--players", default=2, show_default=True)
@click.option("--samples", default=DEFAULT_SAMPLES, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(games: int, bots: str, board: str, players: int, samples: int, seed: int) -> None:
    for bot in bots.split(","):
        create_bot(bot).prepare()
        ours, uniform, hits = [], [], 0
        for number in range(games):
            view, held = mid_game(bot, board, players, derive_seed(seed, "rivals", number))
            tickets = read_rivals(view, samples=samples, seed=number).rivals[0].tickets
            chances = {one.ticket: one.probability for one in tickets}
            ours.append(log_loss(chances, held))
            uniform.append(log_loss(dict.fromkeys(chances, len(held) / len(chances)), held))
            hits += tickets[0].ticket in held
        gains = [guess - read for guess, read in zip(uniform, ours, strict=True)]
        error = statistics.stdev(gains) / games**0.5
        print(
            f"{bot}: log loss {statistics.mean(ours):.2f} against {statistics.mean(uniform):.2f} for a "
            f"uniform guess, better by {statistics.mean(gains):.2f} ± {error:.2f} nats; "
            f"the likeliest ticket is held in {hits} of {games} games"
        )


if __name__ == "__main__":
    main()
