"""A seat's view of the pile game, as text and as a picture."""

from ttrai.board.picture.palette import INK, PAPER, PLAN, ROUTE_FILLS
from ttrai.board.picture.svg import element, plain
from ttrai.cards import Color, describe_cards
from ttrai.pile.moves import Pile
from ttrai.pile.position import PilePosition
from ttrai.pile.rules import loose_cards

_WIDTH, _MARGIN = 720, 20
_CARD_WIDTH, _CARD_HEIGHT, _CARD_STEP = 36, 52, 40
_LINE, _ROW = 26, 96


def _standings(position: PilePosition) -> list[str]:
    table = position.table
    turn = "The match is over" if table.over else f"{table.names[table.mover]} to move"
    return [
        f"{turn}. Deck: {table.deck_size}. Rounds left: {table.rounds_left}.",
        *(
            f"{name}: {size} in hand, total {total}"
            for name, size, total in zip(table.names, table.hand_sizes, table.totals, strict=True)
        ),
    ]


def _rows(position: PilePosition) -> dict[str, tuple[int, ...] | None]:
    table = position.table
    piles = {f"{pile.name.title()} pile ({table.piles[pile]})": table.pile_cards[pile] for pile in Pile}
    return piles | {f"Hand of {table.names[position.seat]}": position.hand}


def describe(position: PilePosition) -> str:
    rows = [
        f"{title}: {describe_cards(cards)}" if cards else title for title, cards in _rows(position).items()
    ]
    return "\n".join([*_standings(position), *rows])


def _words(words: str, y: float) -> str:
    return element("text", [plain(words)], x=_MARGIN, y=y, font_size=18, fill=INK)


def _card(color: Color, x: float, y: float) -> str:
    fill = ROUTE_FILLS.get(color, PLAN)
    face = element("rect", x=x, y=y, width=_CARD_WIDTH, height=_CARD_HEIGHT, rx=5, fill=fill, stroke=INK)
    ink = PAPER if color == Color.BLACK else INK
    return face + element("text", [str(color)[:3]], x=x + 4, y=y + 16, font_size=13, fill=ink)


def draw(position: PilePosition) -> str:
    lines = _standings(position)
    parts = [_words(line, _LINE * number) for number, line in enumerate(lines, 1)]
    top = _LINE * (len(lines) + 1.5)
    for title, counts in _rows(position).items():
        cards = loose_cards(counts) if counts else []
        step = min(_CARD_STEP, (_WIDTH - 2 * _MARGIN - _CARD_WIDTH) / max(1, len(cards) - 1))
        parts.append(_words(title, top))
        parts += [_card(card, _MARGIN + step * place, top + 10) for place, card in enumerate(cards)]
        top += _ROW
    paper = element("rect", width=_WIDTH, height=top, fill=PAPER)
    frame = {"viewBox": f"0 0 {_WIDTH} {top:.0f}", "font_family": "DejaVu Sans, Verdana, sans-serif"}
    return element("svg", [paper, *parts], xmlns="http://www.w3.org/2000/svg", **frame)
