"""Numbers that tell one board, route or ticket from any other, whatever its cities are called.

What is learned about a board is stored under them, so it also serves a frontend's own copy of the map,
with its own spellings. Weights files hold these keys: the way that they are made must never change.
"""

import hashlib
from collections.abc import Iterable

from ttrai.board.map import Map

ROUNDS = 6


def _key(*facts: object) -> int:
    return int.from_bytes(hashlib.blake2b(repr(facts).encode(), digest_size=7).digest(), "big")


class Keys:
    """Cities are labelled by the lengths of the routes around them (Weisfeiler and Leman, 1968)."""

    def __init__(self, game_map: Map) -> None:
        links: dict[str, list[tuple[int, str]]] = {city.name: [] for city in game_map.cities}
        for route in game_map.routes:
            links[route.a].append((route.length, route.b))
            links[route.b].append((route.length, route.a))
        labels = dict.fromkeys(links, 0)
        for _ in range(ROUNDS):
            labels = {
                city: _key(sorted((length, labels[other]) for length, other in own))
                for city, own in links.items()
            }
        self._labels, self.board = labels, _key(sorted(labels.values()))

    def of(self, kind: str, cities: Iterable[str]) -> int:
        """The key of a route or a ticket. The two tracks of a double share one."""
        return _key(self.board, kind, sorted(self._labels[city] for city in cities))
