"""The numbers that hold on every map, and the rules that tables differ on."""

from dataclasses import dataclass

from ttrai.cards import PLAIN_COLORS, Cards, Color

FULL_DECK: Cards = (12,) * len(PLAIN_COLORS) + (14,)
OPENING_HAND = 4
ROW_SIZE = 5
RESET_LOCOMOTIVES = 3
MAX_RESETS = 3
MAX_DEALT = ROW_SIZE * (MAX_RESETS + 1)
"""The most cards that one move can deal to the row."""
FINAL_ROUND_TRAINS = 2
PLAYERS_FOR_DOUBLES = 4
TUNNEL_CARDS = 3

UNCLAIMED = 255
"""The owner of a route that nobody holds."""
UNKNOWN = Color.GRAY
"""Stands for a card whose colour a record leaves out, since no real card is gray."""


@dataclass(frozen=True, slots=True)
class Rules:
    """The three rules that a short description of the game leaves out."""

    face_up_locomotive_ends_turn: bool = True
    three_locomotive_reset: bool = True
    doubles_need_four_players: bool = True


STANDARD = Rules()
CASUAL = Rules(False, False, False)
RULE_SETS = {"standard": STANDARD, "casual": CASUAL}
