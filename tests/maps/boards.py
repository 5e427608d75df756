"""Small maps for the tests."""

from pathlib import Path

import pytest

from ttrai.board.maps import load_map
from ttrai.errors import InvalidInput

EXAMPLES = Path(__file__).parents[2] / "examples" / "maps"


def tiny(**changes):
    """Four cities in a row, with a double in the middle."""
    return {
        "max_players": 2,
        "opening_deal": {"deal": 1, "keep": 1},
        "cities": ["Alton", "Bexley", "Corby", "Dover"],
        "routes": [
            ["Alton", "Bexley", 2, "red"],
            ["Bexley", "Corby", 3, "blue"],
            ["Bexley", "Corby", 3, "green"],
            ["Corby", "Dover", 1],
        ],
        "tickets": [["Alton", "Corby", 5], ["Bexley", "Dover", 4]],
    } | changes


def refusal(source, folder=None):
    """The faults of a map that must not load, one a line."""
    with pytest.raises(InvalidInput) as caught:
        load_map(source, folder)
    return str(caught.value)
