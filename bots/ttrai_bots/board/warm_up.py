"""Make a bot load or compile its kernels before any move is timed."""

from functools import cache

from ttrai.bot import Bot, Budget
from ttrai.games import deal

_ENOUGH_TO_SEARCH = Budget(playouts=16)


@cache
def play_once(bot: Bot) -> None:
    bot.suggest(deal(["first", "second"], seed=0).position(0), _ENOUGH_TO_SEARCH, 0)
