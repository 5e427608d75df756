"""How a server is set up. Each field is a flag of `ttrai serve` and a TTRAI_ environment variable."""

import os
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
DEFAULT_PORT = 50051


class CannotServe(Exception):
    """Why the server cannot start, in words for whoever runs it."""


@dataclass(frozen=True)
class Limits:
    """What one server will take on. Past any of these it refuses at once."""

    max_request_bytes: int = 2_000_000
    max_time_ms: int = 10_000
    max_playouts: int = 100_000
    max_searches: int = max(4, 2 * CORES)
    max_search_seconds: int = 300
    max_calls: int = 128
    max_watchers: int = 1_000
    max_games: int = 10_000
    max_new_games: int = 1_000
    max_stall_seconds: int = 20


@dataclass(frozen=True)
class ServerSettings:
    host: str = "127.0.0.1"
    port: int = DEFAULT_PORT
    http_port: int | None = None
    database: str | None = field(default=None, repr=False)
    """A URL, or the path of a SQLite file. None is a file in the user's data folder."""
    keep_days: float | None = None
    api_keys: tuple[str, ...] = field(default=(), repr=False)
    allow_open: bool = False
    tls_cert: Path | None = None
    tls_key: Path | None = None
    cors_origins: tuple[str, ...] = ()
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    prepare: tuple[str, ...] | None = None
    """The bots to make ready before health says SERVING. None is all of them."""
    limits: Limits = Limits()
