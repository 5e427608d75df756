"""Asking what chance turned up, with no state kept between one question and the next.

A clerk is run from its start with the answers so far, and stops at the first question that has none.
"""

from collections.abc import Sequence
from typing import Any

from ttrai.errors import InvalidInput
from ttrai.game import Json
from ttrai.names import CARDS


class Unanswered(Exception):
    """The next thing to ask."""

    def __init__(self, question: Json) -> None:
        super().__init__(question["text"])
        self.question = question


class Interview:
    """`given` is what the record says already, for a question that is asked again to correct it."""

    def __init__(self, answers: Sequence[Json]) -> None:
        self._answers = answers
        self._asked = 0

    def cards(self, text: str, count: int, given: Sequence[str] = ()) -> list[str]:
        cards = self._list({"kind": "cards", "text": text, "count": count, "given": {"cards": list(given)}})
        return [str(CARDS.find(card, self._field)) for card in cards]

    def tickets(self, text: str, count: int, among: Sequence[Any], given: Sequence[Any] = ()) -> list[Any]:
        question = {"kind": "tickets", "text": text, "count": count, "given": {"tickets": list(given)}}
        return self._list(question | {"among": list(among)})

    def number(self, text: str, least: int, most: int) -> int:
        number = self._next({"kind": "number", "text": text, "least": least, "most": most}).get("number")
        if number is None or not least <= number <= most:
            raise InvalidInput(f"give a number from {least} to {most}", self._field)
        return int(number)

    def finish(self) -> None:
        if self._asked < len(self._answers):
            raise InvalidInput(f"only {self._asked} questions are asked, not {len(self._answers)}", "answers")

    @property
    def _field(self) -> str:
        return f"answers[{self._asked - 1}]"

    def _next(self, question: Json) -> Json:
        if self._asked == len(self._answers):
            raise Unanswered(question)
        self._asked += 1
        return self._answers[self._asked - 1]

    def _list(self, question: Json) -> list[Any]:
        items = list(self._next(question).get(question["kind"], ()))
        if len(items) != question["count"]:
            raise InvalidInput(f"give {question['count']}, not {len(items)}", self._field)
        return items
