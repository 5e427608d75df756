"""How a review page shows a position of each game."""

from collections.abc import Iterable, Sequence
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
    picture: Markup | None


def scene(views: Sequence[Position], better: Move, played: Move) -> Scene:
    """A fact on which the samples of a view differ is not passed off as one."""
    first, *others = map(facts_of, views)
    facts = {
        label: fact
        if all(other[label] == fact for other in others)
        else f"not wholly recorded; perhaps {fact}"
        for label, fact in first.items()
        if fact
    }
    view = views[0]
    return Scene(
        facts, Markup(draw_advice(view, better, played)) if isinstance(view, BoardPosition) else None
    )


@singledispatch
def facts_of(position: Position) -> dict[str, str]:
    raise TypeError(f"there is no scene for the {position.game} game")


def _tickets(tickets: Iterable[Ticket]) -> str:
    return ", ".join(f"{ticket} ({ticket.worth})" for ticket in sorted(tickets, key=str))


@facts_of.register
def _board_facts(position: BoardPosition) -> dict[str, str]:
    return {
        "Hand": describe_cards(position.hand),
        "Tickets": _tickets(position.tickets),
        "On offer": _tickets(position.offered_tickets),
        "Face up": ", ".join(map(str, position.face_up)),
        "Players": "; ".join(
            f"{one.name}: {one.trains} trains, {one.hand_size} cards" for one in position.players
        ),
    }


@facts_of.register
def _pile_facts(position: PilePosition) -> dict[str, str]:
    table = position.table
    players = zip(table.names, table.hand_sizes, table.totals, strict=True)
    return {
        "Hand": describe_cards(position.hand),
        "Piles": f"{table.piles[Pile.SAME]} on same, {table.piles[Pile.DIFFERENT]} on different",
        "Deck": f"{table.deck_size} cards",
        "Players": "; ".join(f"{name}: {cards} cards, total {total}" for name, cards, total in players),
        "Rounds left": str(table.rounds_left),
    }
