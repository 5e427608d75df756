"""What a spec such as `expert:time_ms=50` says about the cost of a move, without loading the bot."""

from ttrai.game import Json
from ttrai_bots.catalog import split_spec

_INSTANT_BOTS = frozenset({"random", "hoarder", "builder", "quick", "greedy"})


def bot_name(spec: str) -> str:
    return split_spec(spec)[0]


def is_instant(spec: str) -> bool:
    """Whether it spends no budget. Any other bot takes the room of a search."""
    return bot_name(spec) in _INSTANT_BOTS


def own_budget(spec: str) -> Json:
    """The part of a budget that it sets for itself. Raises `ValueError` if that is not in numbers."""
    settings = dict(split_spec(spec)[1])
    kinds = {"time_ms": float, "playouts": int, "threads": int}
    return {key: kind(settings[key]) for key, kind in kinds.items() if key in settings}
