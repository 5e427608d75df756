"""Every kind of game that the shared suites run on."""

from typing import NamedTuple

import ttrai
from tests.pile import hidden as pile_hidden
from tests.rules import hidden as board_hidden
from tests.rules.staging import NAMES
from ttrai.board.maps import BUILTIN_MAPS
from ttrai.cards import CARD_COLORS


class Setup(NamedTuple):
    game: str
    players: int
    options: dict

    def __str__(self):
        options = self.options | ({"map": self.map_name} if self.map_name else {})
        return "-".join(map(str, (self.game, self.players, *options.values())))

    @property
    def map_name(self):
        board = self.options.get("map")
        return board["name"] if isinstance(board, dict) else board

    def deal(self, seed):
        return ttrai.deal((*NAMES, "Fay")[: self.players], seed, self.game, **self.options)

    @property
    def hidden(self):
        return {"board": board_hidden, "pile": pile_hidden}[self.game]


COUNTS = (2, 3, 4, 5)
RULES = ("standard", "casual")
# The first generated map has tunnels, ferries and stations, and the last is so small that it fills up.
MAPS = (*BUILTIN_MAPS, "generated-0", "generated-7", "generated-3-10")
SMALL_TABLES = ("nordic", "switzerland")
SIX_SEATS = {"name": "six-seats", "base": "usa", "max_players": 6}
ENDLESS = {"name": "endless", "base": "europe", "deck": "endless", "trains": 20}
SMALL_DECK = {
    "name": "small-deck",
    "base": "usa",
    "trains": 20,
    "deck": {str(card): 4 + card % 2 for card in CARD_COLORS},
}

SETUPS = [
    *(Setup("board", players, {"map": "usa", "rules": rules}) for players in COUNTS for rules in RULES),
    *(Setup("board", players, {"map": "europe", "rules": RULES[players % 2]}) for players in COUNTS),
    *(
        Setup("board", COUNTS[place % 4], {"map": name, "rules": RULES[place % 3 == 0]})
        for place, name in enumerate(name for name in MAPS if name not in SMALL_TABLES)
        if name not in ("usa", "europe")
    ),
    *(Setup("board", players, {"map": name}) for name in SMALL_TABLES for players in (2, 3)),
    Setup("board", 6, {"map": SIX_SEATS}),
    Setup("board", 3, {"map": ENDLESS}),
    Setup("board", 2, {"map": SMALL_DECK}),
    *(Setup("pile", players, {"rounds": 2}) for players in COUNTS),
]
