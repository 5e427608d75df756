"""What the product raises when it is given something that it cannot accept."""

from collections.abc import Iterable
from typing import Any, NamedTuple


class Fault(NamedTuple):
    """One thing wrong with some input."""

    field: str
    """Where it is, such as `players[0].routes[2]`. Empty when it concerns the whole input."""
    message: str

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.field else self.message


class InvalidInput(ValueError):
    """Malformed or impossible input, with every fault that was found in it."""

    def __init__(self, faults: str | Iterable[Fault], field: str = "") -> None:
        self.faults = (Fault(field, faults),) if isinstance(faults, str) else tuple(faults)
        super().__init__("\n".join(map(str, self.faults)))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.faults,)


class IllegalMove(InvalidInput):
    """A well-formed move that the rules forbid here. The message states the rule."""
