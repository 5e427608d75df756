"""Colour patterns, to copy or to continue."""

from ttrai.activities.steps import Activity, Feedback, StepVerdict, try_again
from ttrai.cards import PLAIN_COLORS, Color
from ttrai.chance import shuffled
from ttrai.errors import InvalidInput
from ttrai.game import Json

LEVELS = ("AB", "AAB", "ABB", "ABC", "AABB", "ABAC", "ABCD", "AABBC", "ABACB", "ABCDE")
"""What repeats at each level. Each letter stands for a colour."""
REPEATS_SHOWN = 2
"""With fewer, a row could go on in more than one way."""


class Pattern(Activity[Color]):
    def __init__(self, level: int = 1, seed: int = 0, copy: bool = False) -> None:
        super().__init__()
        if not 1 <= level <= len(LEVELS):
            raise InvalidInput(f"the levels are 1 to {len(LEVELS)}, not {level}", "level")
        letters, colors = LEVELS[level - 1], shuffled(PLAIN_COLORS, seed, "pattern", level)
        repeat = [colors[ord(letter) - ord("A")] for letter in letters]
        self.level = level
        self.shown = repeat * REPEATS_SHOWN
        self.wanted = self.shown if copy else repeat
        self.choices = sorted(colors[: len(set(letters)) + 1])
        """One too many, so that the colours offered do not give the answer away."""

    @property
    def done(self) -> bool:
        return len(self.steps) == len(self.wanted)

    @property
    def hint(self) -> Color | None:
        return None if self.done else self.wanted[len(self.steps)]

    def judge(self, step: Color) -> Feedback:
        if step != self.hint:
            return try_again("Good try! Look at the row again.")
        last = len(self.steps) + 1 == len(self.wanted)
        return Feedback(StepVerdict.RIGHT, "You made the pattern!" if last else f"Yes, {step}!")

    def to_json(self) -> Json:
        return {
            "shown": [str(color) for color in self.shown],
            "length": len(self.wanted),
            "colors": [str(color) for color in self.steps],
            "hint": None if self.hint is None else str(self.hint),
            "choices": [str(color) for color in self.choices],
            "level": self.level,
            "levels": len(LEVELS),
        } | super().to_json()
