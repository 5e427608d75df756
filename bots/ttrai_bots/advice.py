"""The best few moves side by side, with what can and cannot be said about their order."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from ttrai.bot import Advice, Budget, Judge
from ttrai.chance import derive_seed
from ttrai.errors import IllegalMove, InvalidInput
from ttrai.game import Json, Move, Position, may_play
from ttrai_bots.budgets import remaining, scaled
from ttrai_bots.catalog import DEFAULT_BOT, create_bot, with_own_budget

DEFAULT_ADVICE_MS = 1000
DEFAULT_TOP = 5
SHORTLIST_SHARE = 0.5
STANDARD_ERRORS = 2.0
"""A gap smaller than so many of its standard errors may be noise."""
NEGLIGIBLE = 0.002
"""A gap in win probability that is too small to matter, however well it is measured."""


@dataclass(frozen=True)
class Estimate:
    """What a move is worth to the mover, beside the best one."""

    move: Move
    reason: str
    win_probability: float
    margin: float
    """Expected points by which the mover ends ahead of the best rival."""
    error: float
    """The standard error of `win_probability`."""
    loss: float
    """How far `win_probability` is below the best move's."""
    gap_error: float
    """The standard error of `loss`."""
    close: bool
    """Whether it cannot be told apart from the best move. False for that move itself."""
    gap_bias: float = 0.0
    """The part of `gap_error` that more playouts would not shrink."""

    def to_json(self) -> Json:
        figures = {name: value for name, value in vars(self).items() if name != "gap_bias"}
        return figures | {"move": self.move.to_json(), "text": str(self.move)}


@dataclass(frozen=True)
class Comparison:
    """The answer of `advise`."""

    moves: tuple[Estimate, ...]
    """Best first."""
    named: tuple[Move, ...]
    playouts: int
    elapsed_ms: float

    @property
    def summary(self) -> str:
        return summarise(self.moves)

    def to_json(self) -> Json:
        return {
            "moves": [one.to_json() | {"named": one.move in self.named} for one in self.moves],
            "summary": self.summary,
            "playouts": self.playouts,
            "elapsed_ms": round(self.elapsed_ms, 2),
        }


def create_judge(bot: str | Judge, game: str) -> Judge:
    """A bot that can say what any move is worth, ready to be timed."""
    judge = create_bot(bot, game) if isinstance(bot, str) else bot
    if not isinstance(judge, Judge):
        raise InvalidInput(f"{bot} cannot say what a move is worth; use {DEFAULT_BOT}", "bot")
    judge.prepare()
    return judge


def require_turn(position: Position) -> None:
    if not position.legal_moves:
        raise InvalidInput(f"{position.names[position.seat]} has no move to make", "to_move")


def within_noise(gap: float, error: float) -> bool:
    return abs(gap) <= max(STANDARD_ERRORS * error, NEGLIGIBLE)


def estimates(advice: Advice) -> list[Estimate]:
    """A judge's suggestions, each measured against the first."""
    first = advice.suggestions[0]
    measured = []
    for one in advice.suggestions:
        chance, gap_error = one.win_probability or 0.0, one.gap_error or 0.0
        loss = (first.win_probability or 0.0) - chance
        close = one is not first and within_noise(loss, gap_error)
        measured.append(
            Estimate(
                one.move,
                one.reason,
                chance,
                one.margin or 0.0,
                one.error or 0.0,
                loss,
                gap_error,
                close,
                one.gap_bias,
            )
        )
    return measured


def summarise(moves: Sequence[Estimate]) -> str:
    """A sentence on the best of these moves, and on whether it stands clear."""
    best, *others = moves
    if not others:
        return f"The move is to {best.move}."
    if all(one.loss == one.gap_error == 0 for one in others) and best.margin > others[-1].margin:
        return f"These moves all give the same chance of winning. Best for points is to {best.move}."
    rivals = [str(one.move) for one in others if one.close]
    if rivals:
        doubt = f"it cannot be told apart from: {'; '.join(rivals)}"
        return f"Too close to call: best may be to {best.move}, but {doubt}."
    return f"Best is to {best.move}, by {100 * others[0].loss:.1f} points of win probability."


def advise(
    position: Position,
    moves: Sequence[Move] = (),
    *,
    bot: str | Judge = DEFAULT_BOT,
    budget: Budget | None = None,
    seed: int = 0,
    top: int = DEFAULT_TOP,
) -> Comparison:
    """The `top` best moves for the position's seat, and these `moves` wherever they rank.

    The best of many noisy estimates is too high, so one search finds the moves and another measures them.
    """
    if top < 1:
        raise InvalidInput(f"must be at least 1, not {top}", "top")
    require_turn(position)
    named = tuple(dict.fromkeys(moves))
    for move in named:
        if not may_play(position, move):
            raise IllegalMove(f"{move} is not among the legal moves", "move")
    judge, budget = with_own_budget(
        create_judge(bot, position.game), budget or Budget(time_ms=DEFAULT_ADVICE_MS)
    )
    start = time.perf_counter()
    found = judge.shortlist(position, top, scaled(budget, SHORTLIST_SHARE), derive_seed(seed, "shortlist"))
    best, *others = (one.move for one in found.suggestions)
    shown = list(dict.fromkeys([best, *named, *others]))
    rest = remaining(budget, start, found.playouts)
    advice = judge.evaluate(position.restricted_to(shown), shown, rest, seed)
    rows = [one for place, one in enumerate(estimates(advice)) if place < top or one.move in named]
    return Comparison(
        tuple(rows), named, found.playouts + advice.playouts, 1000 * (time.perf_counter() - start)
    )
