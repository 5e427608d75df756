"""The policy and the critic learn from self-play."""

from collections.abc import Sequence
from typing import Any

import jax.numpy as jnp
import numpy as np
import optax

from ttrai.board.map import Map
from ttrai.board.rules import STANDARD
from ttrai_bots.board.engine.boards import compile_board
from ttrai_bots.board.model.embedding import make_room_for
from ttrai_bots.board.model.network import MARGIN, TICKET_POINTS, VALUE, WIN_LOG_ODDS
from ttrai_bots.board.observe.clues import BUILDER, HOARDER, NETWORK
from ttrai_bots.board.observe.features import DrawFeatures
from ttrai_bots.board.training.batch import DECISIONS, Batch, empty_batch
from ttrai_bots.board.training.forward import KINDS, STATE_COLUMNS, as_arrays, forward
from ttrai_bots.board.training.league import BEGINNING, League, Seat
from ttrai_bots.board.training.self_play import LEARNER
from ttrai_bots.compiled.layers import feature_names
from ttrai_bots.compiled.struct import Array
from ttrai_bots.training.learner import Stage, Task
from ttrai_bots.training.trees import Scale, Tree, as_rows, log_softmax_by

WIN_LOSS_WEIGHT, MARGIN_LOSS_WEIGHT, PARTS_LOSS_WEIGHT = 0.3, 0.3, 0.1
STAKES_LOSS_WEIGHT = 0.02
EMBEDDING_RATE = 2.0
"""Beside the stage's."""
LOOKAHEAD = {"searches_a_round": 0.12, "candidates": 5, "temperature": 4.0, "rounds": 2}
WEIGHT_DECAY = 0.02
TICKETS_COLUMN = feature_names(DrawFeatures.dtype).index("tickets")
CURVE_GAMES = 200
GAMES_V_BEGINNING = 1000
SCALING_BATCHES = 8
SCALING_PLAYER_COUNTS = (2, 2, 3, 4, 5)


def _gather(league: League, player_counts: Sequence[int], random: np.random.Generator) -> tuple[Array, int]:
    """A full batch, and how many games that took."""
    batches, games = Batch.many(1), 0
    empty_batch(batches)
    while not batches[0]["full"]:
        league.play_any(player_counts, random, batches)
        games += 1
    return batches[0], games


def _search_gain(scores: Any, batch: Tree) -> Any:
    """The reward that a looser policy would get among the moves that each search tried.

    It is linear in their worths, so the noise of a single world averages out. The entropy bonus is scaled
    so that this and play itself ask for the same scores.
    """
    looseness, searched = LOOKAHEAD["temperature"], batch["searched"]
    log_chances = log_softmax_by(jnp.where(searched, scores / looseness, -1e4), batch["owners"], DECISIONS)
    worths = batch["worths"] - looseness * batch["entropy"] * log_chances
    return looseness * (searched * jnp.exp(log_chances)) @ worths / batch["weights"].sum()


class ActorCritic(Task):
    """Its bonuses are `entropy`, `tickets` and, for a stage that learns from searches too, `search`.

    The second rewards the log of the chance of drawing tickets. A weak player is punished for every such
    draw, and under entropy alone the chance falls too low for a stronger one ever to find the good draws.
    """

    gathers_on_threads = True
    # Muon learned several times faster than Adam, under which play collapsed at the same rates.
    optimiser = optax.multi_transform(
        {
            False: optax.contrib.muon(1.0, beta=0.9, weight_decay=WEIGHT_DECAY, consistent_rms=0.2),
            True: optax.adamw(EMBEDDING_RATE, weight_decay=WEIGHT_DECAY),
        },
        lambda weights: {name: name == "embedding" for name in weights},
    )

    def __init__(self, stage: Stage, model: Array, only_map: Map | None = None) -> None:
        self._stage, self._league = stage, League(only_map)
        trained = model[stage.part][0].tobytes().strip(b"\0")
        self._league.networks[:] = model[stage.part if trained else "two_players"]
        self.network, self.memory = self._league.networks[LEARNER : LEARNER + 1], [self._league.networks]
        random = np.random.default_rng(stage.seed)
        for game_map in self._league.known_maps:
            make_room_for(compile_board(game_map, STANDARD)[0], self.network[0]["embedding"], random)

    def scales(self, random: np.random.Generator) -> Tree:
        """The mean and spread of each feature, in games where the learner moves at random."""
        league = League(self._league.only_map)
        rows: dict[str, list[Array]] = {name: [] for name in ("positions", *KINDS)}
        # Left to chance it would draw tickets every few turns, and see nothing like real play.
        league.networks["draws"]["first"]["weights"][:, TICKETS_COLUMN, 0] = 4
        league.networks["draws"]["second"]["weights"][:, 0, 0] = 1
        league.networks["draws"]["last"]["weights"][:, 0, 0] = -1
        for _ in range(SCALING_BATCHES):
            batch, _ = _gather(league, SCALING_PLAYER_COUNTS, random)
            for name, found in rows.items():
                count = batch[f"{KINDS[name]}_count" if name in KINDS else "count"]
                found.append(as_rows(batch[name][:count]).copy())
        positions = np.concatenate(rows.pop("positions"))
        return {"trunk": Scale.of(positions[:, :STATE_COLUMNS]), "critic": {"first": Scale.of(positions)}} | {
            kind: {"first": Scale.of(np.concatenate(found))} for kind, found in rows.items()
        }

    def gather(self, random: np.random.Generator) -> tuple[Tree, int]:
        league = League(self._league.only_map, self._league.networks)
        for name, value in LOOKAHEAD.items():
            league.episodes["lookahead"][name] = value * ("search" in self._stage.bonuses)
        batch, games = _gather(league, self._stage.player_counts, random)
        return as_arrays(batch), games

    def loss(self, weights: Tree, batch: Tree) -> tuple[Any, Tree]:
        scores, verdicts, stakes = forward(weights, batch)
        owners, share, targets = batch["owners"], batch["weights"] / batch["weights"].sum(), batch["targets"]
        log_chances = log_softmax_by(scores, owners, DECISIONS)
        entropy = -(share[owners] * jnp.exp(log_chances) * log_chances).sum()
        draws = len(batch["draws"])
        ticket_interest = (share[owners] * log_chances)[:draws] @ batch["draws"][:, TICKETS_COLUMN]
        gain = share @ (batch["advantages"] * log_chances[batch["chosen"]])
        value_error = share @ (verdicts[:, VALUE] - targets[:, VALUE]) ** 2
        # The chance and the margin that users see must not count on a rival who plays like a script.
        fair_share = share * batch["among_peers"]
        win_error = fair_share @ optax.sigmoid_binary_cross_entropy(
            verdicts[:, WIN_LOG_ODDS], targets[:, WIN_LOG_ODDS]
        )
        margin_error = fair_share @ optax.huber_loss(verdicts[:, MARGIN], targets[:, MARGIN])
        parts_error = share @ optax.huber_loss(verdicts, targets)[:, TICKET_POINTS:].sum(axis=1)
        critic_loss = value_error + WIN_LOSS_WEIGHT * win_error + MARGIN_LOSS_WEIGHT * margin_error
        critic_loss += PARTS_LOSS_WEIGHT * parts_error
        bonus = batch["entropy"] * entropy + batch["tickets"] * ticket_interest
        if "search" in batch:
            bonus += batch["search"] * _search_gain(scores, batch)
        claims = slice(draws, draws + len(stakes))
        stakes_error = share[owners[claims]] @ ((stakes - batch["stakes"]) ** 2).sum(axis=1)
        figures = {"entropy": entropy, "value_error": value_error, "stakes_error": stakes_error}
        return critic_loss + STAKES_LOSS_WEIGHT * stakes_error - gain - bonus, figures

    def adopt(self, weights: Tree) -> None:
        super().adopt(weights)
        for kind in KINDS:
            scorer = self.network[kind]
            scorer["context"]["bias"] += scorer["first"]["bias"]
            scorer["first"]["bias"] = 0

    def take_stock(self, checkpoint: int) -> dict[str, float]:
        self._league.retire_copy(checkpoint)
        measured: dict[str, float] = {}
        for name, style in (("builder", BUILDER), ("hoarder", HOARDER)):
            means = self._league.match(Seat(style), self._stage.player_counts[0], CURVE_GAMES)
            measured |= {f"{figure}_v_{name}": mean for figure, mean in means.items()}
        means = self._league.match(Seat(NETWORK, BEGINNING), self._stage.player_counts[0], GAMES_V_BEGINNING)
        return measured | {f"{figure}_v_beginning": means[figure] for figure in ("win_share", "margin")}

    def store(self, model: Array) -> None:
        model[self._stage.part] = self.network
