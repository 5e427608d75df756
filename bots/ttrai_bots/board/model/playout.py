"""The state of one playout: a game, and all that is needed to play it."""

import math

import numpy as np

from ttrai.board.map import MAX_PLAYERS
from ttrai_bots.board.engine.scoring import Scores
from ttrai_bots.board.engine.state import NONE, Board, Game
from ttrai_bots.board.model.network import Activations
from ttrai_bots.board.model.scripts import Script
from ttrai_bots.board.observe.cache import FeatureCache, copy_cache, empty_cache
from ttrai_bots.board.observe.choices import Choices
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import Stream
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.compiled.vector import copy

MAX_DECISIONS = 4000
"""Players could try and decline tunnels for ever, so a compiled game stops here and is scored."""


class PlayoutState(Struct):
    starts_cache_line = True
    cache: FeatureCache = scalar(FeatureCache)
    units: Activations = scalar(Activations)
    game: Game = scalar(Game)
    choices: Choices = scalar(Choices)
    scores: Scores = scalar(Scores)
    stream: Stream = scalar(Stream)
    scripts: Array = array(Script, MAX_PLAYERS)
    styles: Array = array(np.int8, MAX_PLAYERS)
    temperatures: Array = array(np.float32, MAX_PLAYERS)
    """How far the network strays from its favourite in each seat. At zero it never does."""


@kernel
def forget_game(playout: PlayoutState) -> None:
    """Drop all that was worked out about the last game, before another is played."""
    empty_cache(playout.cache)
    for seat in range(MAX_PLAYERS):
        playout.scripts[seat].ticket_count = NONE


@kernel
def copy_playout(board: Board, target: PlayoutState, source: PlayoutState) -> None:
    """Copy all that the network needs to play on."""
    copy(target.game, source.game)
    copy_cache(board, source.game.player_count, target.cache, source.cache)


@kernel
def reward(margin: float) -> float:
    """Mostly for winning, and a little for each point, so that there is always something to play for."""
    return 0.5 * math.tanh(margin / 15) + margin / 100
