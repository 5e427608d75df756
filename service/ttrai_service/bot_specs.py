"""What a spec such as `expert:time_ms=50` says about the cost of a move, without loading the bot."""

from ttrai.game import Json

_INSTANT_BOTS = frozenset({"random", "hoarder", "builder", "quick", "greedy"})


def bot_name(spec: str) -> str:
    return spec.partition(":")[0].strip().lower()


def is_instant(spec: str) -> bool:
    """Whether it spends no budget. Any other bot takes the room of a search."""
    return bot_name(spec) in _INSTANT_BOTS


def own_budget(spec: str) -> Json:
    """The part of a budget that it sets for itself. Raises `ValueError` if that is not in numbers."""
    settings = {key.strip(): value for key, _, value in (word.partition("=") for word in spec.split(":"))}
    kinds = {"time_ms": float, "playouts": int, "threads": int}
    return {key: kind(settings[key]) for key, kind in kinds.items() if key in settings}
