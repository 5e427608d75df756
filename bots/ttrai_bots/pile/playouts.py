"""Short playouts: deal the hidden cards, make a move, play on by the network, and let it judge."""

from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import seed_stream
from ttrai_bots.compiled.struct import Array, Struct, scalar
from ttrai_bots.pile.beliefs import deal_hidden
from ttrai_bots.pile.model import Model
from ttrai_bots.pile.policy import Desk, draw_greedy_seats, value_choices
from ttrai_bots.pile.simulator import Choice, Round, choose_greedily, close_round, play
from ttrai_bots.pile.standings import chance_from_lead, expected_lead, noise_scale, win_share

WIN, MARGIN = range(2)


class Searcher(Struct):
    """One thread's working memory."""

    desk: Desk = scalar(Desk)
    position: Round = scalar(Round)
    """With the rivals' hands blank."""
    world: Round = scalar(Round)
    playout: Round = scalar(Round)


@kernel
def value_root(searchers: Array, models: Array) -> float:
    """Value the desk's choices, or all if it has none. Returns the scale that turns points into chances."""
    searcher = searchers[0]
    value_choices(searcher.position, models[0], searcher.desk)
    return noise_scale(models[0].standings, searcher.position)


@kernel
def _play_out(
    round: Round, first: Choice, turns: int, greedy: int, model: Model, desk: Desk
) -> tuple[float, float]:
    """The win and margin of the mover, judged so many of its turns on. `greedy` has a bit for each seat."""
    seat, choice = round.mover, first
    while True:
        play(round, choice)
        if round.over:
            close_round(round)
            return win_share(model.standings, round, seat), expected_lead(model.standings, round, seat)
        if round.mover != seat and greedy >> round.mover & 1:
            choice = desk.greedy_choice
            choose_greedily(round, choice)
            continue
        desk.choice_count = 0
        choice = desk.choices[value_choices(round, model, desk)]
        turns -= round.mover == seat
        if turns == 0:
            return chance_from_lead(choice.points, noise_scale(model.standings, round)), float(choice.margin)


@kernel
def play_worlds(searchers: Array, models: Array, moves: Array, turns: int, seed: int, results: Array) -> None:
    """Fill in `results[world, move, WIN or MARGIN]`. World n depends on `seed + n` alone."""
    searcher, model = searchers[0], models[0]
    stream = searcher.desk.stream
    for world in range(len(results)):
        seed_stream(stream, seed + world)
        searcher.world = searcher.position
        deal_hidden(searcher.world, model.tilt, stream)
        greedy = draw_greedy_seats(searcher.world.players, stream)
        for move in range(len(moves)):
            searcher.playout = searcher.world
            win, margin = _play_out(searcher.playout, moves[move], turns, greedy, model, searcher.desk)
            results[world, move, WIN], results[world, move, MARGIN] = win, margin
