"""Does the coach place a player rightly, name their fault, and set sound puzzles?

python -m benchmarks.coach levels --games 30
python -m benchmarks.coach faults --games 30
python -m benchmarks.coach puzzles --puzzles 100
"""

import itertools
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import click

from ttrai.arena import play
from ttrai.board.moves import BoardMove, DrawCard, DrawTickets, Keep
from ttrai.board.position import BoardPosition
from ttrai.bot import Advice, Bot, Budget, ask
from ttrai.cards import Color
from ttrai.chance import derive_seed
from ttrai.game import Record
from ttrai.games import deal
from ttrai_bots.advice import create_judge, estimates
from ttrai_bots.catalog import DEFAULT_BOT, create_bot
from ttrai_bots.coach.games import Coach, JudgedGame
from ttrai_bots.coach.habits import Habit, is_block
from ttrai_bots.coach.progress import ProgressReport
from ttrai_bots.coach.puzzles import (
    AS_GOOD,
    SOLVING_PLAYOUTS,
    Puzzle,
    bot_puzzle,
    falls_short,
)
from ttrai_bots.coach.tally import choices_of, tally

PUPIL, RIVAL, BEGINNER = "Ann", "expert:level=3", "expert:level=1"
LONG_SEARCH = 20 * SOLVING_PLAYOUTS
QUICK_REVIEW = Budget(playouts=48)
"""As the page's quickest. It only finds the mistakes: a puzzle's answer has a search of its own."""
Moves = Sequence[BoardMove]


@dataclass(frozen=True)
class Faulty(Bot):
    """`quick`, held to the moves that its fault leaves it, where there are any."""

    fault: Callable[[BoardPosition], Moves]

    def suggest(self, position: BoardPosition, budget: Budget, seed: int) -> Advice:
        moves = self.fault(position)
        return ask(create_bot("quick"), position.restricted_to(moves) if moves else position, budget, seed)


def keeps_every_ticket(position: BoardPosition) -> Moves:
    return [Keep(frozenset(position.offered_tickets))] if position.offered_tickets else []


def no_fault(position: BoardPosition) -> Moves:
    return []


def never_blocks(position: BoardPosition) -> Moves:
    if not is_block(position, create_bot("quick").suggest(position, Budget(), 0).move):
        return []
    return [move for move in position.legal_moves if not is_block(position, move)]


def grabs_locomotives(position: BoardPosition) -> Moves:
    drawing = isinstance(create_bot("quick").suggest(position, Budget(), 0).move, DrawCard)
    return [move for move in position.legal_moves if drawing and move == DrawCard(Color.LOCOMOTIVE)]


def only_draws_blind(position: BoardPosition) -> Moves:
    drawing = isinstance(create_bot("quick").suggest(position, Budget(), 0).move, DrawCard)
    return [move for move in position.legal_moves if drawing and move == DrawCard()]


def draws_tickets_at_once(position: BoardPosition) -> Moves:
    fresh = not any(
        event.seat == position.seat and event.move == DrawTickets() for event in position.history or ()
    )
    return [move for move in position.legal_moves if fresh and move == DrawTickets()]


FAULTS = {
    keeps_every_ticket: Habit.TOO_MANY_TICKETS,
    never_blocks: Habit.MISSED_BLOCK,
    grabs_locomotives: Habit.FACE_UP_LOCOMOTIVE,
    only_draws_blind: Habit.MISSED_CARD,
    draws_tickets_at_once: Habit.RASH_TICKET_DRAW,
    no_fault: None,
}


def games_of(
    pupil: Bot, seed: int, players: int = 2, map_name: str = "usa", rival: str = RIVAL
) -> Iterator[Record]:
    """The pupil takes each seat in turn."""
    for number in itertools.count():
        names = [PUPIL if seat == number % players else f"Bot {seat}" for seat in range(players)]
        game = deal(names, derive_seed(seed, "coach", number), map=map_name)
        list(play(game, [pupil if name == PUPIL else create_bot(rival) for name in names], Budget(), number))
        yield game.record()


def report_on(records: Iterator[Record], games: int) -> ProgressReport:
    """Levels and habits rest on the tallies alone, so this spares the reviews, which take far longer."""
    judge, judged = create_judge(DEFAULT_BOT, "board"), []
    for number, record in enumerate(itertools.islice(records, games)):
        found = tally(choices_of(record, record.names.index(PUPIL), 0), judge, number)
        judged.append(JudgedGame(id=str(number), player=PUPIL, judge="", tally=found))
    return ProgressReport(tuple(judged))


@click.group(help=__doc__, invoke_without_command=True)
@click.pass_context
def main(context: click.Context) -> None:
    if context.invoked_subcommand is None:
        for command in (levels, faults, puzzles):
            context.invoke(command)


games_option = click.option("--games", default=3, show_default=True)
seed_option = click.option("--seed", default=1, show_default=True)


@main.command()
@games_option
@click.option("--players", default=2, show_default=True)
@click.option("--map", "map_name", default="usa", show_default=True)
@seed_option
def levels(games: int, players: int, map_name: str, seed: int) -> None:
    """Report on the games of levels 1 to 4."""
    for level in range(1, 5):
        start, pupil = time.process_time(), create_bot(f"expert:level={level}")
        report = report_on(games_of(pupil, derive_seed(seed, level), players, map_name), games)
        beside = ", ".join(f"{one.points:.0f}" for one in report.levels)
        print(f"level {level}: {report.summary} The levels lose {beside}.", end=" ")
        print(f"{time.process_time() - start:.0f} CPU s", flush=True)


@main.command()
@games_option
@click.option("--fault", "only", type=click.Choice([fault.__name__ for fault in FAULTS]), multiple=True)
@seed_option
def faults(games: int, only: tuple[str, ...], seed: int) -> None:
    """Report on the games of `quick` with one fault."""
    for fault, habit in FAULTS.items():
        if not only or fault.__name__ in only:
            habits = report_on(games_of(Faulty(fault), seed), games).habits
            found = "named first" if habits and habits[0].habit == habit else "NOT named first"
            verdict = found if habit else "for comparison"
            named = "; ".join(f"{one.habit} {one.cost}" for one in habits)
            print(f"{fault.__name__}: {verdict}, in {games} games: {named}", flush=True)


def own_puzzles(seed: int) -> Iterator[Puzzle]:
    """Two beginners make many mistakes, and keep the game open enough for those to matter."""
    coach = Coach(budget=QUICK_REVIEW)
    for record in games_of(create_bot(BEGINNER), seed, rival=BEGINNER):
        yield from coach.judge_game(record, PUPIL).puzzles


@main.command()
@click.option("--puzzles", "count", default=2, show_default=True)
@seed_option
@click.option("--threads", default=1, show_default=True, help="For the long search. The result is the same.")
def puzzles(count: int, seed: int, threads: int) -> None:
    """Search each puzzle again with 20 times the budget. Half are a player's own, and half a newcomer's."""
    judge, start, agreed = create_judge(DEFAULT_BOT, "board"), time.process_time(), Counter[str]()
    newcomers = (bot_puzzle(derive_seed(seed, number)) for number in itertools.count())
    both = itertools.chain.from_iterable(zip(own_puzzles(seed), newcomers, strict=False))
    for number, puzzle in enumerate(itertools.islice(both, count), 1):
        position = puzzle.read_position()
        named = [position.read_move(puzzle.answer), position.read_move(puzzle.played)]
        budget = Budget(playouts=LONG_SEARCH, threads=threads)
        advice = judge.evaluate(position, named, budget, derive_seed(seed, "long", number))
        answer, played = (next(one for one in estimates(advice) if one.move == move) for move in named)
        agreed["accepts the answer, as a player's is accepted"] += not falls_short(answer)
        agreed["puts the answer within 2 points of its best"] += answer.loss < AS_GOOD
        agreed["puts the answer 2 points above the mistake"] += played.loss - answer.loss >= AS_GOOD
        click.echo(
            f"{number} ({puzzle.source}, {puzzle.topic}): {answer.move} loses {answer.loss:.1%} ± "
            f"{answer.gap_error:.1%} to {advice.move}, and the mistake {played.loss:.1%}; "
            f"{time.process_time() - start:.0f} CPU s",
            err=True,
        )
    for what, times in agreed.items():
        print(f"a search of {LONG_SEARCH:,} playouts {what} in {times} of {count} puzzles")


if __name__ == "__main__":
    main()
