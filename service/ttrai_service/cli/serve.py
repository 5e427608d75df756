"""`ttrai serve`."""

import dataclasses
import re
from collections.abc import Callable
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import click

from ttrai_service.settings import CannotServe, Limits, ServerSettings

F = TypeVar("F", bound=Callable[..., Any])

_PORT = click.IntRange(0, 65535)
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_SHORTEST_KEY = 16
_BOT_NAME = re.compile(r"[a-z0-9_-]{1,20}")


def _option(flag: str, *name: str, **details: Any) -> Callable[[F], F]:
    variable = "TTRAI_" + flag.removeprefix("--").replace("-", "_").upper()
    return click.option(flag, *name, envvar=variable, show_envvar=True, show_default=True, **details)


def _limit(flag: str, meaning: str) -> Callable[[F], F]:
    default = getattr(Limits(), flag.removeprefix("--").replace("-", "_"))
    return _option(flag, type=click.IntRange(1, 2**31 - 1), default=default, metavar="N", help=meaning)


def _listed(values: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(word.strip() for value in values for word in value.split(",") if word.strip())


def _keys(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    keys = _listed(values)
    if (values and not keys) or not all(len(key) >= _SHORTEST_KEY and key.isascii() for key in keys):
        raise click.BadParameter(f"a key needs at least {_SHORTEST_KEY} characters, all ASCII")
    return keys


def _origins(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    origins = tuple(origin.rstrip("/").lower() for origin in _listed(values))
    for origin in origins:
        parts = urlsplit(origin)
        if not parts.netloc or origin != f"{parts.scheme}://{parts.netloc}" or "*" in origin:
            raise click.BadParameter(f"{origin!r} is not an origin such as https://example.com:8443")
    return origins


def _networks(
    _: click.Context, __: click.Parameter, values: tuple[str, ...]
) -> tuple[IPv4Network | IPv6Network, ...]:
    try:
        return tuple(ip_network(network, strict=False) for network in _listed(values))
    except ValueError:
        raise click.BadParameter("give an address such as 10.0.0.5, or a range such as 10.0.0.0/8") from None


class _NamedFile(click.types.StringParamType):
    envvar_list_splitter = ","  # Not at spaces, which a path may hold.


def _named_files(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for value in values:
        name, _equals, path = (part.strip() for part in value.partition("="))
        if not path or not _BOT_NAME.fullmatch(name := name.lower()):
            raise click.BadParameter(
                f"write NAME=FILE, not {value!r}; a name is up to 20 letters, digits, - or _"
            )
        if name in files:
            raise click.BadParameter(f"{name} is named twice")
        files[name] = Path(path).expanduser()
    return files


def _bots(_: click.Context, __: click.Parameter, value: str) -> tuple[str, ...] | None:
    return {"all": None, "none": ()}.get(value.lower(), _listed((value.lower(),)))


database_option: Callable[[Callable[..., Any]], Callable[..., Any]] = _option(
    "--database",
    metavar="URL",
    help="Where hosted games are kept: a postgresql:// URL or a SQLite file. By default, your data folder.",
)


@click.command()
@_option("--host", default=ServerSettings.host, metavar="ADDRESS", help="The address to listen on.")
@_option(
    "--port", type=_PORT, default=ServerSettings.port, metavar="P", help="The gRPC port; 0 takes a free one."
)
@_option("--http-port", type=_PORT, metavar="H", help="A port for browsers, the web page and metrics.")
@database_option
@_option(
    "--keep-days",
    type=click.FloatRange(0, min_open=True),
    metavar="DAYS",
    help="Delete games left unchanged for so long. By default they are kept.",
)
@_option("--api-key", "api_keys", multiple=True, callback=_keys, help="A key to require. May be repeated.")
@_option("--allow-open", is_flag=True, help="Serve beyond this machine with no API key.")
@_option("--tls-cert", type=_FILE, help="A PEM certificate chain, for both ports.")
@_option("--tls-key", type=_FILE, help="Its private key.")
@_option(
    "--cors-origin",
    "cors_origins",
    multiple=True,
    callback=_origins,
    help="A site whose pages may call this server. May be repeated.",
)
@_option(
    "--trusted-proxy",
    "trusted_proxies",
    multiple=True,
    callback=_networks,
    metavar="ADDRESS",
    help="A proxy, or a range of them, whose X-Forwarded-For names the caller. May be repeated.",
)
@_option(
    "--weights",
    type=_NamedFile(),
    multiple=True,
    callback=_named_files,
    metavar="NAME=FILE",
    help="Offer a file from `ttrai train` as a bot of this name. May be repeated.",
)
@_option(
    "--prepare",
    default="all",
    callback=_bots,
    metavar="BOTS",
    help="The bots to load before reporting SERVING: all, none or some names. Others load on first use.",
)
@_limit("--max-request-bytes", "The largest request.")
@_limit("--max-time-ms", "The largest time budget.")
@_limit("--max-playouts", "The largest playout budget.")
@_limit("--max-searches", "Threads that may search for callers at once.")
@_limit("--max-search-seconds", "When a search, a review or a bot game is cut off.")
@_limit("--max-calls", "Calls in progress at once.")
@_limit("--max-watchers", "Open WatchGame streams.")
@_limit("--max-games", "Games in play.")
@_limit("--max-new-games", "Games that one caller may create in a minute.")
@_limit("--max-stall-seconds", "When a client that stops sending or reading is dropped.")
def command(**options: Any) -> None:
    """Run the service: gRPC, and on --http-port the same calls for browsers and the web page."""
    from ttrai_service.own_weights import offered_as_bots
    from ttrai_service.server.run import serve

    limits = Limits(**{field.name: options.pop(field.name) for field in dataclasses.fields(Limits)})
    try:
        with offered_as_bots(options.pop("weights")):
            serve(ServerSettings(**options, limits=limits))
    except CannotServe as error:
        click.echo(f"error: {error}", err=True)
        raise SystemExit(2) from None
