"""The `planner` bot: CP-SAT splits the hand into sets for the coming turns.

Variables: which `SetSchedule` is followed, and how many cards of each colour go on each turn.
Constraints: each turn's cards suit its pile, and no card is used twice. Only the first set must be
whole, since later ones can be made up with cards drawn meanwhile.
Objective: the score of the cards left over, plus a price for each card drawn or held on to.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar, LinearExpr

from ttrai.bot import Advice, Bot, Budget, Suggestion
from ttrai.cards import CARD_COLORS, Cards, describe_cards
from ttrai.pile.moves import Pile, Play
from ttrai.pile.position import PilePosition
from ttrai.pile.rules import COPIES, SMALLEST_SET, hand_score, together, without
from ttrai_bots.pile.greedy import Greedy
from ttrai_bots.pile.schedules import TURNS, SetSchedule, schedules
from ttrai_bots.solver import MOVE_EFFORT, Limit, solve

# Prices, in hundredths of a point. They are reasoned and not fitted.
POINT = 100
DRAWN = (60, 40)
"""For a card drawn on each turn. A new card adds about half a point to a hand."""
HELD = (20, 20)
"""For a card still held after each turn, since a rival may go out at any time."""
LATER_TURN = 40
RIVAL_ENDS = 150
"""Whoever ends the round sheds a set for nothing."""


class SheddingPlan(NamedTuple):
    schedule: SetSchedule
    sets: list[Play]


def _price(schedule: SetSchedule) -> int:
    drawn = sum(price * count for price, count in zip(DRAWN, schedule.draws, strict=False))
    return drawn + LATER_TURN * (len(schedule.piles) - 1) + RIVAL_ENDS * (schedule.end == "rival deck")


class _Problem(NamedTuple):
    """All that a plan depends on. Colours are numbered from the most held, so that many hands share one."""

    shape: Cards
    schedules: tuple[SetSchedule, ...]
    first_sets: tuple[Cards, ...]
    """The only sets that may be played now, if the choice is restricted."""


class _Split:
    """The model of one question."""

    def __init__(self, question: _Problem) -> None:
        self.model = CpModel()
        self._hand = question.shape
        self._held = [color for color, count in enumerate(question.shape) if count]
        self._follows = {schedule: self.model.new_bool_var("") for schedule in question.schedules}
        self.model.add_exactly_one(self._follows.values())
        self._turns = [self._add_turn(turn) for turn in range(TURNS)]
        self.model.add(sum(self._turns[0].values()) >= SMALLEST_SET)
        if question.first_sets:
            rows = [cards[: len(self._held)] for cards in question.first_sets]
            self.model.add_allowed_assignments(list(self._turns[0].values()), rows)
        self._add_objective()

    def _visits(self, turn: int, pile: Pile) -> LinearExpr | int:
        return sum(
            var for schedule, var in self._follows.items() if schedule.piles[turn : turn + 1] == (pile,)
        )

    def _add_turn(self, turn: int) -> dict[int, IntVar]:
        """One card of any colours on `different`, or any cards of one colour on `same`."""
        model, different = self.model, self._visits(turn, Pile.DIFFERENT)
        cards = {color: model.new_int_var(0, self._hand[color], "") for color in self._held}
        is_the_color = {color: model.new_bool_var("") for color in self._held}
        model.add(sum(is_the_color.values()) == self._visits(turn, Pile.SAME))
        for color, count in cards.items():
            model.add(count <= different + self._hand[color] * is_the_color[color])
        return cards

    def _add_objective(self) -> None:
        model, score = self.model, self.model.new_int_var(0, COPIES, "")
        goes_out = sum(var for schedule, var in self._follows.items() if schedule.end == "out")
        is_left = {color: model.new_bool_var("") for color in self._held}
        for color in self._held:
            left = self._hand[color] - sum(cards[color] for cards in self._turns)
            model.add(left >= 0)
            model.add(left <= self._hand[color] * is_left[color])
            model.add(is_left[color] + goes_out <= 1)
            model.add(score >= left)
        model.add(score >= sum(is_left.values()))
        shed = sum(sum(HELD[turn:]) * sum(cards.values()) for turn, cards in enumerate(self._turns))
        prices = sum(_price(schedule) * var for schedule, var in self._follows.items())
        model.minimize(POINT * score + prices - shed)

    def read(self, solver: CpSolver) -> SheddingPlan:
        schedule = next(schedule for schedule, var in self._follows.items() if solver.value(var))
        sets = [
            Play(pile, tuple(solver.value(cards.get(color, 0)) for color in range(len(self._hand))))
            for pile, cards in zip(schedule.piles, self._turns, strict=False)
        ]
        return SheddingPlan(schedule, sets)


_proved: dict[_Problem, SheddingPlan] = {}
_MOST_PROVED = 20_000


def _answer(question: _Problem, limit: Limit) -> SheddingPlan | None:
    if question in _proved or not limit.allows_solving:
        return _proved.get(question)
    split = _Split(question)
    solver = solve(split.model, limit)
    if solver is None:
        return None
    plan = split.read(solver)
    # Only a proved plan is the one that any later limit would give too.
    if solver.objective_value == solver.best_objective_bound and len(_proved) < _MOST_PROVED:
        _proved[question] = plan
    return plan


def _reordered(cards: Cards, order: Sequence[int]) -> Cards:
    return tuple(cards[color] for color in order)


def plan_hand(position: PilePosition, limit: Limit) -> SheddingPlan | None:
    """The best split of a hand of two or more cards, or None if the limit comes before any."""
    hand = position.hand
    order = sorted(CARD_COLORS, key=lambda color: -hand[color])
    first_sets = tuple(
        _reordered(move.cards, order) for move in position.restriction if isinstance(move, Play)
    )
    plan = _answer(_Problem(_reordered(hand, order), tuple(schedules(position.table)), first_sets), limit)
    if plan is None:
        return None
    places = [order.index(color) for color in CARD_COLORS]
    return SheddingPlan(
        plan.schedule, [Play(play.pile, _reordered(play.cards, places)) for play in plan.sets]
    )


def describe_plan(plan: SheddingPlan, hand: Cards) -> str:
    """Such as `Play 4 red now, drawing 2; the rest can go out as 5 different.`"""
    sets = [
        describe_cards(play.cards) if play.pile is Pile.SAME or play.size == 1 else f"{play.size} different"
        for play in plan.sets
        if play.size
    ]
    left, later = without(hand, together(*(play.cards for play in plan.sets))), " and ".join(sets[1:])
    if not plan.schedule.draws:
        outcome = f"end the round on a score of {hand_score(left)}" if any(left) else "go out"
        return f"Play {sets[0]} now, and {outcome}."
    now = f"Play {sets[0]} now, drawing {plan.schedule.draws[0]}"
    if not any(left):
        return f"{now}; the rest can go out as {later}."
    then = f"; then {later}" if later else ""
    deadline = "" if plan.schedule.end == "open" else " when the deck runs out"
    return f"{now}{then}, which leaves {describe_cards(left)}{deadline}."


@dataclass(frozen=True)
class Planner(Bot):
    """Plays the first set of its plan. With one card, or no time to plan, it plays as `greedy` does."""

    def suggest(self, position: PilePosition, budget: Budget, seed: int) -> Advice:
        plan = plan_hand(position, Limit.of(budget, MOVE_EFFORT)) if sum(position.hand) > 1 else None
        if plan is None:
            return Greedy().suggest(position, budget, seed)
        return Advice([Suggestion(plan.sets[0], describe_plan(plan, position.hand))])
