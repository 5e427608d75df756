"""A mistake as a puzzle: setting it, marking an answer, and when it comes back."""

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from ttrai.arena import play
from ttrai.board.moves import DrawCard
from ttrai.board.position import BoardPosition
from ttrai.bot import Budget, Judge
from ttrai.chance import derive_seed, shuffled
from ttrai.errors import InvalidInput
from ttrai.game import Json, Move, Position
from ttrai.games import deal, read_position
from ttrai.schema import Count, Faults, Schema, check_player_count
from ttrai_bots.advice import Estimate, create_judge, estimates
from ttrai_bots.board.analysis.checks import board_position
from ttrai_bots.catalog import DEFAULT_BOT, create_bot
from ttrai_bots.coach.habits import Topic, classify
from ttrai_bots.coach.identity import fingerprint, judge_name
from ttrai_bots.judging.grading import THRESHOLDS, Grade

SOLVING_PLAYOUTS, MEASURING_PLAYOUTS = 400, 200
"""One search finds the answer, and another measures a move against it."""
MARKING_PLAYOUTS = 600
GLANCING_PLAYOUTS = 32
AS_GOOD = THRESHOLDS[Grade.INACCURACY]
_MINUTE, _DAY = 60, 86_400
WAITS_S = (10 * _MINUTE, _DAY, 7 * _DAY)
"""Until a puzzle that was missed comes back: after the miss, and after each right answer since."""
_WAIT_WORDS = ("ten minutes", "a day", "a week")
FROM_BOTS = "a game between bots"
_NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")
_SLOPPY_BOT = "expert:level=3"
_MOST_GAMES = 50
"""Bots' games to search in a row without finding a puzzle."""


class Puzzle(Schema):
    id: str
    position: Json
    """As the player saw it."""
    played: Json
    """The mistake."""
    answer: Json
    reason: str = ""
    loss: Annotated[float, Field(ge=0, le=1)]
    """The win probability that the mistake gave away."""
    topic: Topic
    source: str = ""
    """Where it comes from, in words."""
    assumed: list[str] = Field(default_factory=list)
    """What was filled in because the record leaves it out."""
    judge: str = ""
    due: Annotated[float, Field(ge=0, allow_inf_nan=False)] | None = None
    """When to ask it, in seconds since 1970: 0 while it is new, and None once it is learned."""
    misses: Count = 0
    streak: Count = 0
    """Right answers since the last miss."""

    def read_position(self) -> BoardPosition:
        return board_position(read_position(self.position), "the coach")

    def to_json(self) -> Json:
        return self.model_dump(mode="json")


@dataclass(frozen=True)
class Marking:
    """The verdict on an answer."""

    right: bool
    text: str
    """The verdict, the puzzle's answer, its reason and what comes next, in words."""
    puzzle: Puzzle
    """With the answer counted, to be kept in place of the old one."""

    def to_json(self) -> Json:
        return {"right": self.right, "text": self.text, "puzzle": self.puzzle.to_json()}


def falls_short(estimate: Estimate) -> bool:
    """Whether a move is shown to be worse than the best, by enough to matter."""
    return estimate.loss >= AS_GOOD and not estimate.close


def _measure(
    judge: Judge, position: Position, moves: Sequence[Move], playouts: int, seed: int
) -> dict[Move, Estimate]:
    advice = judge.evaluate(position.restricted_to(moves), moves, Budget(playouts=playouts), seed)
    return {one.move: one for one in estimates(advice)}


def set_puzzle(
    judge: Judge, position: Position, played: Move, better: Move, seed: int, **about: Any
) -> Puzzle | None:
    """A puzzle that is due now, unless this very position shows nothing wrong with the move played.

    A move that is `better` need not be the best, so the answer is searched for afresh.
    `about` are more of the puzzle's fields.
    """
    best = judge.evaluate(
        position, [better], Budget(playouts=SOLVING_PLAYOUTS), derive_seed(seed, "solve")
    ).move
    if best == played:
        return None
    found = _measure(judge, position, [best, played], MEASURING_PLAYOUTS, derive_seed(seed, "measure"))
    answer = found[best]
    loss = answer.win_probability - found[played].win_probability
    if loss < AS_GOOD:
        return None
    data = position.to_json()
    fields: Json = {
        "id": fingerprint(data),
        "position": data,
        "played": played.to_json(),
        "answer": answer.move.to_json(),
        "reason": answer.reason,
        "loss": round(loss, 4),
        "topic": classify(board_position(position, "the coach"), played, answer.move).topic,
        "judge": judge_name(judge),
        "due": 0,
    }
    return Puzzle(**fields | about)


def _teaches(judge: Judge, position: Position, played: Move, seed: int) -> Puzzle | None:
    """A puzzle from a bot's move, if that is a clear mistake and a blind draw would not do instead."""
    favourite = judge.suggest(position, Budget(playouts=0), seed).move
    if favourite in (played, DrawCard()):
        return None
    glance = _measure(judge, position, [favourite, played], GLANCING_PLAYOUTS, seed)
    if glance[played].loss < THRESHOLDS[Grade.BLUNDER]:
        return None
    puzzle = set_puzzle(judge, position, played, favourite, seed, source=FROM_BOTS)
    if puzzle is None or puzzle.loss < THRESHOLDS[Grade.MISTAKE]:
        return None
    answer = position.read_move(puzzle.answer)
    wrong = [played, *({DrawCard()} & {*position.legal_moves} - {played})]
    if answer in wrong:
        return None
    found = _measure(judge, position, [answer, *wrong], MEASURING_PLAYOUTS, derive_seed(seed, "confirm"))
    return puzzle if all(falls_short(found[move]) for move in wrong) else None


def bot_puzzle(seed: int, players: int = 2, *, stop: threading.Event | None = None, **options: Any) -> Puzzle:
    """A puzzle from a game between bots. `options` are those of `ttrai.deal`, such as `map`."""
    judge, bot = create_judge(DEFAULT_BOT, "board"), create_bot(_SLOPPY_BOT)
    check_player_count(players, 2, len(_NAMES))
    for attempt in range(_MOST_GAMES):
        game = deal(_NAMES[:players], derive_seed(seed, "puzzle", attempt), **options)
        list(play(game, [bot] * players, Budget(), attempt))
        decisions = [one for one in game.record().decisions() if one.number > players]
        for one in shuffled(decisions, seed, attempt):
            if stop and stop.is_set():
                raise InvalidInput("the search for a puzzle was stopped")
            assert one.position and one.move
            if puzzle := _teaches(judge, one.position, one.move, derive_seed(seed, attempt, one.number)):
                return puzzle
    raise InvalidInput(f"{_MOST_GAMES} games on this map held no clear mistake to make a puzzle of", "map")


def _verdict(puzzle: Puzzle, position: Position, move: Move) -> tuple[bool, str]:
    faults = Faults()
    answer = faults.attempt("answer", position.read_move, puzzle.answer)
    played = faults.attempt("played", position.read_move, puzzle.played)
    faults.check()
    assert answer
    if move == answer:
        return True, "Right."
    instead = f"Better is to {answer}."
    if move == played:
        return False, f"That was played in the game. It loses {_points(puzzle.loss)}. {instead}"
    judge, seed = create_judge(DEFAULT_BOT, "board"), derive_seed(puzzle.id, "mark")
    found = _measure(judge, position, [answer, move], MARKING_PLAYOUTS, seed)[move]
    if falls_short(found):
        return False, f"That loses {_points(found.loss)}. {instead}"
    if found.loss < AS_GOOD:
        return True, f"Right: that is as good as the coach's move, which is to {answer}."
    return True, f"Accepted: that cannot be told apart from the coach's move, which is to {answer}."


def _points(loss: float) -> str:
    return f"about {100 * loss:.0f} points of win probability"


def _rescheduled(puzzle: Puzzle, right: bool, now: float) -> Puzzle:
    misses, streak = puzzle.misses + (not right), puzzle.streak + 1 if right else 0
    due = now + WAITS_S[streak] if misses and streak < len(WAITS_S) else None
    return puzzle.model_copy(update={"misses": misses, "streak": streak, "due": due})


def mark_answer(puzzle: Puzzle, move: Move, now: float | None = None) -> Marking:
    """Mark a legal move. Any is right that a search cannot show to be worse than the puzzle's own answer."""
    position = puzzle.read_position()
    right, verdict = _verdict(puzzle, position, position.read_move(move.to_json()))
    after = _rescheduled(puzzle, right, int(time.time()) if now is None else now)
    again = "" if after.due is None else f" This puzzle comes back in {_WAIT_WORDS[after.streak]}."
    return Marking(right, f"{verdict} {puzzle.reason}{again}", after)
