"""What a seat of the pile game observes. `list_fields` and `write_observation` keep to one order."""

from ttrai.pile.moves import Pile
from ttrai.pile.rules import CARD_COUNT, COPIES
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array
from ttrai_bots.env.encoding import Field, fill_with_zeros, mark, places_after, put, put_all, seat_after
from ttrai_bots.pile.engine import COLORS, Round


def list_fields(players: int, rounds: int) -> list[Field]:
    return [
        Field("hand", (COLORS,), COPIES),
        Field("unseen", (COLORS,), COPIES),
        Field("piles", (len(Pile),), COPIES),
        Field("deck_size", (), CARD_COUNT),
        Field("rounds_left", (), rounds),
        Field("hand_sizes", (players,), CARD_COUNT),
        Field("totals", (players,), COPIES * rounds),
        Field("to_move", (players,), 1),
        Field("round_starter", (players,), 1),
    ]


@kernel
def write_observation(round: Round, seat: int, observation: Array) -> None:
    players = round.players
    fill_with_zeros(observation)
    at = put_all(observation, 0, round.hands[seat])
    for color in range(COLORS):
        at = put(observation, at, round.unshown[color] - round.hands[seat, color])
    at = put_all(observation, at, round.piles)
    at = put(observation, at, round.deck_size)
    at = put(observation, at, round.rounds_left)
    for place in range(players):
        at = put(observation, at, round.hand_sizes[seat_after(seat, place, players)])
    for place in range(players):
        at = put(observation, at, round.totals[seat_after(seat, place, players)])
    if round.rounds_left > 0:
        at = mark(observation, at, places_after(seat, round.mover, players), players)
        mark(observation, at, places_after(seat, round.starter, players), players)
