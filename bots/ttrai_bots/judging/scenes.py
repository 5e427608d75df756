"""How a review page shows a position of each game."""

from collections.abc import Iterable
from functools import singledispatch
from typing import NamedTuple

from markupsafe import Markup

from ttrai.board.map import Ticket
from ttrai.board.position import BoardPosition
from ttrai.cards import describe_cards
from ttrai.game import Move, Position
from ttrai.pile.moves import Pile
from ttrai.pile.position import PilePosition
from ttrai_bots.board.analysis.picture import draw_advice


class Scene(NamedTuple):
    facts: dict[str, str]
    """What the player could see, by label."""
    picture: Markup | None = None


@singledispatch
def scene(position: Position, better: Move, played: Move) -> Scene:
    raise TypeError(f"there is no scene for the {position.game} game")


def _tickets(tickets: Iterable[Ticket]) -> str:
    return ", ".join(f"{ticket} ({ticket.points})" for ticket in tickets)


@scene.register
def _board_scene(position: BoardPosition, better: Move, played: Move) -> Scene:
    facts = {
        "Hand": describe_cards(position.hand),
        "Tickets": _tickets(position.tickets),
        "On offer": _tickets(position.offered_tickets),
        "Face up": ", ".join(map(str, position.face_up)),
        "Players": "; ".join(
            f"{one.name}: {one.trains} trains, {one.hand_size} cards" for one in position.players
        ),
    }
    shown = {label: fact for label, fact in facts.items() if fact}
    return Scene(shown, Markup(draw_advice(position, better, played)))


@scene.register
def _pile_scene(position: PilePosition, better: Move, played: Move) -> Scene:
    table = position.table
    players = zip(table.names, table.hand_sizes, table.totals, strict=True)
    return Scene(
        {
            "Hand": describe_cards(position.hand),
            "Piles": f"{table.piles[Pile.SAME]} on same, {table.piles[Pile.DIFFERENT]} on different",
            "Deck": f"{table.deck_size} cards",
            "Players": "; ".join(f"{name}: {cards} cards, total {total}" for name, cards, total in players),
            "Rounds left": str(table.rounds_left),
        }
    )
