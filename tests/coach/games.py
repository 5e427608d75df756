"""Short games, a judge and judged games whose figures are known, and a puzzle that needs no network."""

import json
import random
from functools import cache
from pathlib import Path

from ttrai import Advice, Budget, Suggestion, deal
from ttrai.board.moves import DrawTickets
from ttrai.bot import Judge
from ttrai_bots.coach.games import JudgedGame
from ttrai_bots.coach.puzzles import Puzzle

SAMPLE = Path(__file__).parent / "samples" / "notebook-1.json"
SHORT = {"base": "usa", "trains": 6}
FEW = Budget(playouts=8)
LEVELS = [60, 45, 30, 15, 0]


class TicketShyJudge(Judge):
    """To it a draw of tickets loses 7 points and 20% of the wins, and every other move is alike."""

    def suggest(self, position, budget, seed):
        return self.evaluate(position, [], budget, seed)

    def evaluate(self, position, moves, budget, seed):
        ranked = sorted(
            dict.fromkeys([*position.legal_moves[:3], *moves]), key=lambda move: move == DrawTickets()
        )
        return Advice([self._worth(move) for move in ranked], budget.playouts)

    def _worth(self, move):
        chance, margin = (0.3, -7.0) if move == DrawTickets() else (0.5, 0.0)
        return Suggestion(move, "It is worth it.", chance, margin, 0.0, 0.0)


@cache
def short_game(seed, rival="Bob"):
    """Random moves, but that Ann draws tickets on her first turn, and nobody does after that."""
    game, dice, wanted = deal(["Ann", rival], seed, map=SHORT), random.Random(seed), True
    while not game.over:
        position = game.position(game.movers[0])
        others = [move for move in position.legal_moves if move != DrawTickets()]
        rash = wanted and position.seat == 0 and len(others) < len(position.legal_moves)
        game.apply(DrawTickets() if rash else dice.choice(others))
        wanted &= not rash
    return game


def last_turn_puzzle():
    """Ann finishes her ticket with El Paso - Santa Fe, in red or in blue. She drew a card instead."""
    return Puzzle(**json.loads(SAMPLE.read_text())["puzzles"][0])


def judged(number, judge="a judge", **costs):
    """A game in which each habit that is named cost so many points."""
    example = {"number": 3, "label": 4, "played": "draw from the deck", "better": "draw tickets"}
    losses = [
        {"topic": "claims", "habit": habit, "times": 1, "points": points, "example": example}
        for habit, points in costs.items()
    ]
    tally = {"decisions": 50, "losses": losses, "levels": LEVELS}
    return JudgedGame(id=str(number), name=f"game {number}", player="Ann", judge=judge, tally=tally)
