"""`ttrai suggest --lines`: a built-in bot behind the line protocol."""

import sys
from functools import partial
from importlib.metadata import version
from pathlib import Path

from ttrai.arena.answering import Answerer
from ttrai.bot import Budget
from ttrai.errors import Fault, InvalidInput
from ttrai.games import GAMES
from ttrai_bots import create_bot


def serve_lines(bot: str, budget: Budget | None, threads: int, seed: int | None) -> None:
    """Answer each line of standard input until it ends. A position's own budget and seed come first."""
    _check_bot(bot)
    Budget(threads=threads)  # Refuses a bad count once, and not on every line.
    answerer = Answerer(
        partial(create_bot, bot), f"ttrai {bot}", version("ttrai"), budget, threads, seed, Path.cwd()
    )
    answerer.serve(sys.stdin.buffer, sys.stdout.buffer)


def _check_bot(spec: str) -> None:
    """Any line may be of any game, so a bot is refused only if it plays none."""
    faults: list[Fault] = []
    for game in GAMES:
        try:
            create_bot(spec, game)
        except InvalidInput as error:
            faults.extend(error.faults)
        else:
            return
    raise InvalidInput(dict.fromkeys(faults))
