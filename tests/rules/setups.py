"""Every kind of game that the shared suites run on."""

from typing import NamedTuple

import ttrai
from tests.pile import hidden as pile_hidden
from tests.rules import hidden as board_hidden
from tests.rules.staging import NAMES
from ttrai.board.maps import BUILTIN_MAPS


class Setup(NamedTuple):
    game: str
    players: int
    options: dict

    def __str__(self):
        return "-".join(map(str, (self.game, self.players, *self.options.values())))

    def deal(self, seed):
        return ttrai.deal(NAMES[: self.players], seed, self.game, **self.options)

    @property
    def hidden(self):
        return {"board": board_hidden, "pile": pile_hidden}[self.game]


COUNTS = (2, 3, 4, 5)
RULES = ("standard", "casual")
# The first generated map has tunnels, ferries and stations, and the last is so small that it fills up.
MAPS = (*BUILTIN_MAPS, "generated-0", "generated-7", "generated-3-10")

SETUPS = [
    *(Setup("board", players, {"map": "usa", "rules": rules}) for players in COUNTS for rules in RULES),
    *(Setup("board", players, {"map": "europe", "rules": RULES[players % 2]}) for players in COUNTS),
    *(
        Setup("board", COUNTS[place % 4], {"map": name, "rules": RULES[place % 3 == 0]})
        for place, name in enumerate(MAPS)
        if name not in ("usa", "europe")
    ),
    *(Setup("pile", players, {"rounds": 2}) for players in COUNTS),
]
