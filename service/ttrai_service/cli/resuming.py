"""How a command that keeps its work in a folder ends early."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from ttrai.arena.workers import WorkersLost

_INTERRUPTED = 130


@contextmanager
def resumable() -> Iterator[None]:
    try:
        yield
    except (WorkersLost, OSError) as error:
        raise click.ClickException(f"{error}; the same command resumes") from None
    except KeyboardInterrupt:
        click.echo("Interrupted. The same command resumes.", err=True)
        raise SystemExit(_INTERRUPTED) from None
