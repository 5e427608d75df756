"""Everything that can change a tournament's results."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property

from ttrai.arena.entrants import Entrant, Kind, read_entrants
from ttrai.arena.schedule import ROUND_ROBIN, Schedule
from ttrai.arena.sprt import Hypotheses
from ttrai.bot import Budget
from ttrai.errors import InvalidInput
from ttrai.game import Json
from ttrai.games import DEFAULT_GAME, game_kind

MAX_GAMES = 100_000_000
_LONGEST_WAIT = 86_400


@dataclass(frozen=True)
class ForfeitLimits:
    """How long an outside bot may keep the table waiting before it forfeits."""

    startup_s: float = 60
    margin_ms: float = 1000
    """How far past a time budget a reply may come."""
    move_limit_s: float = 30
    """For a move on a playout budget, which sets no time of its own."""

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            if not 0 < value <= _LONGEST_WAIT:
                raise InvalidInput(f"must be above 0 and at most {_LONGEST_WAIT:,}, not {value:g}", name)

    def move_s(self, budget: Budget) -> float:
        return self.move_limit_s if budget.time_ms is None else (budget.time_ms + self.margin_ms) / 1000


@dataclass(frozen=True)
class Settings:
    """Checked when made. `games` is rounded up to whole cycles, and `options` is made complete."""

    bots: Sequence[str]
    games: int
    seed: int
    game: str = DEFAULT_GAME
    players: int = 2
    options: Json = field(default_factory=dict)
    """The game's own settings, such as its map. They may name no file."""
    budget: Budget = field(default_factory=Budget)
    style: str = ROUND_ROBIN
    isolate: bool = False
    """Whether outside bots get a new process for each game."""
    limits: ForfeitLimits = field(default_factory=ForfeitLimits)
    sprt: Hypotheses | None = None

    def __post_init__(self) -> None:
        kind = game_kind(self.game)
        object.__setattr__(self, "game", kind.name)
        object.__setattr__(self, "options", kind.read_options(self.options, self.players))
        if not 1 <= self.games <= MAX_GAMES:
            raise InvalidInput(f"must be from 1 to {MAX_GAMES:,}, not {self.games:,}", "games")
        object.__setattr__(self, "games", self.schedule.round_up(self.games))
        if self.sprt and len(self.entrants) != 2:
            raise InvalidInput(f"it compares two bots, not {len(self.entrants)}", "sprt")
        if self.isolate and any(entrant.kind is Kind.SERVER for entrant in self.entrants):
            raise InvalidInput("a bot at a gRPC address cannot be given a new process each game", "isolate")

    @cached_property
    def entrants(self) -> tuple[Entrant, ...]:
        return read_entrants(self.bots)

    @cached_property
    def schedule(self) -> Schedule:
        return Schedule(self.style, len(self.entrants), self.players)

    def to_json(self) -> Json:
        """Under the names of the flags that set them."""
        return {
            "bots": [entrant.spec for entrant in self.entrants],
            "game": self.game,
            "players": self.players,
            **self.options,
            "games": self.games,
            "seed": self.seed,
            "time_ms": self.budget.time_ms,
            "playouts": self.budget.playouts,
            "threads": self.budget.threads,
            "schedule": self.style,
            "isolate": self.isolate,
            **asdict(self.limits),
            "sprt": asdict(self.sprt) if self.sprt else None,
        }
