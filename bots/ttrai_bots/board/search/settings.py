"""Every number that steers the search. Each can be set in a bot's name: `expert:horizon=20`."""

from dataclasses import dataclass, field, fields
from typing import Any

from ttrai.errors import InvalidInput


def _setting(default: Any, least: float, most: float) -> Any:
    return field(default=default, metadata={"range": (least, most)})


@dataclass(frozen=True, kw_only=True)
class SearchSettings:
    # Which parts take part
    beliefs: bool = True
    """Whether the rivals' cards and tickets are dealt by the beliefs, or else evenly."""
    endgame_only: bool = False
    """Whether to play the network's favourite until a claim could start the final round."""

    # Candidates
    breadth: float = _setting(2.0, 0, 100)
    """The number of candidates is the root of this times the playouts."""
    widest_gap: float = _setting(34.0, 0, 1000)
    """In the network's score. A move further below the favourite is hardly ever the best."""

    # How many turns are played round the table before the critic judges. A short playout is cheap and
    # steady, so it weeds the candidates. The critic's errors do not average out, so later worlds lean on
    # it less.
    first_horizon: int = _setting(6, 1, 1000)
    horizon: int = _setting(14, 1, 1000)
    late_trains: int = _setting(14, 0, 1000)
    """Once someone has this few trains, every playout runs `late_rounds`, and most reach the end."""
    late_rounds: int = _setting(7, 1, 1000)

    # From these worlds on, each playout also goes on to the end of the game, to correct the critic. Whole
    # games are so noisy that it takes many to help, but fewer where the critic errs most. When tickets are
    # being kept, all but the first few playouts are whole games.
    whole_games_from: int = _setting(200, 0, 100_000_000)
    ticket_games_from: int = _setting(48, 0, 100_000_000)
    """While a draw of tickets is a candidate."""

    # Before any playout, a move is taken to be worth less than the network's favourite: by a fixed amount
    # of reward, and by more for each point of score. The best of many noisy results looks better than it
    # is, and without the fixed amount half of the search's changes of mind lose more than they gain.
    handicap: float = _setting(0.04, 0, 1)
    reward_per_score: float = _setting(0.003, 0, 1)
    prior_worlds: float = _setting(15, 0, 10_000)
    """That presumption counts for about as much as so many worlds."""
    lasting_trust: float = _setting(0.15, 0, 100)
    """The critic errs too, so however many worlds are played the presumption keeps this much weight."""

    def __post_init__(self) -> None:
        for setting in fields(SearchSettings):
            least, most = setting.metadata.get("range", (False, True))
            if not least <= (value := getattr(self, setting.name)) <= most:
                raise InvalidInput(f"{setting.name} must be from {least:,} to {most:,}, not {value}", "bot")
