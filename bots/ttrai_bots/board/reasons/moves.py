"""The reason for any move."""

from collections.abc import Iterable
from functools import partial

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
from ttrai.bot import Suggestion
from ttrai.cards import Color
from ttrai_bots.board.reasons import building, cards, tickets
from ttrai_bots.board.reasons.situation import Situation


def _sentences(situation: Situation, move: BoardMove) -> Iterable[str]:
    tunnel = situation.position.tunnel
    match move:
        case DrawCard() if situation.last_turn:
            return ["Cards score nothing, so this leaves the score as it is."]
        case DrawCard(Color.LOCOMOTIVE):
            return cards.about_locomotive(situation)
        case DrawCard(color):
            return cards.about_blind_card(situation) if color is None else cards.about_color(situation, color)
        case Claim(route, pay):
            return [*building.about_claim(situation, route), *building.about_stand_ins(route, pay)]
        case PayTunnel() if tunnel:
            return building.about_paying(situation, tunnel)
        case DeclineTunnel() if tunnel:
            return building.about_declining(situation, tunnel)
        case BuildStation(city):
            return building.about_station(situation, city)
        case DrawTickets():
            return tickets.about_drawing_tickets(situation)
        case Keep(kept):
            return tickets.about_keeping(situation, kept)
    return ["No other move is legal."]


def explain(position: BoardPosition, move: BoardMove) -> str:
    """What a legal move does for the seat's tickets and score, and whether the game is about to end."""
    situation = Situation.of(position)
    return " ".join([*_sentences(situation, move), situation.warning]).rstrip()


def explained(position: BoardPosition, move: BoardMove) -> Suggestion:
    """The move as a suggestion, whose reason costs nothing until it is read."""
    return Suggestion(move, partial(explain, position, move))
