"""Playing by clicking. clicker.js looks at the page and says where, which saves many round trips."""

from tests.web.visitor import script

_NEXT_CLICK = script("clicker.js")


def next_click(visitor):
    """Wait for the turn or the end."""
    return visitor.page.wait_for_function(_NEXT_CLICK, polling=15).json_value()


def play(visitor, moves=1000):
    """Make so many moves, or play to the end. Gives the warnings that were shown on the way."""
    warnings = set()
    while not (click := next_click(visitor)).get("over") and moves:
        visitor.page.mouse.click(click["x"], click["y"])
        moves -= click["endsMove"]
        warnings.add(click["warning"])
    return warnings - {""}
