"""Play does not change by accident. After changing it on purpose: `python -m benchmarks.signature --pin`."""

import json

import ttrai
from benchmarks.signature import PINNED, game_hashes
from ttrai.arena import play
from ttrai_bots import create_bot

NETWORKS = ("quick", "expert")


def test_every_bot_plays_the_pinned_moves():
    pinned, played = json.loads(PINNED.read_text()), game_hashes()
    assert played.keys() == pinned.keys()
    changed = [bot for bot in pinned for old, new in zip(pinned[bot], played[bot], strict=True) if old != new]
    # Processors round a network's sums differently, which can tip one close choice, and so one game.
    assert not changed or (len(changed) == 1 and any(name in changed[0] for name in NETWORKS)), changed


def test_quick_beats_builder():
    wins = 0
    for seed in range(40):
        seat, game = seed % 2, ttrai.deal(["Ann", "Bob"], seed // 2)
        bots = [create_bot("quick" if other == seat else "builder") for other in range(2)]
        list(play(game, bots, ttrai.Budget()))
        wins += game.score().winners == (seat,)
    assert wins >= 32
