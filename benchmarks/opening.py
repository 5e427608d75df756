"""What does each bot's opening keep lose? Whole games of `quick` say what every keep of an offer is worth."""

import json
from pathlib import Path

import click
import numpy as np

import ttrai
from ttrai_bots import suggest
from ttrai_bots.board.search.forecast import forecast

BOTS = "quick,expert:playouts=70,expert:playouts=1500"
JUDGE_SEED = 1
"""No bot searches with it, so none has seen the games that judge it."""


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--bots", default=BOTS)
@click.option("--offers", default=100)
@click.option("--games", default=2000, help="For each keep.")
@click.option("--map", "map_name", default="usa")
@click.option("--seed", default=8_000_000, help="Of the first deal.")
@click.option(
    "--log", type=Path, help="Keeps what each keep is worth, for a later run with the same weights."
)
def main(bots: str, offers: int, games: int, map_name: str, seed: int, log: Path | None) -> None:
    judged = [json.loads(line) for line in log.read_text().splitlines()] if log and log.exists() else []
    losses: dict[str, list[float]] = {spec: [] for spec in bots.split(",") if spec}
    for number in range(offers):
        position = ttrai.deal(["Ann", "Bob"], seed + number, map=map_name).position(number % 2)
        keeps = position.legal_moves
        if number == len(judged):
            judged.append([forecast(position, keep, games, JUDGE_SEED).wins.mean() for keep in keeps])
            if log:
                with log.open("a") as file:
                    print(json.dumps(judged[-1]), file=file)
        for spec, lost in losses.items():
            kept = suggest(position, spec, seed=seed + number).move
            lost.append(100 * (max(judged[number]) - judged[number][keeps.index(kept)]))
    for spec, lost in losses.items():
        error = np.std(lost) / offers**0.5
        print(f"{spec} loses {np.mean(lost):.2f} ± {error:.2f} points, and at worst {max(lost):.1f}")


if __name__ == "__main__":
    main()
