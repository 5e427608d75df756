"""One player's game, judged once, in the form that a notebook keeps."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeVar

from ttrai.bot import Budget, Judge
from ttrai.chance import derive_seed
from ttrai.errors import InvalidInput
from ttrai.game import Record
from ttrai.schema import Count, PlayerName, Schema, seats_by_name
from ttrai_bots.advice import create_judge
from ttrai_bots.catalog import DEFAULT_BOT
from ttrai_bots.coach.identity import fingerprint, judge_name
from ttrai_bots.coach.puzzles import Puzzle, set_puzzle
from ttrai_bots.coach.tally import Figure, Tally, choices_of, tally
from ttrai_bots.judging.grading import Grade
from ttrai_bots.judging.results import Review
from ttrai_bots.judging.review import Progress, default_budget, review

T = TypeVar("T")


class JudgedGame(Schema):
    id: str
    """The same for the same moves and seat, whatever the file is called."""
    name: str = ""
    player: PlayerName
    judge: str
    tally: Tally
    skipped: Count = 0
    errors: Count = 0
    lost: Figure = 0.0
    """As in the review: the win probability that the errors gave away."""
    luck: Figure = 0.0
    result: Figure | None = None
    """The player's share of the win, if the record shows it."""


class Lesson(NamedTuple):
    """What the coach takes from a game."""

    game: JudgedGame
    puzzles: list[Puzzle]


def seat_of(record: Record, player: str) -> int:
    if record.game != "board":
        raise InvalidInput(f"the coach is for the board game, and this is the {record.game} game")
    return seats_by_name(record.names).find(player, "player")


def game_id(record: Record, player: str) -> str:
    return fingerprint(record.to_json(), seat_of(record, player))


@dataclass(frozen=True)
class Coach:
    """A judge, with the budget for a review's first look at each decision."""

    bot: str | Judge = DEFAULT_BOT
    budget: Budget | None = None
    seed: int = 0

    @cached_property
    def name(self) -> str:
        """A game that was judged under this name need not be judged again."""
        [(unit, amount)] = self._budget.to_json().items()
        spec = f"{self.bot}, " if isinstance(self.bot, str) else ""
        return f"{spec}{judge_name(create_judge(self.bot, 'board'))}, {amount:g} {unit}"

    @property
    def _budget(self) -> Budget:
        return self.budget or default_budget("board")

    def on_one_thread(self) -> "Coach":
        return replace(self, budget=replace(self._budget, threads=1))

    def _check_running(self) -> None:
        """Part of a game would count as a game with few slips, so there is no partial result."""
        if self._budget.stop and self._budget.stop.is_set():
            raise InvalidInput("the judging was stopped before the end of the game")

    def _while_running(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            self._check_running()
            yield item

    def judge_game(
        self, record: Record, player: str, name: str = "", progress: Progress | None = None
    ) -> Lesson:
        """Review the player's decisions, tally them, and make a puzzle of each mistake and blunder."""
        seat, judge = seat_of(record, player), create_judge(self.bot, "board")
        found = review(record, [player], bot=judge, budget=self._budget, seed=self.seed, progress=progress)
        [summary] = found.players
        self._check_running()
        if not summary.decisions:
            why = f": {found.skipped[-1].reason}" if found.skipped else ""
            raise InvalidInput(f"none of {summary.name}'s decisions can be judged{why}")
        sound = {one.number for one in found.decisions if one.verdict.grade is Grade.BEST}
        id, choices = game_id(record, player), self._while_running(choices_of(record, seat, self.seed))
        game = JudgedGame(
            id=id,
            name=name,
            player=summary.name,
            judge=self.name,
            # Each game has dice of its own, or the same noise would recur in all and not average out.
            tally=tally(choices, judge, derive_seed(self.seed, id), sound),
            skipped=summary.skipped,
            errors=len(found.errors()),
            lost=round(summary.lost, 4),
            luck=round(summary.luck, 4),
            result=summary.result,
        )
        return Lesson(game, list(self._puzzles(judge, found, name)))

    def _puzzles(self, judge: Judge, found: Review, name: str) -> Iterator[Puzzle]:
        for one in self._while_running(found.errors(Grade.MISTAKE)):
            assert one.verdict.better
            if puzzle := set_puzzle(
                judge,
                one.position,
                one.move,
                one.verdict.better.move,
                derive_seed(self.seed, "puzzle", one.number),
                loss=round(one.verdict.loss, 4),
                source=f"move {one.label} of {name or 'your game'}",
                assumed=list(one.assumed),
            ):
                yield puzzle
