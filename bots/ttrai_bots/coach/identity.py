"""Names that stay the same from one run to the next: of a game, a puzzle and a judge."""

import hashlib
import json
from importlib.metadata import version
from typing import Any

from ttrai.bot import Budget, Judge
from ttrai_bots.catalog import with_own_budget
from ttrai_bots.network_player import NetworkPlayer


def fingerprint(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def judge_name(judge: Judge) -> str:
    """The release and the weights, either of which changes what a move is found to be worth."""
    judge, _ = with_own_budget(judge, Budget())
    weights = judge.evaluators.both.tobytes() if isinstance(judge, NetworkPlayer) else b""
    return f"ttrai {version('ttrai')}, weights {hashlib.sha256(weights).hexdigest()[:8]}"
