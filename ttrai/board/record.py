"""A record: the deal, the moves and what chance turned up. Any card or ticket in it may be unknown."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from ttrai.board import writing
from ttrai.board.hindsight import decisions, known_position
from ttrai.board.maps import map_to_json
from ttrai.board.position import BoardPosition
from ttrai.board.referee import BoardGame, Deal
from ttrai.board.replay import Replay, Transcript
from ttrai.board.scoring import BoardScore, score_players
from ttrai.cards import cards_to_json
from ttrai.errors import Fault, InvalidInput
from ttrai.game import Decision, Json

VERSION = 2
"""The latest, which added `start` and annotations. A record with neither is still written as version 1."""


@dataclass(frozen=True)
class BoardRecord(Transcript):
    """Get one from `read_record` or `Game.record`."""

    game: ClassVar[str] = "board"

    def decisions(self, seed: int = 0) -> Iterator[Decision]:
        return decisions(self, seed)

    def position(self, seat: int, moves: int | None = None) -> BoardPosition:
        return known_position(self, seat, self._count(moves))

    def table(self, moves: int | None = None) -> Json:
        return Replay.after(self, self._count(moves)).table()

    def score(self) -> BoardScore:
        game = Replay.after(self, len(self.history))
        tickets = [
            (*game.holdings[seat].tickets, *game.unplaced_tickets(seat)) for seat in range(len(self.names))
        ]
        if faults := [
            Fault(
                "final_tickets", f"the score needs all of {player.name}'s tickets, and {lacking} are unknown"
            )
            for player, known in zip(game.players, tickets, strict=True)
            if (lacking := player.ticket_count - player.offer_size - len(known))
        ]:
            raise InvalidInput(faults)
        return score_players(self.map, game.players, tickets)

    def to_json(self) -> Json:
        history = writing.history_to_json(self.history, self.names)
        for place, annotation in self.annotations.items():
            history[place] |= annotation.to_json()
        data = {
            "version": 1 if isinstance(self.start, Deal) and not self.annotations else VERSION,
            "game": self.game,
            "map": map_to_json(self.map),
            "rules": writing.rules_to_json(self.rules, self.map),
            "players": list(self.names),
            **self._start_to_json(),
            "history": history,
        }
        if any(self.final_tickets):
            data["final_tickets"] = [writing.tickets_to_json(tickets) for tickets in self.final_tickets]
        return data

    def _start_to_json(self) -> Json:
        if isinstance(self.start, BoardPosition):
            position = self.start.to_json()
            return {"start": {key: position[key] for key in position if key not in ("game", "map", "rules")}}
        deal = self.start
        data: Json = {
            "hands": [cards_to_json(hand) for hand in deal.hands],
            "tickets": [writing.tickets_to_json(tickets) for tickets in deal.tickets],
        }
        if deal.face_up is not None:
            data["face_up"] = writing.row_to_json(deal.face_up)
        if deal.resets:
            data["resets"] = deal.resets
        if deal.dealt:
            data["dealt"] = writing.row_to_json(deal.dealt)
        return {"deal": data}

    def _count(self, moves: int | None) -> int:
        if moves is not None and not 0 <= moves <= len(self.history):
            raise InvalidInput(
                f"the record has {len(self.history)} moves, so there is no move {moves}", "moves"
            )
        return len(self.history) if moves is None else moves


class RecordedGame(BoardGame):
    """A game that was dealt, and so can be written down."""

    def record(self) -> BoardRecord:
        assert self.start is not None
        seen = [holding.history for holding in self.holdings]
        history = tuple(seen[event.seat][place] for place, event in enumerate(seen[0]))
        return BoardRecord(self.map, self.rules, self.names, self.start, history)
