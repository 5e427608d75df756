"""Progress on standard error: a bar in a terminal, or else a line now and then."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

_REDRAW_S = 0.1
_LOG_LINE_S = 10


@contextmanager
def progress_bar(what: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to tell how many are done, and of how many. `what` is such as `games played`."""
    console = Console(stderr=True)
    bar = Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console, auto_refresh=False)
    due = 0.0

    def show(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() < due and done < total:
            return
        if not console.is_terminal:
            click.echo(f"{done:,} of {total:,} {what}", err=True)
        elif bar.tasks:
            bar.update(bar.task_ids[0], completed=done, refresh=True)
        else:
            # Only now, so that the bar does not overwrite what the compiler has to say.
            bar.start()
            bar.add_task(what.capitalize(), total=total, completed=done)
        due = time.monotonic() + (_REDRAW_S if console.is_terminal else _LOG_LINE_S)

    try:
        yield show
    finally:
        if bar.tasks:
            bar.stop()
