"""What the plan for points takes things to be worth. `python -m ttrai_bots.board.fit_planner` fits them."""

import json
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from ttrai.errors import InvalidInput
from ttrai.files import read_file
from ttrai.names import Names
from ttrai.schema import Schema, validate

SHIPPED = Path(__file__).with_name("prices.json")
HIGHEST_PRICE = 100


class Prices(NamedTuple):
    """In points unless it says otherwise, and none negative. The defaults are where a fit begins."""

    # Routes
    claim: float = 3.5
    """The turn that a claim takes."""
    train: float = 2.2
    """What a train could score elsewhere. It prices a detour, and a ticket not yet drawn."""
    placed_train: float = 1.3
    """Each train placed brings the end nearer."""
    tunnel: float = 1.5
    ferry_locomotive: float = 1.5
    missing_card: float = 1.2
    held_card: float = 0.3
    """For each card that goes as a stand-in."""
    crowded_card: float = 0.5
    """On top of that, for each card missing in a colour that the plan leans on too heavily."""
    waiting: float = 0.8
    """For each draw spent waiting for the last cards of one colour."""
    extends_line: float = 0.4
    """For each train of a route that starts where one of the seat's lines ends, with 10 for the longest."""
    touches_line: float = 0.1

    # Tickets
    fragile_leg: float = 0.02
    """The share of a ticket's swing that is lost for each route that it still needs."""
    contested_leg: float = 3.0
    """For a route that a ticket needs, times the chance that a rival takes it."""
    new_ticket: float = 1.0
    ticket_draw: float = 5.0
    """What a draw of tickets must be expected to gain."""
    ticket_rush: float = 0.6
    """The share of the time left that new tickets may be counted on to have."""
    ticket_time: float = 0.7
    """The share of the time left that the tickets of a keep can safely take..."""
    tight_draw: float = 0.7
    """...and for each draw, or half a claim, past that."""

    # Rivals
    block: float = 1.0
    """For each point that losing a route would cost the rivals' tickets."""
    denial: float = 2.0
    """For taking one of the longest open routes before a rival can."""
    ticket_risk: float = 0.4
    """The chance that a rival soon takes a route, for each ticket of theirs that runs along it..."""
    long_risk: float = 0.15
    """...for being one of the longest..."""
    taste_risk: float = 0.25
    """...or this instead, as far as their claims so far have been among the longest..."""
    near_risk: float = 0.06
    """...and for touching their lines, which counts four times if it does so at both ends."""
    seen_cards: float = 1.0
    """By what share that chance grows if they were seen to take the cards for it."""

    # Time
    pace: float = 1.05
    """The rivals' turns to start the final round, as a multiple of a brisk player's."""
    wasted_draws: float = 0.1
    """For each card missing, the draws that bring nothing of use."""
    overtime: float = 1.5
    """For each draw, or half a claim, that a plan needs after the likely end."""
    end_doubt: float = 0.4
    """The variance of the time left, as a multiple of that time."""
    color_found: float = 0.15
    """The chance that a draw, blind or from the row, brings a named colour that is not on show yet."""

    # When to claim
    patience: float = 3.0
    """What must be at stake for a claim to come before a draw."""
    tickets_first: float = 0.5
    locomotive: float = 1.3
    """For spending one while the plan still lacks cards."""
    robbed_card: float = 0.7
    """For paying with a card that another route was to have."""
    failed_tunnel: float = 5.0
    spare_train: float = 0.5
    """For each train of the reserve for detours that a route for points would use."""
    late_ticket: float = 1.0
    """For each point that a claim is expected to cost the tickets, by taking their time or their cards."""
    hurry: float = 1.0
    """For claiming once time is short..."""
    leeway: float = 1.4
    """...which is when the turns that are certain are within this multiple of the plan's claims."""

    # Which card to take, where any card that the plan lacks is worth 1
    blind_card: float = 1.3
    """Beyond its chance of suiting, while the plan lacks so many that it can bend to whatever comes."""
    ticket_card: float = 0.3
    saving_card: float = 0.4
    """For each point that it is expected to save, by getting the tickets finished in time."""
    urgent_card: float = 0.2
    """For each point at stake on its route."""
    scarce_card: float = 0.1
    """For each card of that colour that the plan lacks."""
    last_card: float = 0.3
    gray_card: float = 0.3
    """Less, since other colours would do."""
    wild_card: float = 0.5
    """More, for a locomotive..."""
    ferry_card: float = 0.8
    """...and more again if a ferry lacks it."""


class _File(Schema):
    format: Literal[1]
    prices: dict[str, Annotated[float, Field(ge=0, le=HIGHEST_PRICE, allow_inf_nan=False)]]
    fitted: str = ""
    """How they came about."""


def read_prices(path: Path) -> Prices:
    """A price that the file leaves out has its default."""
    names = Names("price", {name: name for name in Prices._fields})
    try:
        given = validate(_File, read_file(path)).prices
        return Prices(**{names.find(name, "prices"): value for name, value in given.items()})
    except InvalidInput as error:
        raise InvalidInput(f"{path} holds no prices for the planner: {error}", "weights") from None


def write_prices(prices: Prices, fitted: str, path: Path) -> None:
    rounded = {name: float(f"{value:.3g}") for name, value in prices._asdict().items()}
    path.write_text(json.dumps({"format": 1, "fitted": fitted, "prices": rounded}, indent=2) + "\n")


@cache
def shipped_prices() -> Prices:
    return read_prices(SHIPPED)
