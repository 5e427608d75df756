"""The bots of ttrai, and the analysis that rests on them."""

from ttrai_bots.catalog import BotInfo, create_bot, list_bots, suggest

__all__ = ["BotInfo", "create_bot", "list_bots", "suggest"]
