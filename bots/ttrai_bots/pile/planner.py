"""The `planner` bot: `timing` prices each size of set, and CP-SAT splits the hand for this turn and the next.

Variables: the pile and size of the set laid now, the pile of the next, and each colour's cards in both.
Constraints: each set suits its pile, and no card is used twice. Only the first set must be whole,
since the second can be made up with cards drawn meanwhile.
Objective: the lead that the first set's pile and size promise, less a share of the score of the cards
that it leaves, and of those that the second leaves.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from ttrai.bot import Advice, Bot, Budget, Suggestion
from ttrai.cards import CARD_COLORS, Cards, describe_cards
from ttrai.pile.moves import Pile, Play
from ttrai.pile.position import PilePosition
from ttrai.pile.rules import COPIES, MAX_PLAYERS, MIN_PLAYERS, SMALLEST_SET, hand_score, together, without
from ttrai_bots.pile.greedy import Greedy
from ttrai_bots.pile.timing import expected_lead, leads_for, usual_score
from ttrai_bots.solver import MOVE_EFFORT, Answers, Limit, Model, Variable, load_solver, total

KEPT_SHARE, LATE_KEPT_SHARE, LEFT_SHARE = 0.03, 0.3, 0.02
"""How much of the score of the cards kept, and of those left a turn later, lasts to the end of the round."""
LATE_DECK = 12
_CLOSE_POINTS = 0.75
"""The colours of a hand seldom make up a wider gap between two sizes of set."""


class Option(NamedTuple):
    """A pile and a size for the set laid now."""

    pile: Pile
    size: int
    lead: float
    """What it promises, if the cards kept scored nothing."""
    kept_share: float


class _Question(NamedTuple):
    """All that a plan depends on. Colours are numbered from the most held, so that many hands share one."""

    shape: Cards
    options: tuple[Option, ...]
    first_sets: tuple[Play, ...]
    """The only sets that may be played now, if the choice is restricted."""


def _options(position: PilePosition) -> Iterator[Option]:
    table, hand = position.table, position.hand
    rivals = fmean(usual_score(size) for seat, size in enumerate(table.hand_sizes) if seat != position.seat)
    for pile, largest in zip(Pile, (max(hand), len(hand) - hand.count(0)), strict=True):
        deck, piles = table.deck_size - table.piles[pile], list(table.piles)
        for size in range(SMALLEST_SET, largest + 1):
            kept, piles[pile] = sum(hand) - size, size
            if deck < 0 or not kept:
                yield Option(pile, size, rivals, 1)
                continue
            share = LATE_KEPT_SHARE if deck < LATE_DECK else KEPT_SHARE
            lead = expected_lead(len(table.names), deck, piles[0], piles[1], kept + table.piles[pile])
            yield Option(pile, size, lead + share * usual_score(kept), share)


def _close_options(position: PilePosition) -> tuple[Option, ...]:
    options, held = list(_options(position)), sum(position.hand)
    if position.restriction:
        allowed = {(move.pile, move.size) for move in position.restriction if isinstance(move, Play)}
        return tuple(option for option in options if (option.pile, option.size) in allowed)
    usual = {option: option.lead - option.kept_share * usual_score(held - option.size) for option in options}
    floor = max(usual.values())
    return tuple(o for o in options if usual[o] >= floor - _CLOSE_POINTS * (o.kept_share + LATE_KEPT_SHARE))


class _Split:
    """The model of one question."""

    def __init__(self, question: _Question) -> None:
        self.model = model = Model(relaxed=False)
        self._held = [count for count in question.shape if count]
        self._chosen = {option: model.variable(option.lead) for option in question.options}
        model.require(total(self._chosen.values()), 1, 1)
        self._later = {pile: model.variable() for pile in Pile}
        model.require(total(self._later.values()), 1, 1)
        now = {pile: [var for option, var in self._chosen.items() if option.pile is pile] for pile in Pile}
        self._first = self._add_set(now)
        self._second = self._add_set({pile: [var] for pile, var in self._later.items()})
        model.require(total(self._first) | {var: -option.size for option, var in self._chosen.items()}, 0, 0)
        if question.first_sets:
            self._hold_to(question.first_sets)
        self._price_kept_cards()
        self._cover_score([self._first, self._second], [model.variable(-LEFT_SHARE, COPIES)])

    def _add_set(self, piles: dict[Pile, list[Variable]]) -> list[Variable]:
        """One card each of any colours on `different`, or any cards of one colour on `same`."""
        model, is_the_color, cards = self.model, [], []
        for count in self._held:
            cards.append(model.variable(most=count))
            room = total(piles[Pile.DIFFERENT])
            if count >= SMALLEST_SET:
                is_the_color.append(model.variable())
                room[is_the_color[-1]] = count
            model.require(room | {cards[-1]: -1}, least=0)
        model.require(total(is_the_color) | total(piles[Pile.SAME], -1), 0, 0)
        return cards

    def _hold_to(self, first_sets: Sequence[Play]) -> None:
        picked = {self.model.variable(): play for play in first_sets}
        self.model.require(total(picked), 1, 1)
        for color, cards in enumerate(self._first):
            self.model.require({var: play.cards[color] for var, play in picked.items()} | {cards: -1}, 0, 0)

    def _cover_score(self, sets: Sequence[Sequence[Variable]], score: Sequence[Variable]) -> None:
        """Hold the sum of `score` to at least the score of the cards that these sets leave."""
        model, is_left = self.model, []
        for color, count in enumerate(self._held):
            laid = total(cards[color] for cards in sets)
            is_left.append(model.variable())
            model.require(laid, most=count)
            model.require(laid | {is_left[-1]: count}, least=count)
            if count > 1:
                model.require(laid | total(score), least=count)
        model.require(total(score) | total(is_left, -1), least=0)

    def _price_kept_cards(self) -> None:
        """The score counts at the chosen option's share, so each share has a part that only it may use."""
        parts = []
        for share in dict.fromkeys(option.kept_share for option in self._chosen):
            parts.append(self.model.variable(-share, COPIES))
            users = (var for option, var in self._chosen.items() if option.kept_share == share)
            self.model.require(total(users, COPIES) | {parts[-1]: -1}, least=0)
        self._cover_score([self._first], parts)

    def read(self, values: Sequence[int]) -> list[Play]:
        piles = (
            next(option.pile for option, var in self._chosen.items() if values[var]),
            next(pile for pile, var in self._later.items() if values[var]),
        )
        unheld = (0,) * (len(CARD_COLORS) - len(self._held))
        return [
            Play(pile, (*(values[var] for var in cards), *unheld))
            for pile, cards in zip(piles, (self._first, self._second), strict=True)
        ]


_answers = Answers[list[Play]](20_000)


def _solve(question: _Question, limit: Limit) -> tuple[list[Play], bool]:
    if not limit.allows_solving:
        return [], False
    split = _Split(question)
    solution = split.model.solve(limit)
    return (split.read(solution.values), solution.repeats) if solution else ([], False)


def _reordered(play: Play, order: Sequence[int]) -> Play:
    return Play(play.pile, tuple(play.cards[color] for color in order))


def plan_hand(position: PilePosition, limit: Limit) -> list[Play]:
    """The sets for this turn and the next, from a hand of two or more. Empty if the limit comes first."""
    hand = position.hand
    order = sorted(CARD_COLORS, key=lambda color: -hand[color])
    first_sets = tuple(_reordered(move, order) for move in position.restriction if isinstance(move, Play))
    question = _Question(tuple(sorted(hand, reverse=True)), _close_options(position), first_sets)
    places = [order.index(color) for color in CARD_COLORS]
    return [_reordered(play, places) for play in _answers.to(question, lambda: _solve(question, limit))]


def _describe_set(play: Play) -> str:
    return (
        describe_cards(play.cards) if play.pile is Pile.SAME or play.size == 1 else f"{play.size} different"
    )


def describe_plan(position: PilePosition, first: Play, second: Play) -> str:
    """Such as `Play 4 red now, drawing 2; the rest can go out as 5 different.`"""
    table, kept = position.table, without(position.hand, first.cards)
    draw, now = table.piles[first.pile], f"Play {_describe_set(first)} now"
    if not any(kept):
        return f"{now}, and go out."
    if draw > table.deck_size:
        return f"{now}, and end the round on a score of {hand_score(kept)}."
    left = without(position.hand, together(first.cards, second.cards))
    if not any(left):
        later = f"; the rest can go out as {_describe_set(second)}"
    else:
        later = f"; then {_describe_set(second)}, which leaves {describe_cards(left)}" if second.size else ""
    deck, piles = table.deck_size - draw, sorted((first.size, table.piles[1 - first.pile]))
    timing = f" The next player must draw {piles[0]} or {piles[1]}" if piles[0] < piles[1] else ""
    timing = timing or f" The next player must draw {piles[0]}"
    return f"{now}, drawing {draw}{later}." + (
        f"{timing}, from a deck of {deck}." if deck < LATE_DECK else ""
    )


@dataclass(frozen=True)
class Planner(Bot):
    """Plays the first set of its plan. With one card, or no time to plan, it plays as `greedy` does."""

    def suggest(self, position: PilePosition, budget: Budget, seed: int) -> Advice:
        sets = plan_hand(position, Limit.of(budget, MOVE_EFFORT)) if sum(position.hand) > 1 else []
        if not sets:
            return Greedy().suggest(position, budget, seed)
        return Advice([Suggestion(sets[0], describe_plan(position, *sets))])

    def prepare(self) -> None:
        load_solver()
        for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
            leads_for(players)
