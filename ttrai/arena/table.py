"""Where one worker plays its games: it seats the bots, keeps them running, and rules on their faults."""

import itertools
import json
from collections.abc import Callable, Sequence
from importlib.metadata import version
from typing import NamedTuple

from ttrai.arena.entrants import Entrant, Kind
from ttrai.arena.loop import Turn, play
from ttrai.arena.outcome import Cause, Forfeit, Outcome, Played
from ttrai.arena.outside import BotFault, BotMakers, OutsideBot
from ttrai.arena.program import ClassBot, ProgramBot
from ttrai.arena.settings import Settings
from ttrai.arena.studies import study_of
from ttrai.bot import Bot
from ttrai.chance import derive_seed
from ttrai.errors import IllegalMove, InvalidInput
from ttrai.game import Game
from ttrai.games import game_kind

MAX_MOVES = 20_000
"""A game that bots drag out this long is scored as it stands."""
_LONGEST_DETAIL = 300


class Job(NamedTuple):
    """All that a worker is told."""

    settings: Settings
    makers: BotMakers
    keep: bool
    """Whether the records, and the facts for the report, are wanted."""
    examples: Callable[[Game, Sequence[Turn]], bytes] | None = None
    """Makes training data of a game, given as it was dealt and with its turns. It is pickled."""

    def open_table(self) -> "ArenaTable":
        return ArenaTable(self)


class ArenaTable:
    def __init__(self, job: Job) -> None:
        self._settings, self._makers, self._keep, self._examples = job
        self._kind = game_kind(self._settings.game)
        self._study = study_of(self._settings.game, self._settings.options)
        # Seats do not carry the bots' names, so that no bot can play to a known opponent.
        self._names = [f"P{seat + 1}" for seat in range(self._settings.players)]
        self._bots: dict[tuple[int, int, int], Bot] = {}

    def prepare(self) -> None:
        """Have the built-in bots ready to play."""
        entrants = enumerate(self._settings.entrants)
        for bot in [self._bot(index) for index, entrant in entrants if entrant.kind is Kind.BUILT_IN]:
            bot.prepare()

    def introduce(self) -> list[str]:
        """Try every bot once, and give the name and version of each. Refuses one that can never play."""
        self.prepare()
        return [self._identity(index, entrant) for index, entrant in enumerate(self._settings.entrants)]

    def play(self, number: int) -> Played:
        settings = self._settings
        seats = settings.schedule.seats(number)
        rotation = settings.schedule.rotation_of(number)
        bots = [self._bot(index, seats[:seat].count(index), rotation) for seat, index in enumerate(seats)]
        deal_seed = derive_seed("deal", settings.seed, settings.schedule.deal_of(number))
        game = self._kind.deal(self._names, deal_seed, settings.options)
        moves, thinking_ms = [0] * len(seats), [0.0] * len(seats)
        dealt, turns = game.copy() if self._examples else None, list[Turn]()
        forfeit = _start(bots, number) or self._play_out(game, bots, number, turns)
        for seat, advice in turns:
            moves[seat] += 1
            thinking_ms[seat] += advice.elapsed_ms
        if forfeit:
            winners = tuple(seat for seat, index in enumerate(seats) if index != seats[forfeit.seat])
            scores = facts = None
        else:
            score = game.score()
            winners, scores = score.winners, score.totals
            facts = self._study.note(game, score) if self._keep else None
        self._finish(game, bots, winners, forfeit)
        times = tuple(round(spent, 3) for spent in thinking_ms)
        outcome = Outcome(number, seats, winners, scores, tuple(moves), times, forfeit, facts)
        record = _encode(game.record().to_json()).encode() if self._keep else None
        examples = self._examples(dealt, turns) if self._examples and dealt and not forfeit else None
        return Played(outcome, record, examples)

    def close(self) -> None:
        for bot in self._bots.values():
            if isinstance(bot, OutsideBot):
                bot.stop()

    def _bot(self, index: int, copy: int = 0, rotation: int = 0) -> Bot:
        """A program or class has a process for each rotation, and for each seat that it holds in one.

        So no process sees two hands of a game, or meets a deal again from its rival's seat.
        """
        entrant = self._settings.entrants[index]
        key = index, copy, rotation if entrant.kind in (Kind.CLASS, Kind.PROGRAM) else 0
        if key not in self._bots:
            if entrant.kind is Kind.BUILT_IN:
                bot = self._makers.built_in(entrant.target, self._settings.game)
            elif entrant.kind is Kind.SERVER:
                bot = self._makers.server(entrant, self._settings)
            else:
                bot = (ClassBot if entrant.kind is Kind.CLASS else ProgramBot)(entrant, self._settings)
            self._bots[key] = bot
        return self._bots[key]

    def _identity(self, index: int, entrant: Entrant) -> str:
        bot = self._bot(index)
        if not isinstance(bot, OutsideBot):
            return f"ttrai {version('ttrai')}"
        try:
            return _plain(bot.start())
        except InvalidInput as error:
            raise InvalidInput(f"{entrant.name} cannot play: {_plain(str(error))}", "bots") from None
        except BotFault:
            # It may start next time. Each game that it does not start for is a forfeit.
            bot.stop(at_once=True)
            return ""

    def _play_out(self, game: Game, bots: Sequence[Bot], number: int, turns: list[Turn]) -> Forfeit | None:
        """Play the game, adding each move to `turns`."""
        try:
            turns += itertools.islice(play(game, bots, self._settings.budget, number), MAX_MOVES)
        except BotFault as fault:
            cause, detail = fault.cause, str(fault)
        except IllegalMove as error:
            cause, detail = Cause.ILLEGAL_MOVE, str(error)
        except Exception as error:
            cause, detail = Cause.CRASH, f"{type(error).__name__}: {error}"
        else:
            return None
        return Forfeit(game.movers[0], cause, _plain(detail))

    def _finish(
        self, game: Game, bots: Sequence[Bot], winners: Sequence[int], forfeit: Forfeit | None
    ) -> None:
        for seat, bot in enumerate(bots):
            if not isinstance(bot, OutsideBot):
                continue
            if forfeit and forfeit.seat == seat:
                bot.stop(at_once=True)
                continue
            names = [self._names[winner] for winner in winners]
            bot.finish(game.score(), names, self._names[forfeit.seat] if forfeit else None)
            if self._settings.isolate:
                bot.stop()


_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def _start(bots: Sequence[Bot], number: int) -> Forfeit | None:
    for seat, bot in enumerate(bots):
        if isinstance(bot, OutsideBot):
            # Neither the tournament's seed nor the deal goes into it.
            bot.game_id = f"{derive_seed('game', number):016x}"
            try:
                bot.start()
            except (BotFault, InvalidInput) as error:
                return Forfeit(seat, Cause.NO_START, _plain(str(error)))
    return None


def _plain(text: str) -> str:
    """A bot's words, cut short and with nothing that a terminal would act on."""
    return "".join(char if char.isprintable() else " " for char in text[:_LONGEST_DETAIL]).strip()
