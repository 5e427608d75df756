"""Judging many games on the tournament's workers, each of them once."""

from collections import Counter
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

from ttrai.arena.tournament import hire_workers
from ttrai.bot import Budget, Judge
from ttrai.errors import Fault, InvalidInput
from ttrai.game import Json, Record
from ttrai.games import read_record
from ttrai_bots.advice import create_judge
from ttrai_bots.catalog import DEFAULT_BOT
from ttrai_bots.coach.games import Coach, Lesson, game_id
from ttrai_bots.coach.notebook import Notebook
from ttrai_bots.coach.progress import ProgressReport
from ttrai_bots.judging.review import Progress


class _Task(NamedTuple):
    name: str
    record: Json


@dataclass(frozen=True)
class _Judging:
    """The work, and also a worker's table for it. A game's number is its place among the tasks."""

    coach: Coach
    player: str
    tasks: Sequence[_Task]

    def open_table(self) -> "_Judging":
        return self

    def prepare(self) -> None:
        create_judge(self.coach.bot, "board")

    def introduce(self) -> list[str]:
        return [self.coach.name]

    def play(self, number: int) -> tuple[int, Lesson | InvalidInput]:
        name, record = self.tasks[number]
        try:
            return number, self.coach.judge_game(read_record(record), self.player, name)
        except InvalidInput as error:
            return number, error

    def close(self) -> None:
        """It holds nothing open."""

    def results(self, workers: int) -> Generator[Lesson | InvalidInput, None, None]:
        """In the order of the tasks, which is the order that a notebook keeps."""
        early, due = dict[int, Lesson | InvalidInput](), 0
        with closing(hire_workers(self, min(workers, len(self.tasks)), None)) as pool:
            pool.start()
            for number, result in pool.play(iter(range(len(self.tasks)))):
                early[number] = result
                while due in early:
                    yield early.pop(due)
                    due += 1


def _regular(records: Sequence[Record]) -> str:
    """The one player who is in more of the games than anyone else."""
    counts = Counter(name for record in records for name in record.names)
    most = [name for name, count in counts.items() if count == max(counts.values())]
    if len(most) > 1:
        raise InvalidInput(f"say whose games these are: {' or '.join(most[:6])}", "player")
    return most[0]


def review_progress(
    records: Mapping[str, Record] | Sequence[Record],
    player: str | None = None,
    *,
    notebook: Notebook | None = None,
    bot: str | Judge = DEFAULT_BOT,
    budget: Budget | None = None,
    seed: int = 0,
    workers: int = 1,
    progress: Progress | None = None,
) -> ProgressReport:
    """Report on one player's games, given oldest first, and by name if they have names.

    Each is added to the notebook with its puzzles, unless this judge has judged it already. A game that
    cannot be judged is listed in the report's `left_out`. `budget` is as for `review`.
    """
    if not isinstance(records, Mapping):
        records = {f"game {number}": record for number, record in enumerate(records, 1)}
    if not records:
        raise InvalidInput("there is no game to judge")
    if workers < 1:
        raise InvalidInput(f"must be at least 1, not {workers}", "workers")
    player, notebook = player or _regular(list(records.values())), notebook or Notebook()
    coach, names, left_out = Coach(bot, budget, seed).on_one_thread(), dict[str, str](), list[Fault]()
    for name, record in records.items():
        try:
            if (first := names.setdefault(game_id(record, player), name)) != name:
                left_out.append(Fault(name, f"it is the same game as {first}"))
        except InvalidInput as error:
            left_out.append(Fault(name, "; ".join(fault.message for fault in error.faults)))

    def is_judged(id: str) -> bool:
        return id in notebook.games and notebook.games[id].judge == coach.name

    if tasks := [_Task(name, records[name].to_json()) for id, name in names.items() if not is_judged(id)]:
        with closing(_Judging(coach, player, tasks).results(workers)) as results:
            for done, (task, result) in enumerate(zip(tasks, results, strict=True), 1):
                if isinstance(result, InvalidInput):
                    left_out.append(Fault(task.name, str(result)))
                else:
                    notebook.add(result)
                if progress:
                    progress(done, len(tasks))
    games = [
        notebook.games[id].model_copy(update={"name": name}) for id, name in names.items() if is_judged(id)
    ]
    if not games:
        raise InvalidInput(left_out)
    return ProgressReport(tuple(games), tuple(left_out))
