"""The pile game's positions and moves as numbers."""

from ttrai.pile.kind import PILE
from ttrai.pile.moves import PileMove
from ttrai.pile.position import PilePosition
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array
from ttrai_bots.env.encoding import Encoding
from ttrai_bots.env.pile import pictures
from ttrai_bots.env.pile.actions import MOVES, list_actions, number_actions
from ttrai_bots.env.pile.observation import list_fields, write_observation
from ttrai_bots.pile.engine import Round, load_table

_NUMBERS = {move: action for action, move in enumerate(MOVES)}


@kernel
def _observe(actions: Array, rounds: Array, seat: int, observation: Array, legal: Array) -> int:
    round = rounds[0]
    write_observation(round, seat, observation)
    return list_actions(actions[0], round, legal) if round.mover == seat and not round.over else 0


class PileEncoding(Encoding):
    game, version = "pile", "pile_v0"
    describe, draw = staticmethod(pictures.describe), staticmethod(pictures.draw)

    def __init__(self, players: int = 2, rounds: int | None = None) -> None:
        self.players, self.options = players, PILE.read_options({"rounds": rounds}, players)
        self.fields = list_fields(players, self.options["rounds"])
        self.action_names = [str(move) for move in MOVES]
        self.actions = number_actions()

    def __str__(self) -> str:
        return f"the pile game with {self.players} players and up to {self.options['rounds']} rounds"

    def _fits(self, position: PilePosition) -> bool:
        return bool(position.table.rounds_left <= self.options["rounds"])

    def _observe(self, position: PilePosition, observation: Array, legal: Array) -> int:
        rounds = Round.many(1)
        load_table(rounds, position.table, position.unseen)
        return _observe(self.actions, rounds, position.seat, observation, legal)

    def _move(self, position: PilePosition, action: int) -> PileMove:
        return MOVES[action]

    def _action(self, position: PilePosition, move: PileMove) -> int:
        return _NUMBERS[move]
