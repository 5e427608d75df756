"""What an entry of a record may say beyond its move. No player saw this, so no position holds it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ttrai.board.map import Map, Ticket
from ttrai.board.notation import read_tickets
from ttrai.board.position import Event
from ttrai.board.writing import tickets_to_json
from ttrai.game import Json
from ttrai.schema import Count, Faults, Schema, validate


class Annotation(NamedTuple):
    log_number: int | None = None
    """The move's number in the log that it was imported from."""
    among: tuple[Ticket, ...] = ()
    """For a keep that names no tickets: those of the player's final tickets that it may have brought."""

    def to_json(self) -> Json:
        data = {"log_number": self.log_number, "among": tickets_to_json(self.among) or None}
        return {key: value for key, value in data.items() if value is not None}


class _Form(Schema):
    log_number: Count | None = None
    among: Any = None


def split_annotations(
    map: Map, entries: Sequence[Any], faults: Faults
) -> tuple[list[Any], dict[int, Annotation]]:
    """The entries without their annotations, and those by place in the history."""

    def read(entry: Mapping[str, Any]) -> Annotation:
        form, inner = validate(_Form, {key: entry.get(key) for key in Annotation._fields}), Faults()
        among = inner.attempt("among", read_tickets, map, form.among or (), len(map.tickets))
        inner.check()
        return Annotation(form.log_number, among or ())

    bare, annotations = list(entries), {}
    for place, entry in enumerate(entries):
        if isinstance(entry, Mapping) and not entry.keys().isdisjoint(Annotation._fields):
            bare[place] = {key: value for key, value in entry.items() if key not in Annotation._fields}
            if annotation := faults.attempt(f"history[{place}]", read, entry):
                annotations[place] = annotation
    return bare, annotations


def check_annotations(
    annotations: Mapping[int, Annotation],
    history: Sequence[Event],
    final_tickets: Sequence[Sequence[Ticket]],
) -> None:
    faults = Faults()
    for place, annotation in annotations.items():
        field, event = f"history[{place}].among", history[place]
        if annotation.among and event.move is not None:
            faults.add(field, "this belongs to a keep that gives only a count")
        elif strays := [str(one) for one in annotation.among if one not in final_tickets[event.seat]]:
            faults.add(field, f"the player's final_tickets lack {', '.join(strays)}")
    faults.check()
