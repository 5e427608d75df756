"""Play fixed deals with every built-in bot, and print a hash of the moves.

A change that is meant to leave play alone must leave the signature alone.
"""

import hashlib
import json
from pathlib import Path

import click

import ttrai
from ttrai.arena import play
from ttrai_bots import create_bot, list_bots

PINNED = Path(__file__).parent.parent / "tests/bots/samples/signature.json"
BUDGET = ttrai.Budget(playouts=24)
TABLES = {
    "board": [(2, {"map": "usa"}), (3, {"map": "europe"}), (4, {"map": "generated-3", "rules": "casual"})],
    "pile": [(2, {"rounds": 2}), (3, {"rounds": 1}), (5, {"rounds": 1})],
}
SCRIPTS = {"board": "builder", "pile": "greedy"}
"""Who fills the other seats."""


def digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:12]


def game_hash(spec: str, game: str, seed: int) -> str:
    players, options = TABLES[game][seed]
    bots = [create_bot(one, game) for one in [spec] + [SCRIPTS[game]] * (players - 1)]
    table = ttrai.deal(list("ABCDE"[:players]), seed, game=game, **options)
    return digest([turn.advice.move.to_json() for turn in play(table, bots, BUDGET, seed)])


def game_hashes() -> dict[str, list[str]]:
    """For each bot, one for each table."""
    bots = [(info.name, info.game) for info in list_bots()] + [("expert:level=2", game) for game in TABLES]
    return {
        f"{game} {spec}": [game_hash(spec, game, seed) for seed in range(len(TABLES[game]))]
        for spec, game in bots
    }


@click.command(help=__doc__)
@click.option("--pin", is_flag=True, help="Make this the signature that the tests expect.")
def main(pin: bool) -> None:
    hashes = game_hashes()
    for bot, games in sorted(hashes.items()):
        print(f"{bot:22} {digest(games)}")
    print(f"{'signature':22} {digest(hashes)}")
    if pin:
        PINNED.write_text(json.dumps(hashes, indent=2, sort_keys=True) + "\n")


if __name__ == "__main__":
    main()
