"""The win probability that each bot loses on a suite of positions from every stage of the game.

Whole games of `quick`, on worlds that all the moves share, settle what each move that some bot chose is
worth. A loss is against the best of those noisy figures, and no other move is tried. That shifts every
bot's loss alike, so read the steps between the bots, which are free of it.
"""

import json
import random
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path

import click
import numpy as np

import ttrai
from ttrai.arena import play
from ttrai.board.position import BoardPosition
from ttrai_bots import create_bot, suggest
from ttrai_bots.board.engine.views import encode_move
from ttrai_bots.board.model.weights import shipped_evaluators
from ttrai_bots.board.search.playouts import SURPRISE, WIN, Line
from ttrai_bots.board.search.root import Root

BOTS = "quick,expert:time_ms=20,expert:time_ms=200,expert:time_ms=2000"
KINDS = ("opening tickets", "early turn", "second card", "middle turn", "late turn")
EARLY_TRAINS, LATE_TRAINS = 32, 14
FIRST_WORLD = 1
"""No bot searches from it, so none has seen the games that judge it."""


@dataclass
class Entry:
    """What is known of one position. Moves are the engine's actions, as text."""

    seed: int
    choices: dict[str, str] = field(default_factory=dict)
    worths: dict[str, float] = field(default_factory=dict)

    def loss(self, spec: str) -> float:
        return 100 * (max(self.worths.values()) - self.worths[self.choices[spec]]) if self.worths else 0.0


def kind_of(position: BoardPosition) -> str | None:
    """None for the final round, which is solved, and for a later keep, which `quick` seldom meets."""
    if position.opening:
        return "opening tickets"
    if position.turns_left is not None or position.offered_tickets:
        return None
    if position.cards_drawn:
        return "second card"
    trains = min(player.trains for player in position.players)
    return "early turn" if trains > EARLY_TRAINS else "middle turn" if trains > LATE_TRAINS else "late turn"


def position_for(seed: int, map_name: str, players: int) -> BoardPosition:
    """From a game of `quick`. The seeds take the kinds in turn."""
    game = ttrai.deal(list("ABCDEF"[:players]), seed, map=map_name)
    seen = [game.position(game.movers[0])]
    turns = play(game, [create_bot("quick")] * players, ttrai.Budget())
    seen += [game.position(game.movers[0]) for _ in turns if not game.over]
    return random.Random(seed).choice([one for one in seen if kind_of(one) == KINDS[seed % len(KINDS)]])


def settle(position: BoardPosition, code: int, games: int) -> float:
    results = Root(position, shipped_evaluators()).play_out([Line(code)], FIRST_WORLD, games, 0, True)
    return float((results[..., WIN] + results[..., SURPRISE]).mean())


def complete(entry: Entry, position: BoardPosition, specs: list[str], games: int) -> None:
    """Where all the bots agree, no game needs playing."""
    for spec in specs:
        if spec not in entry.choices:
            entry.choices[spec] = str(encode_move(position, suggest(position, spec, seed=entry.seed).move))
    if len(moves := set(entry.choices.values())) > 1:
        entry.worths |= {move: settle(position, int(move), games) for move in moves - entry.worths.keys()}


def report(entries: list[Entry], specs: list[str]) -> Iterator[str]:
    yield f"| bot | {' | '.join(KINDS)} | all | less than the bot above |"
    yield "| --- " * (len(KINDS) + 3) + "|"
    losses = np.array([[entry.loss(spec) for entry in entries] for spec in specs])
    kinds = np.array([entry.seed % len(KINDS) for entry in entries])
    for place, (spec, lost) in enumerate(zip(specs, losses, strict=True)):
        means = [lost[kinds == kind].mean() for kind in range(len(KINDS))] + [lost.mean()]
        steps = losses[place - 1] - lost
        step = f"{steps.mean():.2f} ± {steps.std() / len(steps) ** 0.5:.2f}" if place else ""
        yield f"| `{spec}` | {' | '.join(f'{mean:.2f}' for mean in means)} | {step} |"


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--bots", default=BOTS)
@click.option("--positions", type=click.IntRange(len(KINDS)), default=250)
@click.option("--games", default=600, help="For each move.")
@click.option("--map", "map_name", default="usa")
@click.option("--players", default=2)
@click.option("--seed", default=6_000_000, help="Of the first deal.")
@click.option(
    "--log", type=Path, help="Keeps choices and worths, to resume or add bots with the same weights."
)
def main(
    bots: str, positions: int, games: int, map_name: str, players: int, seed: int, log: Path | None
) -> None:
    lines = log.read_text().splitlines() if log and log.exists() else []
    known = {entry.seed: entry for entry in (Entry(**json.loads(line)) for line in lines)}
    entries, specs = [known.get(deal, Entry(deal)) for deal in range(seed, seed + positions)], bots.split(",")
    for entry in entries:
        if entry.choices.keys() >= set(specs):
            continue
        complete(entry, position_for(entry.seed, map_name, players), specs, games)
        if log:
            with log.open("a") as file:
                print(json.dumps(asdict(entry)), file=file)
    print(*report(entries, specs), sep="\n")


if __name__ == "__main__":
    main()
