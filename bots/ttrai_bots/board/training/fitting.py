"""Measure a trained set of networks, for the figures that turn its verdicts into advice and levels."""

import math
import random
from collections.abc import Callable, Iterator, Sequence

import click
import numpy as np

import ttrai
from ttrai.board.position import BoardPosition
from ttrai.chance import derive_seed
from ttrai_bots.board.engine.actions import DRAW_TICKETS
from ttrai_bots.board.model.weights import evaluators_of
from ttrai_bots.board.scripted import Builder, Hoarder
from ttrai_bots.board.search.decision import Search
from ttrai_bots.board.search.evidence import KINDS, decision_kind
from ttrai_bots.board.search.levels import stray
from ttrai_bots.board.search.playouts import JUDGED, SURPRISE, WIN, Line
from ttrai_bots.board.search.root import Root
from ttrai_bots.board.search.settings import SearchSettings
from ttrai_bots.compiled.struct import Array
from ttrai_bots.network_player import Evaluators

Player = Callable[[BoardPosition, int], ttrai.Move]
"""From a position and a seed."""

LEVEL_GAMES, OPTIMISM_GAMES = 1200, 1600
CRITIC_POSITIONS = 480
"""On a quarter as many, two fits of one critic differed twofold."""
COLDEST, HOTTEST = 1.0, 30.0
LEVEL_1_V_BUILDER, LEVEL_4_V_QUICK = 0.38, 0.32
"""The shares of games that the lowest level and the highest are to win. The others go by equal ratios."""
JUDGING = ttrai.Budget(playouts=100)
CRITIC_WORLDS, MOVES_COMPARED, LEAST_OPEN = 400, 4, 0.5
LEAST_CRITIC_ERROR = 0.01
"""A sample of this size cannot tell a smaller error from none."""
SURE = 1e-4


def _script(bot: ttrai.Bot) -> Player:
    return lambda position, seed: bot.suggest(position, ttrai.Budget(), seed).move


def _network(evaluators: Evaluators, temperature: float = SURE) -> Player:
    return lambda position, seed: stray(Root(position, evaluators), temperature, seed)


def _to_play(game: ttrai.Game) -> BoardPosition:
    position = game.position(game.movers[0])
    assert isinstance(position, BoardPosition)
    return position


def _turns(game: ttrai.Game, players: Sequence[Player], seed: int) -> Iterator[int]:
    """Play on in place, giving the seat before each turn."""
    seeds, last = random.Random(seed), -1
    while not game.over:
        if (seat := game.movers[0]) != last:
            yield seat
        last = seat
        game.apply(players[seat](_to_play(game), seeds.getrandbits(32)), seat)


def _deal(purpose: str, number: int, players: int = 2) -> ttrai.Game:
    return ttrai.deal(["Ann", "Bob", "Cy"][:players], derive_seed(purpose, number))


def _break_even(evaluators: Evaluators, rivals: Sequence[Player], share: float, temperatures: Array) -> float:
    """Where a line through the margins of a game at each temperature gives this share of wins."""
    margins = []
    for number, temperature in enumerate(temperatures):
        game, seat = _deal("levels", number, len(rivals) + 1), number % (len(rivals) + 1)
        list(_turns(game, [*rivals[:seat], _network(evaluators, temperature), *rivals[seat:]], number))
        totals = list(game.score().totals)
        margins.append(totals.pop(seat) - max(totals))
    slope, _ = np.polyfit(np.log(temperatures), margins, 1)
    level_games = np.log(temperatures) - np.array(margins) / slope
    return math.exp(np.clip(np.quantile(level_games, 1 - share), *np.log(temperatures[[0, -1]])))


def _temperature_for(evaluators: Evaluators, rivals: Sequence[Player], share: float, games: int) -> float:
    """The scale of a network's scores is its own, so a first look covers a wide range."""
    # Against several such rivals the player keeps the same odds against each.
    share /= share + len(rivals) * (1 - share)
    rough = _break_even(evaluators, rivals, share, np.geomspace(COLDEST, HOTTEST, max(8, games // 4)))
    return _break_even(evaluators, rivals, share, np.geomspace(rough / 1.7, rough * 1.7, games))


def fit_temperatures(evaluators: Evaluators, players: int, games: int) -> Array:
    builders, quicks = [_script(Builder())] * (players - 1), [_network(evaluators)] * (players - 1)
    loosest = _temperature_for(evaluators, builders, LEVEL_1_V_BUILDER, games)
    return np.geomspace(loosest, _temperature_for(evaluators, quicks, LEVEL_4_V_QUICK, games), 4)


def _random_turn(player: Player, purpose: str, number: int) -> ttrai.Game:
    """A game between two of this player, at the start of a turn before the final round."""
    game = _deal(purpose, number)
    starts = [game.copy() for _ in _turns(game, [player, player], number)]
    return random.Random(number).choice(starts[2:-3])


def _both_chances(evaluators: Evaluators, game: ttrai.Game, seed: int) -> list[float]:
    """The mover's, and then the rival's once the advice has been followed."""
    chances: dict[int, float] = {}
    while len(chances) < 2:
        seat = game.movers[0]
        search = Search(_to_play(game), evaluators, SearchSettings(), JUDGING, derive_seed(seed, seat))
        best = search.choose().suggestions[0]
        chances.setdefault(seat, best.win_probability or 0.0)
        game.apply(best.move)
    return list(chances.values())


def optimism_of(chances: Array, share: float) -> float:
    """What to take from the log odds of every estimate, for their mean to be this share of wins."""
    shifts = np.linspace(-2, 2, 401)
    means = [(chances / (chances + math.exp(shift) * (1 - chances))).mean() for shift in shifts]
    return float(shifts[np.abs(np.array(means) - share).argmin()])


def fit_optimism(evaluators: Evaluators, players: Sequence[Player], games: int) -> float:
    """What to take from the log odds of each estimate, for two rivals' chances to add up to 1."""
    starts = (_random_turn(players[number % len(players)], "optimism", number) for number in range(games))
    chances = np.array([_both_chances(evaluators, game, number) for number, game in enumerate(starts)])
    return optimism_of(chances, 0.5)


def _squared_errors(evaluators: Evaluators, position: BoardPosition) -> Iterator[tuple[int, float]]:
    """For the likeliest moves and a draw of tickets, each against the favourite, with its kind.

    Each playout is judged by the critic and then played to its end. What the mean surprise holds beyond
    its sampling noise is the critic's own error.
    """
    root = Root(position, evaluators)
    scored = list(root.scored_codes())
    codes = list(dict.fromkeys(scored[:MOVES_COMPARED] + [DRAW_TICKETS] * (DRAW_TICKETS in scored)))
    results = root.play_out(list(map(Line, codes)), 1, CRITIC_WORLDS, SearchSettings().horizon // 2, True)
    gaps, chances = results[:, 1:, SURPRISE] - results[:, :1, SURPRISE], results[:, :, WIN]
    # The search takes the error to shrink as the critic calls the game decided, so this undoes that.
    openness = np.mean(results[:, :, JUDGED] * 2 * np.sqrt(chances * (1 - chances)))
    errors = gaps.mean(axis=0) ** 2 - gaps.var(axis=0, ddof=1) / CRITIC_WORLDS
    for code, error in zip(codes[1:], errors, strict=True):
        if openness > LEAST_OPEN:
            yield max(decision_kind(codes[0]), decision_kind(code)), error / openness**2


def fit_critic_errors(evaluators: Evaluators, positions: int) -> Array:
    """A quarter of the positions are openings."""
    found: list[list[float]] = [[] for _ in KINDS]
    for number in range(positions):
        game = _random_turn(_network(evaluators), "critic", number) if number % 4 else _deal("critic", number)
        for kind, error in _squared_errors(evaluators, _to_play(game)):
            found[kind].append(error)
    return np.sqrt([max(sum(errors) / max(len(errors), 1), LEAST_CRITIC_ERROR**2) for errors in found])


def fit(model: Array, length: float) -> None:
    """Fill in a model's fitted figures, from games on the USA. `length` scales the samples."""
    evaluators = evaluators_of(model)
    fitted = evaluators.both["fitted"]

    def sample(size: int) -> int:
        return max(4, round(length * size))

    def note(name: str, values: Array | Sequence[Array | float]) -> None:
        fitted[name] = model["fitted"][name] = values
        click.echo(
            f"{name.replace('_', ' ')}: {', '.join(f'{value:.3f}' for value in np.array(values).flat)}"
        )

    note("temperatures", [fit_temperatures(evaluators, players, sample(LEVEL_GAMES)) for players in (2, 3)])
    note("critic_errors", fit_critic_errors(evaluators, sample(CRITIC_POSITIONS)))
    fitted["optimism"] = 0
    planners = [
        _network(evaluators),
        _network(evaluators, fitted["temperatures"][0, 0, 1]),
        _script(Builder()),
    ]
    usual = fit_optimism(evaluators, planners, sample(OPTIMISM_GAMES))
    note("optimism", [usual, fit_optimism(evaluators, [_script(Hoarder())], sample(OPTIMISM_GAMES // 3))])
