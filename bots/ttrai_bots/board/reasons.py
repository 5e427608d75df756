"""Why a compiled bot made a move, in a player's words."""

from enum import Enum, auto

from ttrai.board.moves import (
    BoardMove,
    BuildStation,
    Claim,
    DeclineTunnel,
    DrawCard,
    DrawTickets,
    Keep,
    PayTunnel,
)
from ttrai.board.position import BoardPosition
from ttrai.board.rules import FINAL_ROUND_TRAINS
from ttrai.cards import Color


class Motive(Enum):
    """What a move is mainly for."""

    TICKETS = auto()
    POINTS = auto()


def _explain_claim(position: BoardPosition, claim: Claim, motive: Motive, details: str) -> str:
    route = claim.route
    purpose = " on the way to your tickets" if motive is Motive.TICKETS else ""
    reason = f"{route} scores {route.points}{purpose}{details}"
    trains_left = position.players[position.seat].trains - route.length
    if trains_left <= FINAL_ROUND_TRAINS and position.turns_left is None:
        return f"{reason}, and starts the final round."
    return f"{reason}."


def explain(position: BoardPosition, move: BoardMove, motive: Motive, details: str = "") -> str:
    """One sentence. `details` goes on from its main clause, so it starts with its own punctuation."""
    match move:
        case DrawCard() if position.turns_left is not None:
            return "Cards are worth nothing on the last turn, so this leaves the score as it is."
        case DrawCard(None):
            return f"A blind card may be a locomotive, and shows the rivals nothing{details}."
        case DrawCard(Color.LOCOMOTIVE):
            return f"A locomotive stands in for whichever colour is short{details}."
        case DrawCard(color) if motive is Motive.TICKETS:
            return f"Your tickets' routes need more {color}{details}."
        case DrawCard(color):
            return f"It makes {position.hand[color or 0] + 1} {color}, towards a long route{details}."
        case Claim():
            return _explain_claim(position, move, motive, details)
        case Keep(tickets):
            points = sum(ticket.points for ticket in tickets)
            return f"Keeps {len(tickets)} of {len(position.offered_tickets)}, worth {points} points{details}."
        case DrawTickets():
            return f"New tickets could add points{details}."
        case PayTunnel() if position.tunnel:
            return f"{position.tunnel.route} is worth the extra cards{details}."
        case DeclineTunnel():
            return "Declining keeps all the cards for later."
        case BuildStation(city):
            return f"A station in {city} lends you a rival's route{details}."
    return "No other move is legal."
