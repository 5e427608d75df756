"""What every analysis of the board asks of its input."""

from ttrai.board.position import BoardPosition
from ttrai.errors import InvalidInput
from ttrai.game import Position


def board_position(position: Position, analysis: str) -> BoardPosition:
    if not isinstance(position, BoardPosition):
        raise InvalidInput(f"{analysis} is for the board game, and this is the {position.game} game", "game")
    return position
