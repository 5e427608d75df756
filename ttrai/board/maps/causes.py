"""Faults that many rows of a table share, told once."""

from collections.abc import Hashable, Sequence

from ttrai.errors import InvalidInput
from ttrai.schema import Faults

_MOST_NAMED = 3


def first_few(things: Sequence[str], most: int = _MOST_NAMED) -> str:
    more = f" and {len(things) - most} more" if len(things) > most else ""
    return ", ".join(things[:most]) + more


class MapFaults(Faults):
    def __init__(self) -> None:
        super().__init__()
        self._causes: dict[Hashable, tuple[int, list[str]]] = {}
        """For each cause, which fault tells of it, and where else it was met."""

    def add_once(self, cause: Hashable, where: str, message: str) -> None:
        """Note a fault, unless one of the same cause has been noted: that one then names this place too."""
        if cause in self._causes:
            self._causes[cause][1].append(where)
        else:
            self._causes[cause] = len(self), []
            self.add(where, message)

    def mentions(self, field: str) -> bool:
        return super().mentions(field) or any(field in places for _, places in self._causes.values())

    def check(self) -> None:
        try:
            super().check()
        except InvalidInput as error:
            faults = list(error.faults)
            for number, places in self._causes.values():
                field, message = faults[number]
                file = f"{field.rpartition(', ')[0]}, "
                if others := [place.removeprefix(file) for place in dict.fromkeys(places) if place != field]:
                    faults[number] = faults[number]._replace(
                        message=f"{message} (likewise {first_few(others)})"
                    )
            raise InvalidInput(faults) from None
