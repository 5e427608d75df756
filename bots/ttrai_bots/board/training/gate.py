"""The match that new weights must win before they ship."""

import math

import click

from ttrai_bots.board.observe.clues import NETWORK
from ttrai_bots.board.training.league import BEGINNING, League, Seat
from ttrai_bots.board.training.self_play import LEARNER
from ttrai_bots.compiled.struct import Array

GAMES = 12_000
TABLES = {"two_players": 2, "more_players": 4}
DEVIATIONS = 1.96


def beats(challenger: Array, holder: Array) -> bool:
    """Whether some network is new, and each that is wins clearly more than its share against the old one."""
    league, verdicts = League(), []
    for part, players in TABLES.items():
        if challenger[part].tobytes() == holder[part].tobytes():
            continue
        league.networks[LEARNER], league.networks[BEGINNING] = challenger[part][0], holder[part][0]
        share = league.match(Seat(NETWORK, BEGINNING), players, GAMES)["win_share"]
        doubt = DEVIATIONS * math.sqrt(share * (1 - share) / GAMES)
        click.echo(f"At {players} players the new network won {share:.1%} ± {doubt:.1%} of {GAMES:,} games")
        verdicts.append(share - doubt > 1 / players)
    return bool(verdicts) and all(verdicts)
