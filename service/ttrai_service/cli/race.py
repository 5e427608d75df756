"""`ttrai race`."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from ttrai.activities.course import far_end, read_course
from ttrai.activities.race import RACERS, Race, RaceLeg
from ttrai.activities.race_bots import RACE_BOTS
from ttrai.board.map import Route
from ttrai.board.maps import load_map
from ttrai_service.cli.common import json_option, print_json

Say = Callable[[str], None]


@click.command("race")
@click.argument("a")
@click.argument("b", required=False)
@click.option("--map", "map_name", default="usa", help="A built-in map's name, or a map file.")
@click.option(
    "--against", type=click.Choice(["best", "easy", "friend"]), default="best", help="Who plays Red."
)
@click.option("--watch", is_flag=True, help="Let the best bot play Blue for you.")
@click.option("--seed", type=int, help="The same seed makes the easy bot go wrong in the same places.")
@json_option
def command(
    a: str, b: str | None, map_name: str, against: str, watch: bool, seed: int | None, as_json: bool
) -> None:
    """Race from city A to city B, one train a turn. You are Blue, and each racer starts one leg."""
    board = load_map(map_name, Path())
    course = read_course(board, *(board.city_names.split(a) if b is None else (a, b)))
    race = Race.begin(course)
    bots = (RACE_BOTS.get("best") if watch else None, RACE_BOTS.get(against))
    seed = secrets.randbits(63) if seed is None else seed
    say: Say = (lambda _: None) if as_json and all(bots) else partial(click.echo, err=as_json)
    while (seat := race.leg.mover) is not None:
        leg, number, bot = race.leg, len(race.legs), bots[seat]
        if not leg.taken:
            say(f"Leg {number}: {course.start} to {course.goal}. {RACERS[seat]} starts.")
        track = bot(leg, seed).track if bot else _ask(leg, RACERS[seat], say, as_json)
        race = race.after(track)
        _tell_turn(leg, race.legs[number - 1], say)
    if as_json:
        print_json({key: race.to_json()[key] for key in ("from_city", "to_city", "legs", "winners")})
    else:
        click.echo(_result(race))


def _ask(leg: RaceLeg, name: str, say: Say, on_stderr: bool) -> Route:
    """A turn with only one track to lay on needs no answer."""
    assert leg.mover is not None
    city, choices = leg.racers[leg.mover].city, leg.choices
    if len(choices) == 1:
        return choices[0]
    for number, track in enumerate(choices, 1):
        say(f"  {number}  {far_end(track, city)}, {track.length} {track.color}")
    numbers = {str(number): track for number, track in enumerate(choices, 1)}
    towns = {far_end(track, city): track for track in sorted(choices, key=lambda track: -track.length)}
    while True:
        typed = click.prompt(f"{name}, where to from {city}?", prompt_suffix=" ", err=on_stderr).strip()
        town = leg.course.board.city_names.get(typed)
        if chosen := numbers.get(typed) or towns.get(town.name if town else ""):
            return chosen
        say(f"Type a number from 1 to {len(choices)}, or one of those cities.")


def _tell_turn(before: RaceLeg, after: RaceLeg, say: Say) -> None:
    for seat, (name, was, now) in enumerate(zip(RACERS, before.racers, after.racers, strict=True)):
        if now.tracks != was.tracks:
            say(
                f"{name} sets off from {was.city} for {now.city}: {now.due - was.due} {now.tracks[-1].color}."
            )
        if after.arrived(seat) and not before.arrived(seat):
            say(f"{name} arrives with {now.laid}{', and wins the leg' * (after.winner == seat)}.")
        if after.stranded(seat) and not before.stranded(seat):
            say(f"{name} has no way left, which counts as {after.sections[seat]}.")


def _result(race: Race) -> str:
    totals = ", ".join(f"{name} {total}" for name, total in zip(RACERS, race.sections, strict=True))
    verdict = "The match is shared" if len(race.winners) > 1 else f"{RACERS[race.winners[0]]} wins the match"
    return f"{verdict}. Sections: {totals}."
