"""The bot that `ttrai suggest` asks: a built-in one, or Python of the user's own. The service runs none."""

from functools import cache

from ttrai.bot import Bot
from ttrai.errors import InvalidInput
from ttrai_bots import create_bot


def make_bot(spec: str, game: str) -> Bot:
    return _load(spec) if spec.strip().lower().startswith("py:") else create_bot(spec, game)


@cache
def _load(spec: str) -> Bot:
    from ttrai.arena.entrants import read_entrants
    from ttrai.arena.host import load_bot

    entrant = read_entrants([spec, spec])[0]
    if entrant.own_budget:
        raise InvalidInput("give the budget of a py: bot with --time-ms, --playouts or --threads", "bot")
    try:
        return load_bot(entrant.target, entrant.settings)
    except (FileNotFoundError, ModuleNotFoundError) as error:
        raise InvalidInput(f"cannot load {entrant.target}: {error}", "bot") from None
