"""`ttrai store`."""

import json
import time
from contextlib import closing, suppress

import click

from ttrai_service.cli.common import json_option
from ttrai_service.cli.serve import database_option
from ttrai_service.settings import CannotServe

_DAYS = click.FloatRange(0)


@click.command()
@database_option
@click.option("--delete-finished", type=_DAYS, metavar="DAYS", help="Delete games that ended so long ago.")
@click.option(
    "--delete-idle", type=_DAYS, metavar="DAYS", help="Delete games, finished or not, left unchanged so long."
)
@json_option
def command(
    database: str | None, delete_finished: float | None, delete_idle: float | None, as_json: bool
) -> None:
    """Count the hosted games in a server's database, and delete old ones. The server may be running."""
    from ttrai_service.refusals import Refusal

    try:
        counts = _tidy(database, delete_finished, delete_idle)
    except (CannotServe, Refusal) as error:
        click.echo(f"error: {error}", err=True)
        raise SystemExit(2) from None
    lines = (f"{state.replace('_', ' ').capitalize() + ':':10}{count:,}" for state, count in counts.items())
    click.echo(json.dumps(counts) if as_json else "\n".join(lines))


def _tidy(database: str | None, finished_days: float | None, idle_days: float | None) -> dict[str, int]:
    from ttrai_service.hosting.database import open_database
    from ttrai_service.hosting.host import Host
    from ttrai_service.hosting.store import SECONDS_A_DAY, Store
    from ttrai_service.refusals import Refusal

    with closing(Store(open_database(database, create=False))) as store:
        host, now, deleted = Host(store, 0, lambda *_: None), time.time(), 0
        for game_id in store.unsettled_games():
            with suppress(Refusal):  # A server has deleted it meanwhile.
                host.settle(game_id)
        for days, finished_only in ((finished_days, True), (idle_days, False)):
            while days is not None and (
                some := store.delete_some(now - days * SECONDS_A_DAY, finished_only=finished_only)
            ):
                deleted += some
        return store.census()._asdict() | {"deleted": deleted}
