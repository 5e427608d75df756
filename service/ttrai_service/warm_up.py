"""Loading, and if need be compiling, all that calls would otherwise wait for on first use."""

import importlib
from collections.abc import Sequence

from ttrai.games import GAMES, game_kind
from ttrai_bots import BotInfo, create_bot, list_bots

# Calls import these on first use, which a fully prepared server should not make anyone wait for.
_LOADED_LATE = (
    "ttrai.board.picture",
    "ttrai_bots.board.analysis.plan",
    "ttrai_bots.board.analysis.rivals",
    "ttrai_bots.board.analysis.tickets",
    "ttrai_bots.judging.page",
    "ttrai_bots.judging.review",
)


def warm_up(bots: Sequence[BotInfo]) -> None:
    """With every bot, that includes the analyses."""
    for game in GAMES:
        game_kind(game)
    for bot in bots:
        create_bot(bot.name, bot.game).prepare()
    if len(bots) == len(list_bots()):
        for module in _LOADED_LATE:
            importlib.import_module(module)
