"""The `ttrai` command. A command's module is imported only when it is run, so help comes at once."""

import atexit
import gc
import io
import pkgutil
import sys
from typing import Any, cast

import click

from ttrai.errors import InvalidInput

BAD_INPUT = 2

# Each command's module, which holds a click command called `command`, and its line in the help.
_COMMANDS = {
    "suggest": ("suggest", "Ask a bot for the best moves in a position."),
    "advise": ("advise", "Compare moves by their chance of winning."),
    "plan": ("plan", "Find the routes that finish your tickets."),
    "tickets": ("tickets", "Weigh which tickets to keep, or whether to draw more."),
    "rivals": ("rivals", "Read what the other players are building."),
    "review": ("review", "Grade each decision of a game, or follow your progress over many."),
    "practice": ("practice", "Solve puzzles made from your own mistakes."),
    "import": ("import_log", "Make a record from a Board Game Arena log."),
    "moves": ("moves", "List every legal move in a position."),
    "score": ("score", "Score a position or a record."),
    "route": ("route", "Find the shortest way between two cities."),
    "race": ("race", "Race a friend or a bot between two cities."),
    "draw": ("draw", "Draw a position as an SVG board."),
    "map": ("map", "Check a map of your own."),
    "guide": ("guide", "Measure what tickets, routes and seats are worth on a map."),
    "tournament": ("tournament", "Play bots against each other, and rate them."),
    "self-play": ("self_play", "Write a bot's games against itself as training data."),
    "train": ("train", "Tune the weights for a map of your own."),
    "serve": ("serve", "Run the gRPC service and the web page."),
    "prepare": ("prepare", "Compile the bots ahead of time."),
    "store": ("store", "Count and prune a server's hosted games."),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _COMMANDS:
            return cast(click.Command, pkgutil.resolve_name(f"{__name__}.{_COMMANDS[cmd_name][0]}:command"))
        if ctx.resilient_parsing or cmd_name.startswith("-"):
            return None
        from ttrai.names import unknown

        raise click.UsageError(unknown("command", cmd_name, _COMMANDS), ctx)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in _COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InvalidInput as error:
            for fault in error.faults:
                click.echo(f"error: {fault}", err=True)
            ctx.exit(BAD_INPUT)


@click.group(
    "ttrai", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True}
)
@click.version_option(package_name="ttrai")
def main() -> None:
    """An AI opponent and strategy analysis for Ticket to Ride.

    Positions and records are JSON or YAML files, and - is standard input.
    """
    # Python's last sweep for garbage frees nothing that matters, and is a tenth of a short command.
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A player's name must not crash a terminal that cannot show it.
        sys.stdout.reconfigure(errors="backslashreplace")
