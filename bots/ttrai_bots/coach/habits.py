"""What kind of slip it is to play one move where another was better."""

from enum import StrEnum
from typing import NamedTuple

from ttrai.board.longest_path import networks
from ttrai.board.moves import BuildStation, Claim, DeclineTunnel, DrawCard, DrawTickets, Keep, PayTunnel
from ttrai.board.position import BoardPosition
from ttrai.cards import Color
from ttrai.game import Move
from ttrai_bots.board.planning.threats import rivals_for
from ttrai_bots.board.planning.ticket_plan import ticket_plan
from ttrai_bots.judging.repeats import idea

LAST_TRAINS = 8
"""The last turns begin when a player is down to so many trains: one long route from the final round."""
LONGEST_SPOILER = 3
"""A longer route is worth claiming for its points, whoever it stands in the way of."""


class Topic(StrEnum):
    OPENING_TICKETS = "opening_tickets"
    TICKET_DRAWS = "ticket_draws"
    CARDS = "cards"
    CLAIMS = "claims"
    BLOCKS_MISSED = "blocks_missed"
    LAST_TURNS = "last_turns"


class Habit(StrEnum):
    """Notebooks store these values."""

    TOO_MANY_TICKETS = "too_many_tickets"
    TOO_FEW_TICKETS = "too_few_tickets"
    WRONG_TICKETS = "wrong_tickets"
    RASH_TICKET_DRAW = "rash_ticket_draw"
    MISSED_TICKET_DRAW = "missed_ticket_draw"
    FACE_UP_LOCOMOTIVE = "face_up_locomotive"
    POOR_CARD = "poor_card"
    MISSED_CARD = "missed_card"
    EARLY_CLAIM = "early_claim"
    LATE_CLAIM = "late_claim"
    WRONG_ROUTE = "wrong_route"
    WRONG_PAYMENT = "wrong_payment"
    MISSED_BLOCK = "missed_block"
    TUNNEL = "tunnel"
    STATION = "station"
    ENDGAME = "endgame"


HABIT_WORDS = {
    Habit.TOO_MANY_TICKETS: "Keeping too many tickets",
    Habit.TOO_FEW_TICKETS: "Keeping too few tickets",
    Habit.WRONG_TICKETS: "Keeping the wrong tickets",
    Habit.RASH_TICKET_DRAW: "Drawing tickets when it does not pay",
    Habit.MISSED_TICKET_DRAW: "Not drawing tickets when it pays",
    Habit.FACE_UP_LOCOMOTIVE: "Spending a turn on a face-up locomotive",
    Habit.POOR_CARD: "Taking a face-up card when another draw is better",
    Habit.MISSED_CARD: "Drawing blind past a useful face-up card",
    Habit.EARLY_CLAIM: "Claiming when it is better to draw cards",
    Habit.LATE_CLAIM: "Drawing cards when it is time to claim",
    Habit.WRONG_ROUTE: "Claiming one route when another matters more",
    Habit.WRONG_PAYMENT: "Paying with the wrong cards",
    Habit.MISSED_BLOCK: "Missing the chance to block",
    Habit.TUNNEL: "Misjudging whether to pay for a tunnel",
    Habit.STATION: "Misjudging when and where to build a station",
    Habit.ENDGAME: "Misjudging what to claim, and when, in the last turns",
}
_CHOICE_OF_CLAIM = (Habit.EARLY_CLAIM, Habit.LATE_CLAIM, Habit.WRONG_ROUTE)
"""In the last turns these are one skill: counting the turns and the points that are left."""


class Slip(NamedTuple):
    topic: Topic
    habit: Habit


def is_block(position: BoardPosition, move: Move) -> bool:
    """Whether it claims a route that the seat's tickets can do without, where a rival is building."""
    if not isinstance(move, Claim):
        return False
    route, in_the_way = move.route, False
    for seat in rivals_for(position, route):
        lines = networks(position.players[seat].routes)
        reached = {lines[city] for city in (route.a, route.b) if city in lines}
        in_the_way |= len(reached) > (route.length > LONGEST_SPOILER)
    return in_the_way and all(
        route.index not in (one.index, one.twin) for one in ticket_plan(position).routes
    )


def _about_keeping(played: Keep, better: Keep) -> Habit:
    extra = len(played.tickets) - len(better.tickets)
    return Habit.TOO_MANY_TICKETS if extra > 0 else Habit.TOO_FEW_TICKETS if extra else Habit.WRONG_TICKETS


def _about_cards(played: DrawCard) -> Habit:
    if played.color is None:
        return Habit.MISSED_CARD
    return Habit.FACE_UP_LOCOMOTIVE if played.color == Color.LOCOMOTIVE else Habit.POOR_CARD


def _kind_of_slip(position: BoardPosition, played: Move, better: Move) -> Slip:
    both_pay = isinstance(played, PayTunnel) and isinstance(better, PayTunnel)
    match played, better:
        case Keep(), Keep():
            topic = Topic.OPENING_TICKETS if position.opening else Topic.TICKET_DRAWS
            return Slip(topic, _about_keeping(played, better))
        case DrawTickets(), _:
            return Slip(Topic.TICKET_DRAWS, Habit.RASH_TICKET_DRAW)
        case _, DrawTickets():
            return Slip(Topic.TICKET_DRAWS, Habit.MISSED_TICKET_DRAW)
        case DrawCard(), DrawCard():
            return Slip(Topic.CARDS, _about_cards(played))
        case _ if both_pay or idea(played) == idea(better):
            return Slip(Topic.CLAIMS, Habit.WRONG_PAYMENT)
        case PayTunnel() | DeclineTunnel(), _:
            return Slip(Topic.CLAIMS, Habit.TUNNEL)
        case (BuildStation(), _) | (_, BuildStation()):
            return Slip(Topic.CLAIMS, Habit.STATION)
        case _ if is_block(position, better):
            return Slip(Topic.BLOCKS_MISSED, Habit.MISSED_BLOCK)
        case Claim(), Claim():
            return Slip(Topic.CLAIMS, Habit.WRONG_ROUTE)
    return Slip(Topic.CLAIMS, Habit.EARLY_CLAIM if isinstance(played, Claim) else Habit.LATE_CLAIM)


def classify(position: BoardPosition, played: Move, better: Move) -> Slip:
    """Where the loss is counted, and the habit that it would be if it recurred."""
    slip = _kind_of_slip(position, played, better)
    ending = position.turns_left is not None or min(one.trains for one in position.players) <= LAST_TRAINS
    if position.opening or not ending:
        return slip
    return Slip(Topic.LAST_TURNS, Habit.ENDGAME if slip.habit in _CHOICE_OF_CLAIM else slip.habit)
