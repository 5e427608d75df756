"""What is asked of each game's clerk. A clerk is a module."""

from typing import Any, Protocol

from ttrai.following import board, pile
from ttrai.following.interview import Interview
from ttrai.game import Json


class Clerk(Protocol):
    """Records and positions are the game's own classes. Each `write_` gives a whole record, unchecked."""

    def write_deal(self, data: Json, seat: int, interview: Interview) -> Json:
        """The record with the seat's deal, in place of any that it has."""

    def write_move(self, record: Any, seat: int, move: Any, interview: Interview) -> Json:
        """The record with the mover's move, and what the seat saw it turn up."""

    def write_ending(self, record: Any, interview: Interview) -> Json:
        """The record with whatever is shown only at the end."""

    def possible_moves(self, position: Any) -> list[Json]:
        """The seat's legal moves or, on a rival's turn, all that the rival could be seen to do."""

    def check_wish(self, position: Any, seat: int, wish: Json) -> None:
        """Raise `IllegalMove` unless some move of this seat's fits the wish, a move with parts left out."""

    def omissions(self, position: Any) -> list[str]:
        """What is so unlikely in a position that it has probably not been filled in."""

    def position_standing(self, data: Any) -> Json: ...

    def record_standing(self, record: Any) -> Json: ...


CLERKS: dict[str, Clerk] = {"board": board, "pile": pile}
