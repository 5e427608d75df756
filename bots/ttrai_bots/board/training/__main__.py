"""The recipe for the board game's weights."""

from ttrai_bots.board.model.weights import SHIPPED, Model
from ttrai_bots.board.training.actor_critic import ActorCritic
from ttrai_bots.board.training.beliefs import BeliefTask
from ttrai_bots.board.training.fitting import fit
from ttrai_bots.board.training.gate import beats
from ttrai_bots.compiled.struct import Array
from ttrai_bots.training.command import Recipe, training_command
from ttrai_bots.training.learner import Stage, Task

DUEL, CROWD, ANY_TABLE = (2,), (4, 4, 3, 5), (2, 2, 2, 3, 4, 5)
SEARCH_BONUS = 4.0
"""At three times this, the noise of single worlds cost more than the searches taught."""


def _self_play(
    name: str, steps: int, players: tuple[int, ...], rate: float, entropy: float, tickets: float
) -> Stage:
    """The rate and the bonuses are those at its start."""
    part = "two_players" if players == DUEL else "more_players"
    bonuses = {"entropy": (entropy, 0.001), "tickets": (tickets, 0.0003), "search": (SEARCH_BONUS,) * 2}
    return Stage(name, part, steps, players, (rate, 3e-5), bonuses)


def _task(stage: Stage, model: Array) -> Task:
    return (BeliefTask if stage.part == "beliefs" else ActorCritic)(stage, model)


RECIPE = Recipe(
    "board",
    Model,
    SHIPPED,
    _task,
    from_nothing=[
        Stage(
            "basics",
            "two_players",
            2000,
            (2, 2, 2, 3, 4),
            (8e-3, 3e-3),
            {"entropy": (0.004, 0.003), "tickets": (0.003, 0.003)},
        ),
        _self_play("two_players", 34_000, DUEL, 3e-3, 0.003, 0.0025),
        _self_play("more_players", 70_500, CROWD, 2e-3, 0.002, 0.0015),
        Stage("beliefs", "beliefs", 8000, ANY_TABLE, (3e-3, 6e-5)),
    ],
    further=[
        _self_play("further_two_players", 12_000, DUEL, 9e-4, 0.0025, 0.001),
        _self_play("further_more_players", 22_000, CROWD, 1.3e-3, 0.002, 0.0008),
        Stage("further_beliefs", "beliefs", 3000, ANY_TABLE, (1.5e-3, 3e-5)),
    ],
    fit=fit,
    beats=beats,
)

if __name__ == "__main__":
    training_command(RECIPE)()
