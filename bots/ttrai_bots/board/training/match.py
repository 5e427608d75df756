"""Two networks against each other in the compiled engine, as `quick` plays them."""

from collections.abc import Callable

import numpy as np

from ttrai.arena.estimates import Ratio
from ttrai.board.map import Map
from ttrai.board.rules import STANDARD
from ttrai.game import Json
from ttrai_bots.board.engine.scoring import result_for
from ttrai_bots.board.observe.clues import NETWORK
from ttrai_bots.board.training.league import BEGINNING, NO_BATCH, League, Seat
from ttrai_bots.board.training.self_play import LEARNER
from ttrai_bots.compiled.struct import Array


def play_match(
    new: Array,
    old: Array,
    game_map: Map,
    players: int,
    games: int,
    seed: int,
    show: Callable[[int, int], None] = lambda played, games: None,
) -> Json:
    """The new network's share of wins against the old in all other seats, each deal from each seat."""
    league, wins, deals = League(game_map), Ratio(), -(-games // players)
    league.networks[LEARNER], league.networks[BEGINNING] = new, old
    scores = league.playouts.view(np.recarray)[0].scores
    # A stream of its own, so that these are not deals that it learned from.
    stream = np.random.default_rng(seed).spawn(1)[0]
    for deal in range(1, deals + 1):
        deal_seed, won = int(stream.integers(1 << 62)), 0.0
        for seat in range(players):
            seats = [Seat(NETWORK, LEARNER if other == seat else BEGINNING) for other in range(players)]
            league.play(game_map, STANDARD, seats, deal_seed, NO_BATCH)
            won += result_for(scores, players, seat)[0]
        wins.add(won, players)
        show(deal * players, deals * players)
    share = wins.rate()
    assert share, "a match has games"
    return {
        "games": share.cases,
        "win_share": share.value,
        "win_share_low": share.low,
        "win_share_high": share.high,
        "even_share": 1 / players,
    }
