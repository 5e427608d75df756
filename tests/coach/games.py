"""Short games, and judged games whose figures are known."""

from functools import cache

from ttrai import Budget, deal
from ttrai.arena import play
from ttrai_bots import create_bot
from ttrai_bots.coach.games import JudgedGame

SHORT = {"base": "usa", "trains": 12}
FEW = Budget(playouts=8)
LEVELS = [60, 45, 30, 15, 0]


@cache
def short_game(seed, rival="Bob"):
    """Ann plays at random."""
    game = deal(["Ann", rival], seed, map=SHORT)
    list(play(game, [create_bot("random"), create_bot("expert:level=1")], Budget(), seed))
    return game


def judged(number, judge="a judge", **costs):
    """A game in which each habit that is named cost so many points."""
    example = {"number": 3, "label": 4, "played": "draw from the deck", "better": "draw tickets"}
    losses = [
        {"topic": "claims", "habit": habit, "times": 1, "points": points, "example": example}
        for habit, points in costs.items()
    ]
    tally = {"decisions": 50, "losses": losses, "levels": LEVELS}
    return JudgedGame(id=str(number), name=f"game {number}", player="Ann", judge=judge, tally=tally)
