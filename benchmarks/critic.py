"""The critic's usual error: by how much it misjudges the gap between two moves, however many worlds it sees.

Each playout is judged by the critic and then played to its end. What the mean surprise holds beyond its
sampling noise is the critic's own error. `search/evidence.py` has the figures that the search uses.
"""

from itertools import islice

import click
import numpy as np

import ttrai
from ttrai.arena import play
from ttrai_bots import create_bot
from ttrai_bots.board.engine.actions import DRAW_TICKETS
from ttrai_bots.board.model.weights import shipped_evaluators
from ttrai_bots.board.search.evidence import CRITIC_ERRORS, decision_kind
from ttrai_bots.board.search.playouts import JUDGED, SURPRISE, WIN, Line
from ttrai_bots.board.search.root import Root
from ttrai_bots.board.search.settings import SearchSettings

LEAST_OPEN = 0.5
LATER_AN_OPENING = 4
MOVES_COMPARED = 4
LAST_MOVE = 70
"""Later positions are mostly played to the end anyway."""


def squared_errors(position: ttrai.Position, worlds: int) -> list[tuple[str, float]]:
    """For the likeliest moves and a draw of tickets, each against the favourite, with its kind."""
    root = Root(position, shipped_evaluators())
    scored = list(root.scored_codes())
    codes = list(dict.fromkeys(scored[:MOVES_COMPARED] + [DRAW_TICKETS] * (DRAW_TICKETS in scored)))
    results = root.play_out(list(map(Line, codes)), 1, worlds, SearchSettings().horizon // 2, True)
    gaps = results[:, 1:, SURPRISE] - results[:, :1, SURPRISE]
    kinds = [
        max(decision_kind(codes[0]), decision_kind(code), key=CRITIC_ERRORS.__getitem__) for code in codes[1:]
    ]
    # The search takes the error to shrink as the critic calls the game decided, so this undoes that.
    chances = results[:, :, WIN]
    openness = np.mean(results[:, :, JUDGED] * 2 * np.sqrt(chances * (1 - chances)))
    errors = gaps.mean(axis=0) ** 2 - gaps.var(axis=0, ddof=1) / worlds
    return list(zip(kinds, errors / openness**2, strict=True)) if openness > LEAST_OPEN else []


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--positions", default=100, help="After the opening. A quarter as many openings are added.")
@click.option("--worlds", default=400)
@click.option("--seed", default=9_000_000)
def main(positions: int, worlds: int, seed: int) -> None:
    found: dict[str, list[float]] = {kind: [] for kind in CRITIC_ERRORS}
    for number in range(positions):
        game = ttrai.deal(["Ann", "Bob"], seed + number)
        errors = squared_errors(game.position(0), worlds) if number % LATER_AN_OPENING == 0 else []
        turns = play(game, [create_bot("quick")] * 2, ttrai.Budget())
        list(islice(turns, 2 + number * LAST_MOVE // positions))
        while game.position(game.movers[0]).cards_drawn or game.position(game.movers[0]).offered_tickets:
            next(turns)
        for kind, error in errors + squared_errors(game.position(game.movers[0]), worlds):
            found[kind].append(error)
    for kind, errors in found.items():
        mean, spread = np.mean(errors), 2 * np.std(errors) / len(errors) ** 0.5
        low, usual, high = 100 * np.sqrt(np.maximum([mean - spread, mean, mean + spread], 0))
        print(f"{kind}: {usual:.1f} points ({low:.1f} to {high:.1f}), over {len(errors)} gaps")


if __name__ == "__main__":
    main()
