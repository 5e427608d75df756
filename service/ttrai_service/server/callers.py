"""Who is calling: which key they hold, which address they come from, and what a game's token admits."""

import hashlib
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import unquote

from ttrai_service.methods import Method
from ttrai_service.settings import ServerSettings

# Enough to show a game, think about it and review it. None starts a game or takes a bot's time for another.
_ABOUT_A_GAME = frozenset(
    {"ListBots", "ListGames", "ListMaps", "GetMap", "DrawPosition", "FindRoute"}
    | {"ListLegalMoves", "CheckPosition", "ExplainMove", "Score", "GetStanding", "ReplayRecord"}
    | {"Advise", "WeighTickets", "Plan", "ReadRivals", "Review"}
)
_IPV6_HOUSEHOLD_BITS = 64
_PEERS_REMEMBERED = 256


class Callers:
    def __init__(self, settings: ServerSettings) -> None:
        self._keys = {_digest(key) for key in settings.api_keys}
        self._proxies = settings.trusted_proxies
        # A connection gives the same peer with every call, and reading addresses is slow.
        self.address = lru_cache(_PEERS_REMEMBERED)(self._address)

    def key(self, authorization: str) -> str | None:
        """Something that stands for the caller's API key. None if a key is needed and this is not one."""
        if not self._keys:
            return ""
        # Looking up a digest takes a time that says nothing about the key itself.
        digest = _digest(_credential(authorization))
        return digest if digest in self._keys else None

    def identity(self, key: str | None, peer: str, forwarded_for: str) -> str:
        """What limits are shared by: the key, or else the address."""
        return (key or _digest(household(self.address(peer, forwarded_for))))[:32]

    def _address(self, peer: str, forwarded_for: str) -> str:
        """The nearest in the chain that is not a trusted proxy. Whatever lies beyond it could be made up."""
        chain = [hop for hop in forwarded_for.split(",") if hop.strip()]
        while chain and (address := _parse(peer)) and any(address in one for one in self._proxies):
            if _parse(hop := chain.pop()) is None:
                break
            peer = hop
        return str(_parse(peer) or peer)


@lru_cache(_PEERS_REMEMBERED)
def household(host: str) -> str:
    """One subscriber has a whole range of IPv6 addresses."""
    address = _parse(host)
    if isinstance(address, IPv6Address):
        return str(ip_network((int(address), _IPV6_HOUSEHOLD_BITS), strict=False))
    return str(address or host)


def game_pass(authorization: str, method: Method) -> tuple[str, str] | None:
    """The game and token of `Bearer GAME_ID.TOKEN`, if this is a call that they could admit."""
    game_id, _, token = _credential(authorization).partition(".")
    admitted = method.name in _ABOUT_A_GAME or takes_token(method)
    return (game_id, token) if token and admitted else None


def takes_token(method: Method) -> bool:
    return "token" in method.request.DESCRIPTOR.fields_by_name


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    """An address, with or without a port, or as gRPC writes it."""
    text = unquote(text.strip()).removeprefix("ipv4:").removeprefix("ipv6:")
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _credential(authorization: str) -> str:
    scheme, _, credential = authorization.partition(" ")
    return credential.strip() if scheme.lower() == "bearer" else ""


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
