"""A guide, drawn on its board."""

from collections.abc import Iterable, Sequence

from ttrai.board.map import Map
from ttrai.board.maps import load_map
from ttrai.board.picture import Marks, draw_map
from ttrai_bots.guide.results import Guide, RouteDemand

_TICKETS_SHOWN = 5


def draw_guide(guide: Guide) -> dict[str, str]:
    """SVG pictures, by name."""
    board = load_map(guide.map)
    ranked = list(dict.fromkeys(tuple(one.ticket) for one in guide.tickets if one.worth))
    losses = [(one, one.loss.points.value) for one in guide.costliest_routes() if one.loss]
    marks = {
        "best-tickets": _tickets(board, ranked[:_TICKETS_SHOWN], "The best opening tickets, A first"),
        "worst-tickets": _tickets(board, ranked[::-1][:_TICKETS_SHOWN], "The worst opening tickets, A first"),
        "first-routes": _heat(
            board,
            [(one, one.early.value) for one in guide.routes],
            "The routes that go first",
            "claimed early",
        ),
        "costly-routes": _heat(board, losses, "The routes that hurt most to lose", "points lost"),
    }
    if guide.pairs:
        marks["best-pair"] = _tickets(board, guide.pairs[0].tickets, "The best opening pair")
        marks["worst-pair"] = _tickets(board, guide.pairs[-1].tickets, "The worst opening pair")
    return {name: draw_map(board, one) for name, one in marks.items()}


def _tickets(board: Map, tickets: Iterable[Sequence[str]], title: str) -> Marks:
    return Marks(tickets=[board.ticket(*names) for names in tickets], title=title)


def _heat(board: Map, amounts: Iterable[tuple[RouteDemand, float]], title: str, label: str) -> Marks:
    heat = {track: max(amount, 0) for one, amount in amounts for track in board.routes_between(*one.cities)}
    return Marks(heat=heat, heat_label=label, title=title)
