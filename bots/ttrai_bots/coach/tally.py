"""The points that a player's decisions give away in one game, and what each level would have.

A review reports only the losses that it can prove, in chances of winning, and finds none once a game is
decided. That says little about skill. Here every difference from the judge's move counts, proved or not,
in points of the final margin. The move is chosen before it is measured, so the noise cancels over a game.

The levels are asked for their moves in the player's own positions, and those are measured on the same
worlds. So the yardstick fits any map, table and rival, and no stored figure can go out of date.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Annotated, NamedTuple

from pydantic import Field

from ttrai.board.position import BoardPosition
from ttrai.bot import Budget, Judge, ask
from ttrai.chance import derive_seed
from ttrai.game import Decision, Move, Position, Record
from ttrai.schema import Count, Schema
from ttrai_bots.board.expert import TOP_LEVEL, Expert
from ttrai_bots.catalog import create_bot
from ttrai_bots.coach.habits import LAST_TRAINS, Habit, Slip, Topic, classify

CHOOSING_PLAYOUTS = 40
"""The judge's search for its own move, which also stands for the top level."""
MEASURING_WORLDS = 24
LEAST_EXAMPLE = 2.0
"""In points. A smaller loss is within the noise of one measurement, so it counts but is not shown."""

Figure = Annotated[float, Field(ge=-1e6, le=1e6)]


class Example(Schema):
    number: Count
    """The move's place in the record, from 1."""
    label: Count
    """The number that a reader knows it by."""
    played: str
    better: str


class Loss(Schema):
    """All of a game's slips of one kind."""

    topic: Topic
    habit: Habit
    times: Count
    points: Figure = 0.0
    example: Example | None = None


class Tally(Schema):
    decisions: Count = 0
    """Those that had a choice and could be judged."""
    losses: list[Loss] = Field(default_factory=list)
    levels: list[Figure] = Field(min_length=TOP_LEVEL, max_length=TOP_LEVEL)
    """The points that each level would have lost in the same positions."""

    @property
    def points(self) -> float:
        return sum((loss.points for loss in self.losses), 0.0)


class _Cost(NamedTuple):
    decision: Decision
    better: Move
    points: float
    levels: list[float]


def _short_sighted(judge: Judge) -> Judge:
    """Playouts of a round or two halve the noise, and the critic's errors even out over many decisions."""
    if not isinstance(judge, Expert):
        return judge
    return replace(judge, first_horizon=4, horizon=4, late_trains=LAST_TRAINS, late_rounds=2)


def _margins(judge: Judge, position: Position, moves: Sequence[Move], seed: int) -> dict[Move, float]:
    if len(moves) == 1:
        return {moves[0]: 0.0}
    budget = Budget(playouts=MEASURING_WORLDS * len(moves))
    advice = judge.evaluate(position.restricted_to(moves), moves, budget, seed)
    return {one.move: one.margin or 0.0 for one in advice.suggestions}


def _cost(judge: Judge, measurer: Judge, decision: Decision, seed: int) -> _Cost:
    position, played, budget = decision.position, decision.move, Budget(playouts=CHOOSING_PLAYOUTS)
    assert position and played
    bots = [*(create_bot(f"expert:level={level}") for level in range(1, TOP_LEVEL)), judge]
    choices = [bot.suggest(position, budget, derive_seed(seed, level)).move for level, bot in enumerate(bots)]
    better = choices[-1]
    if better != played and better in decision.doubtful:
        sure = [played, *(move for move in position.legal_moves if move not in decision.doubtful)]
        better = ask(judge, position.restricted_to(sure), budget, derive_seed(seed, "sure")).move
    # The search looks harder at the first moves named, so the order must not tell whose each is.
    moves = [better, *sorted({played, *choices} - {better}, key=str)]
    margins = _margins(measurer, position, moves, derive_seed(seed, "measure"))
    lost, *levels = (margins[better] - margins[move] for move in (played, *choices))
    return _Cost(decision, better, lost, levels)


def _losses(costs: Iterable[_Cost], sound: Collection[int]) -> Iterator[Loss]:
    kinds = defaultdict[Slip, list[_Cost]](list)
    for cost in costs:
        position, played = cost.decision.position, cost.decision.move
        assert isinstance(position, BoardPosition) and played
        if played != cost.better:
            kinds[classify(position, played, cost.better)].append(cost)
    for (topic, habit), alike in sorted(kinds.items()):
        telling = [one for one in alike if one.points >= LEAST_EXAMPLE and one.decision.number not in sound]
        worst = max(telling, key=lambda one: one.points, default=None)
        points = round(sum(one.points for one in alike), 2)
        yield Loss(
            topic=topic, habit=habit, times=len(alike), points=points, example=worst and _example(worst)
        )


def _example(cost: _Cost) -> Example:
    number, label = cost.decision.number, cost.decision.log_number or cost.decision.number
    return Example(number=number, label=label, played=str(cost.decision.move), better=str(cost.better))


def choices_of(record: Record, seat: int, seed: int) -> Iterator[Decision]:
    """The seat's decisions that the record shows, and that had more than one move."""
    for one in record.decisions(seed):
        if one.seat == seat and one.move and one.position and len(one.position.legal_moves) > 1:
            yield one


def tally(decisions: Iterable[Decision], judge: Judge, seed: int, sound: Collection[int] = ()) -> Tally:
    """`sound` are the numbers of moves that a review found no fault with, which make no examples."""
    measurer = _short_sighted(judge)
    costs = [_cost(judge, measurer, one, derive_seed(seed, "tally", one.number)) for one in decisions]
    levels = [round(sum(cost.levels[level] for cost in costs), 2) for level in range(TOP_LEVEL)]
    return Tally(decisions=len(costs), losses=list(_losses(costs, sound)), levels=levels)
