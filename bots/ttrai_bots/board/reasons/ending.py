"""Saying that the game is about to end."""

from ttrai.board.position import BoardPosition
from ttrai_bots.board.planning.pace import near_end, turns_to_plan_for
from ttrai_bots.board.reasons.words import counted


def end_warning(position: BoardPosition) -> str:
    """A sentence if the final round has begun or a rival can soon begin it, and otherwise nothing."""
    if position.turns_left is not None:
        if not turns_to_plan_for(position):
            return "You have no turn left."
        return "This is your last turn." if position.to_move == position.seat else "You have one turn left."
    end = near_end(position)
    if end is None:
        return ""
    rival = position.players[end.seat]
    when = "next turn" if end.rival_turns == 1 else f"in {end.rival_turns} turns"
    turns = counted(end.own_turns, "turn") + ", this one included" * (position.to_move == position.seat)
    return (
        f"With {counted(rival.trains, 'train')} left, {rival.name} can end the game {when}, "
        f"so you may have only {turns}."
    )
