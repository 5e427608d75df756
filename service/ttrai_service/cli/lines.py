"""`ttrai suggest --lines`: a bot behind the line protocol."""

import sys
from contextlib import redirect_stdout
from functools import partial
from importlib.metadata import version
from pathlib import Path

from ttrai.arena.answering import Answerer
from ttrai.bot import Budget
from ttrai.errors import Fault, InvalidInput
from ttrai.games import GAMES
from ttrai_service.cli.own_bot import make_bot


def serve_lines(bot: str, budget: Budget | None, threads: int, seed: int | None) -> None:
    """Answer each line of standard input until it ends. A position's own budget and seed come first."""
    Budget(threads=threads)  # Refuses a bad count once, and not on every line.
    answerer = Answerer(
        partial(make_bot, bot), f"ttrai {bot}", version("ttrai"), budget, threads, seed, Path.cwd()
    )
    replies = sys.stdout.buffer
    with redirect_stdout(sys.stderr):  # Whatever a bot of the user's prints is no reply.
        _check_bot(bot)
        answerer.serve(sys.stdin.buffer, replies)


def _check_bot(spec: str) -> None:
    """Any line may be of any game, so a bot is refused only if it plays none."""
    faults: list[Fault] = []
    for game in GAMES:
        try:
            make_bot(spec, game)
        except InvalidInput as error:
            faults.extend(error.faults)
        else:
            return
    raise InvalidInput(dict.fromkeys(faults))
