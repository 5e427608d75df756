"""An action is a move as one integer: its kind, its target and how it is paid."""

from ttrai_bots.compiled.kernel import kernel

# Each kind's target: a colour; nothing; nothing; one bit for each ticket of the offer; a route;
# nothing; nothing; a city; nothing.
TAKE_CARD, DRAW_BLIND, DRAW_TICKETS, KEEP, CLAIM, PAY_TUNNEL, DECLINE_TUNNEL, BUILD_STATION, PASS = range(9)

_TARGET_AT, _COLOR_AT, _LOCOMOTIVES_AT = 4, 16, 20


@kernel
def make_move(kind: int, target: int, color: int, locomotives: int) -> int:
    """A payment is so many locomotives, and the rest of the price in `color`."""
    return kind | target << _TARGET_AT | color << _COLOR_AT | locomotives << _LOCOMOTIVES_AT


@kernel
def kind_of(move: int) -> int:
    return move & ((1 << _TARGET_AT) - 1)


@kernel
def target_of(move: int) -> int:
    return (move & ((1 << _COLOR_AT) - 1)) >> _TARGET_AT


@kernel
def color_of(move: int) -> int:
    return (move & ((1 << _LOCOMOTIVES_AT) - 1)) >> _COLOR_AT


@kernel
def locomotives_of(move: int) -> int:
    return move >> _LOCOMOTIVES_AT
