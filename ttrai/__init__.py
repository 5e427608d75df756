"""The games of ttrai: maps, rules, positions, records, the bot interface and the arena."""

from ttrai.bot import Advice, Bot, Budget, Judge, Suggestion
from ttrai.cards import Color
from ttrai.errors import Fault, IllegalMove, InvalidInput
from ttrai.files import read_file
from ttrai.game import Decision, Game, Move, Position, Record, Score
from ttrai.games import deal, read_position, read_record, score

__all__ = [
    "Advice",
    "Bot",
    "Budget",
    "Color",
    "Decision",
    "Fault",
    "Game",
    "IllegalMove",
    "InvalidInput",
    "Judge",
    "Move",
    "Position",
    "Record",
    "Score",
    "Suggestion",
    "deal",
    "read_file",
    "read_position",
    "read_record",
    "score",
]
