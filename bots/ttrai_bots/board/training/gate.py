"""The match that new weights must win before they ship."""

import click

from ttrai.board.maps import load_map
from ttrai_bots.board.training.match import play_match
from ttrai_bots.compiled.struct import Array

GAMES, SEED = 12_000, 1
TABLES = {"two_players": 2, "more_players": 4}


def beats(challenger: Array, holder: Array) -> bool:
    """Whether some network is new, and each that is wins clearly more than its share against the old one."""
    verdicts = []
    for part, players in TABLES.items():
        if challenger[part].tobytes() == holder[part].tobytes():
            continue
        match = play_match(challenger[part][0], holder[part][0], load_map("usa"), players, GAMES, SEED)
        click.echo(
            f"At {players} players the new network won {match['win_share']:.1%} of {match['games']:,} games "
            f"({match['win_share_low']:.1%} to {match['win_share_high']:.1%})"
        )
        verdicts.append(match["win_share_low"] > match["even_share"])
    return bool(verdicts) and all(verdicts)
