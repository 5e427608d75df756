"""The moves and lines that advice looks at, beyond those that the bot would race to choose its own."""

import itertools
from collections.abc import Collection, Sequence

from ttrai.board.moves import BoardMove, BuildStation, Claim, DrawCard, PayTunnel
from ttrai.board.position import BoardPosition
from ttrai.cards import Color
from ttrai_bots.board.engine.actions import color_of, locomotives_of
from ttrai_bots.board.engine.views import encode_move
from ttrai_bots.board.planning.forest import QUICK_WORK
from ttrai_bots.board.planning.threats import rivals_for, threat_to
from ttrai_bots.board.reasons.cards import routes_short_of
from ttrai_bots.board.reasons.situation import Situation
from ttrai_bots.board.search.candidates import FEWEST_SHOWN
from ttrai_bots.board.search.playouts import Line
from ttrai_bots.board.search.root import Root
from ttrai_bots.compiled.kernel import uncompiled

MOST_PAIRED = 4
"""So many of the named moves are also tried one after another."""


def purpose(move: BoardMove) -> object:
    """What tells moves apart for a player. All ways to pay for one route, or one station, share it."""
    match move:
        case Claim(route):
            return route.a, route.b
        case BuildStation(city):
            return city
        case PayTunnel():
            return PayTunnel
    return move


def overlooked(root: Root, listed: Collection[int]) -> list[int]:
    """A move for each purpose that none of these serves, with the fewest locomotives and smallest set."""
    hand, served = root.position.hand, {purpose(root.move(code)) for code in listed}
    thriftiest: dict[object, int] = {}
    for code in sorted(
        root.legal_codes(),
        key=lambda code: (uncompiled(locomotives_of)(code), hand[uncompiled(color_of)(code)]),
    ):
        thriftiest.setdefault(purpose(root.move(code)), code)
    return [code for aim, code in thriftiest.items() if aim not in served]


def postponed_claims(position: BoardPosition, named: Sequence[BoardMove], favourite: int) -> list[Line]:
    """Named moves, each followed by another that is a claim: by the first, or by one of the first few.

    The network may overlook a good claim on the next turn too. Left to it, a move that only puts
    the claim off would seem to lose it.
    """
    pairs = [*itertools.product(named[1:], named[:1]), *itertools.permutations(named[:MOST_PAIRED], 2)]
    lines = [
        Line(encode_move(position, move), encode_move(position, claim))
        for move, claim in pairs
        if isinstance(claim, Claim) and purpose(move) != purpose(claim)
    ]
    return [line for line in lines if line.next_claim != favourite]


def is_needed_card(position: BoardPosition, move: BoardMove) -> bool:
    """Whether it takes a face-up card that the seat's plan is short of."""
    if not isinstance(move, DrawCard) or move.color in (None, Color.LOCOMOTIVE):
        return False
    return bool(routes_short_of(Situation.of(position), move.color))


def needed_cards_first(position: BoardPosition, named: Sequence[BoardMove]) -> list[Line]:
    """Each needed card among the named moves, followed by each other card.

    The same two cards are never worth more for leaving the needed one until second. Without these lines
    the network's poorer choice of a second card could make it seem so.
    """
    cards = [move for move in named if isinstance(move, DrawCard) and not position.cards_drawn]
    return [
        Line(encode_move(position, card), second_card=encode_move(position, other))
        for card, other in itertools.permutations(cards[:MOST_PAIRED], 2)
        if is_needed_card(position, card) and not is_needed_card(position, other)
    ]


def most_urgent_claim(position: BoardPosition, ranked: Sequence[BoardMove]) -> BoardMove | None:
    """Of these moves, the first that claims the route which the plan could least afford to lose, if any."""
    plan, costs = Situation.of(position).plan, {}
    for route in plan.routes:
        claim = next((move for move in ranked if purpose(move) == (route.a, route.b)), None)
        if claim and rivals_for(position, route):
            threat = threat_to(position, plan, route, plan.trains, QUICK_WORK)
            costs[claim] = threat.points_lost, threat.detour_trains
    return max((claim for claim, cost in costs.items() if cost > (0, 0)), key=costs.__getitem__, default=None)


def pick_rows(root: Root, ranked: Sequence[BoardMove], count: int) -> list[BoardMove]:
    """So many of these moves, each for a purpose of its own, to show a player.

    Cards differ little, so they fill no more than a part of the list while other moves remain. A rival
    in a playout seldom blocks on purpose, so the most urgent claim has a place whatever its rank. So has the
    claim that looks best without a search, since a player will want to know what is wrong with it.
    """
    position, liked = root.position, map(root.move, root.allowed_choices)
    tempting = [purpose(move) for move in liked if isinstance(move, Claim)][:1]
    cards = [move for move in ranked if isinstance(move, DrawCard)]
    needed = [card for card in cards if is_needed_card(position, card)][:1]
    spare_cards = list(dict.fromkeys(cards[:1] + needed + cards))[max(FEWEST_SHOWN, count // 2) :]
    assured = [ranked[0], *needed, *filter(None, [most_urgent_claim(position, ranked)])]
    shown = sorted(
        ranked, key=lambda move: (move not in assured, purpose(move) not in tempting, move in spare_cards)
    )[:count]
    return [move for move in ranked if move in shown]
