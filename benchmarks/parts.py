"""`expert` with a part taken out, for `ttrai tournament --bots py:benchmarks/parts.py:EndgameOnly,quick`."""

from dataclasses import dataclass

from ttrai_bots.board.expert import Expert


@dataclass(frozen=True, kw_only=True)
class EndgameOnly(Expert):
    endgame_only: bool = True


@dataclass(frozen=True, kw_only=True)
class NoBeliefs(Expert):
    beliefs: bool = False
