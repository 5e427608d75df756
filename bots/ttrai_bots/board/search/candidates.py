"""Which moves a search races: the network's likeliest, those that close the game, and the plan's."""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from ttrai.board.moves import BoardMove, BuildStation, Claim
from ttrai.board.position import BoardPosition
from ttrai.board.rules import FINAL_ROUND_TRAINS
from ttrai.bot import Budget
from ttrai.cards import Color
from ttrai.game import may_play
from ttrai_bots.board.engine.actions import DRAW_TICKETS
from ttrai_bots.board.engine.views import encode_move, is_card_draw, nearest_allowed
from ttrai_bots.board.planning.moves import planned_moves
from ttrai_bots.board.planning.proposals import proposals
from ttrai_bots.board.search.evidence import Candidate, decision_kind
from ttrai_bots.board.search.halving import Halving
from ttrai_bots.board.search.playouts import Line
from ttrai_bots.board.search.root import UNLISTED_SCORE, Root
from ttrai_bots.board.search.settings import SearchSettings

FEWEST_SHOWN = 3
SMALLEST_FIELD = 4
FIELD_PER_CARD_DRAW = 4
"""Cards differ little, while about one claim in eight that the network passes over beats its favourite.
So most of a field is claims."""
PLANNING_PLAYOUTS, PLANNING_MS = 400, 100
"""From such a budget, the plan's keep or claims join the field. They take about 2 ms to find."""
SOLVING_PLAYOUTS, SOLVING_MS = 10_000, 2000
"""From such a budget, CP-SAT has its say too. Loading the solver takes a second."""
PLANNING_SHARE = 0.05
TIE_BREAK = 0.01


def likeliest(scores: Mapping[int, float], playouts: float, settings: SearchSettings) -> list[int]:
    """As many of the network's choices as so many playouts can tell apart."""
    size, best = max(SMALLEST_FIELD, round(math.sqrt(settings.breadth * playouts))), max(scores.values())
    card_draws = [code for code in scores if is_card_draw(code)]
    spare_draws = card_draws[max(FEWEST_SHOWN, size // FIELD_PER_CARD_DRAW) :]
    return [
        code
        for place, code in enumerate(scores)
        if place < FEWEST_SHOWN or (scores[code] > best - settings.widest_gap and code not in spare_draws)
    ][:size]


def _starts_final_round(position: BoardPosition, move: BoardMove) -> bool:
    trains = position.players[position.seat].trains
    return (
        position.turns_left is None
        and isinstance(move, Claim)
        and trains - move.route.length <= FINAL_ROUND_TRAINS
    )


def is_closing(position: BoardPosition) -> bool:
    """Whether the final round has begun, or the seat is few enough trains from starting it."""
    longest = max(position.map.route_points)
    return bool(position.turns_left) or position.players[position.seat].trains <= longest + FINAL_ROUND_TRAINS


def closing_moves(root: Root) -> list[BoardMove]:
    """Every distinct claim or station of the last turn, and every claim that would start the final round."""
    position = root.position
    if not is_closing(position):
        return []
    distinct: dict[object, Claim | BuildStation] = {}
    for move in position.allowed or map(root.move, root.legal_codes()):
        if not isinstance(move, Claim | BuildStation):
            continue
        target = move.route if isinstance(move, Claim) else move.city
        colors = tuple(count > 0 for count in move.pay[: Color.LOCOMOTIVE])
        if position.turns_left is not None:
            # Cards are worthless after this turn, so any one way to pay will do.
            kind: object = target
        elif _starts_final_round(position, move):
            kind = target, colors
        else:
            continue
        if kind not in distinct or move.pay[Color.LOCOMOTIVE] < distinct[kind].pay[Color.LOCOMOTIVE]:
            distinct[kind] = move
    return list(distinct.values())


def _is_at_least(budget: Budget, playouts: int, time_ms: float) -> bool:
    return (budget.playouts or 0) >= playouts or (budget.time_ms or 0) >= time_ms


def _planned(root: Root, budget: Budget) -> list[int]:
    position, moves = root.position, proposals(root.position)
    if _is_at_least(budget, SOLVING_PLAYOUTS, SOLVING_MS):
        share = replace(budget, time_ms=PLANNING_SHARE * budget.time_ms) if budget.time_ms else budget
        moves += planned_moves(position, share)[:2]
    codes = (nearest_allowed(position, encode_move(position, move)) for move in moves)
    return [code for code in codes if may_play(position, root.move(code))]


def promising(root: Root, halving: Halving, settings: SearchSettings, closing: Collection[int]) -> list[int]:
    """The moves worth racing on this budget. The network's favourite comes first."""
    position, budget, scores = root.position, halving.budget, root.allowed_choices
    codes = likeliest(scores, halving.affordable_playouts(next(iter(scores))), settings)
    if closing:
        # The best way not to close the game must be there to compare with.
        codes += [*[code for code in scores if code not in closing][:1], *sorted(closing)]
        codes += [DRAW_TICKETS] if DRAW_TICKETS in scores and position.turns_left else []
    if _is_at_least(budget, PLANNING_PLAYOUTS, PLANNING_MS):
        codes += _planned(root, budget)
    return codes


def enter(
    root: Root, settings: SearchSettings, lines: Iterable[Line], named: Collection[int]
) -> list[Candidate]:
    """Each line once, with what the network makes of its move."""
    position, scores = root.position, root.allowed_choices
    best, adding_tickets = max(scores.values()), bool(position.offered_tickets) and not position.opening

    def candidate(line: Line) -> Candidate:
        behind = max(scores.get(line.move, -math.inf) - best, UNLISTED_SCORE)
        prior = settings.reward_per_score * behind - settings.handicap * (behind < 0)
        if position.opening:
            # Beside the critic's verdict, the network's score says nothing more about an opening keep.
            prior *= TIE_BREAK
        return Candidate(
            line,
            prior,
            usual_error=float(root.fitted["critic_errors"][decision_kind(line.move)]),
            named=line.move in named,
            gamble=adding_tickets or line.move == DRAW_TICKETS,
        )

    return list(map(candidate, dict.fromkeys(lines)))
