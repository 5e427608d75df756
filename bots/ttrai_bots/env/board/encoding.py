"""The board game's positions and moves as numbers."""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ttrai.board.maps import map_to_json
from ttrai.board.maps.loading import MapSource
from ttrai.board.moves import BoardMove, Claim, Keep
from ttrai.board.position import BoardPosition
from ttrai.board.reading.setup import read_options
from ttrai.schema import check_player_count
from ttrai_bots.board.engine.actions import CLAIM, KEEP
from ttrai_bots.board.engine.boards import compile_board
from ttrai_bots.board.engine.state import Game
from ttrai_bots.board.engine.views import new_view, read_view, write_view
from ttrai_bots.compiled.kernel import kernel, uncompiled
from ttrai_bots.compiled.struct import Array
from ttrai_bots.env.board import text
from ttrai_bots.env.board.actions import (
    FIRST_KEEP_ACTION,
    add_spare_cards,
    compile_actions,
    list_meanings,
    move_for,
    name_for,
)
from ttrai_bots.env.board.legal import list_actions
from ttrai_bots.env.board.observation import list_fields, measure, write_observation
from ttrai_bots.env.encoding import Encoding


@kernel
def _observe(
    boards: Array,
    sizes: Array,
    actions: Array,
    by_payment: Array,
    view: Array,
    over: bool,
    games: Array,
    observation: Array,
    legal: Array,
) -> int:
    board, game = boards[0], games[0]
    seat = read_view(board, view, game)
    game.over = over
    write_observation(board, sizes[0], game, seat, observation)
    return list_actions(board, actions, by_payment[0], game, legal) if seat == game.mover and not over else 0


class BoardEncoding(Encoding):
    game, version = "board", "board_v0"
    describe = staticmethod(text.describe)

    def __init__(self, map: MapSource = "usa", players: int = 2, rules: Any = "standard") -> None:
        self.map, self.rules = read_options({"map": map, "rules": rules}, Path.cwd())
        check_player_count(players, self.map.min_players, self.map.max_players)
        self.players, self.options = players, {"map": self.map, "rules": self.rules}
        self._meanings = list(list_meanings(self.map))
        self.action_names = [name_for(self.map, meaning) for meaning in self._meanings]
        sizes = measure(self.map)
        self.fields = list_fields(self.map, players, sizes)
        board = compile_board(self.map, self.map.rules_in_force(self.rules))
        self.tables = board, sizes, *compile_actions(self._meanings)

    def __str__(self) -> str:
        return f"the map {self.map.name} with {self.players} players"

    def draw(self, position: BoardPosition) -> str:
        from ttrai.board.picture import draw_position

        return draw_position(position)

    def _fits(self, position: BoardPosition) -> bool:
        return position.map is self.map or map_to_json(position.map) == self._map_json

    @cached_property
    def _map_json(self) -> Any:
        return map_to_json(self.map)

    def _observe(self, position: BoardPosition, observation: Array, legal: Array) -> int:
        # The numbers are the same under any rules, so a position's own decide what is legal.
        board, view = compile_board(self.map, position.rules), new_view()
        write_view(position, view)
        over = position.to_move is None
        return _observe(board, *self.tables[1:], view, over, Game.many(1), observation, legal)

    def _move(self, position: BoardPosition, action: int) -> BoardMove:
        meaning = self._meanings[action]
        if meaning.kind == KEEP:
            offer = enumerate(position.offered_tickets)
            return Keep(frozenset(ticket for place, ticket in offer if meaning.target >> place & 1))
        pay = list(meaning.pay)
        uncompiled(add_spare_cards)(position.hand, pay, meaning.spare)
        return move_for(position.map, meaning, tuple(pay))

    @cached_property
    def _numbers(self) -> dict[BoardMove, int]:
        """Of the actions that are the same move in any position."""
        return {
            move_for(self.map, meaning, meaning.pay): action
            for action, meaning in enumerate(self._meanings)
            if meaning.kind != KEEP and not meaning.spare
        }

    def _action(self, position: BoardPosition, move: BoardMove) -> int:
        if isinstance(move, Keep):
            offer = enumerate(position.offered_tickets)
            return FIRST_KEEP_ACTION + sum(1 << place for place, ticket in offer if ticket in move.tickets)
        if isinstance(move, Claim) and sum(move.pay) > move.route.length:
            return self._nearest_claim(position, move)
        return self._numbers[move]

    def _nearest_claim(self, position: BoardPosition, claim: Claim) -> int:
        """Spare cards can be mixed in more ways than there are actions."""

        def difference(action: int) -> tuple[int, int]:
            gaps = np.subtract(self._move(position, action).pay, claim.pay)  # type: ignore[union-attr]
            return abs(gaps.sum()), np.abs(gaps).sum()

        legal = np.flatnonzero(self.observe(position)[1]).tolist()
        return min(
            (one for one in legal if self._meanings[one][:2] == (CLAIM, claim.route.index)), key=difference
        )
