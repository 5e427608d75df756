"""A guide measures what it says. Nothing here depends on how well the network plays."""

import pickle
import random
from collections import Counter

import pytest

from ttrai.board.maps import builtin_map, load_map, map_to_json
from ttrai.board.maps.writing import whole_map_json
from ttrai.board.rules import STANDARD
from ttrai_bots import strategy_guide
from ttrai_bots.guide import making
from ttrai_bots.guide.experiments import Experiments, Findings
from ttrai_bots.guide.games import SelfPlayGame, Setting
from ttrai_bots.guide.tally import LEAST_ROUNDS, Tally

USA = builtin_map("usa")
SHORT = {"base": "usa", "trains": 12}


def self_play(name="usa", players=2, seed=1):
    board = builtin_map(name)
    game = SelfPlayGame(Setting(board, board.rules_in_force(STANDARD), players))
    game.deal(seed)
    return game


def play_turns(game, seat, turns):
    for _ in range(turns):
        game.apply(game.play_until(seat))


def test_a_fork_in_which_nothing_is_forced_is_the_same_game():
    game = self_play("europe", 3)
    play_turns(game, 1, 12)
    fork = game.fork()
    assert (fork.finish() == game.finish()).all() and fork.claims == game.claims


def test_leads_cancel_out_and_the_shares_make_one_win():
    results = self_play(players=4).finish()
    assert results[:, 0].any() and results.sum(axis=0) == pytest.approx([0, 1])


def test_a_route_that_is_taken_away_goes_to_nobody_and_closes_its_twin():
    game = self_play()
    play_turns(game, 0, 5)
    game.play_until(0)
    free = game.fork()
    free.finish()
    wanted = free.claims[len(game.claims) :]
    for route in wanted:
        game.take_away(route)
    game.finish()
    lost = {index for route in wanted for index in (route.index, route.twin)}
    owned = {route.index for seat in (0, 1) for route in game.routes(seat)}
    assert wanted and owned and not owned & lost


def test_tickets_that_are_put_in_an_offer_are_nowhere_else():
    game = self_play("europe", 3)
    long, regular = game.offer(2)[0], game.offer(0)[2]
    places = game.put_in_offer(1, [regular, long])
    assert [game.offer(1)[place] for place in places] == [regular, long]
    offers = [game.offer(seat) for seat in range(3)]
    assert len({ticket for offer in offers for ticket in offer}) == 12
    assert [sum(ticket.long for ticket in offer) for offer in offers] == [1, 1, 1]
    game.play_until(1)
    game.keep(places)
    assert set(game.tickets(1)) == {regular, long}


def test_hands_pass_round_the_table():
    game = self_play(players=3)
    before = [game.offer(seat) for seat in range(3)]
    game.pass_hands_left(1)
    assert [game.offer(seat) for seat in (1, 2, 0)] == before


def test_a_ticket_that_nobody_can_finish_costs_its_points_although_no_player_would_keep_it():
    """Watching free play would say nothing about it."""
    board = whole_map_json(load_map(SHORT))
    hopeless = {"city_a": "Vancouver", "city_b": "Miami", "points": 100}
    short = [{**route, "points": 1} for route in board["routes"] if route["length"] == 2]
    easy = {(one["city_a"], one["city_b"]): one for one in short}
    board["tickets"] = [hopeless, *({"city_a": a, "city_b": b, "points": 1} for a, b in list(easy)[:11])]
    guide = strategy_guide(board | {"max_players": 2}, games=600)
    assert set(guide.tickets[-1].ticket) == {"Vancouver", "Miami"}
    assert guide.tickets[-1].worth.points.value == pytest.approx(-100, abs=15)
    assert all(guide.tickets[-1].ticket in pair.tickets for pair in guide.pairs[-8:])


class BackToFront:
    """Workers that get the work pickled, and finish each two rounds in the wrong order."""

    def __init__(self, work, *_):
        self._table = pickle.loads(pickle.dumps(work)).open_table()

    def start(self):
        return self._table.introduce()

    def play(self, numbers):
        for first, second in zip(numbers, numbers, strict=True):
            yield from map(self._table.play, (second, first))

    def close(self):
        self._table.close()


def test_a_seed_gives_one_guide_however_the_workers_finish(monkeypatch):
    alone = strategy_guide(SHORT, 3, games=150, seed=4)
    assert alone.tickets != strategy_guide(SHORT, 3, games=150, seed=5).tickets
    monkeypatch.setattr(making, "hire_workers", BackToFront)
    assert strategy_guide(SHORT, 3, games=150, seed=4) == alone


@pytest.mark.parametrize(
    "board",
    [
        SHORT | {"max_players": 6, "min_players": 6},
        SHORT | {"opening_deal": {"deal": 1, "keep": 1}},
        SHORT | {"opening_deal": {"deal": 3, "keep": 3}},
        SHORT | {"deck": "endless"},
        {"base": "switzerland", "trains": 12},
        {"base": "nordic", "trains": 12},
    ],
    ids=["six seats", "one ticket", "no choice", "endless deck", "countries", "nordic"],
)
def test_any_map_gets_an_entry_for_each_ticket_and_seat(board):
    board = load_map(board)
    guide = strategy_guide(board, games=1)
    assert Counter(tuple(one.ticket) for one in guide.tickets) == Counter(
        tuple(ticket.to_json()) for ticket in board.tickets
    )
    assert guide.map == map_to_json(board) and len(guide.seats) == board.min_players
    assert guide.tickets[0].worth and bool(guide.pairs) == (board.opening_deal.deal > 1)


def test_a_guide_that_is_stopped_says_how_many_games_it_has():
    told = []
    guide = strategy_guide(
        SHORT, games=1000, stop=lambda: len(told) > 2, progress=lambda *now: told.append(now)
    )
    assert told[0] == (0, 1000) and told[-1] == (guide.games, 1000) and len(told) == 3


def test_ctrl_c_keeps_the_games_played():
    def interrupt(done, total):
        if done:
            raise KeyboardInterrupt

    assert 0 < strategy_guide(SHORT, games=1000, progress=interrupt).games < 1000


def first_ticket(rounds, dice):
    """The tally of rounds whose cases share their round's luck, and whose true mean is 3."""
    tally = Tally(Experiments(Setting(USA, STANDARD, 2), 0, ()))
    for number in range(rounds):
        found, luck = Findings(number), dice.gauss(0, 5)
        for _ in range(dice.randint(1, 4)):
            found.add(("ticket", 0, "points"), 3 + luck + dice.gauss(0, 5))
            found.add(("ticket", 0, "wins"), 0)
        tally.add(found)
    return tally._effect("ticket", 0)


def test_an_interval_holds_the_truth_95_times_in_100_and_too_little_to_go_on_gets_none():
    dice = random.Random(1)
    effects = [first_ticket(LEAST_ROUNDS, dice) for _ in range(400)]
    assert 368 <= sum(one.points.low <= 3 <= one.points.high for one in effects) <= 392
    assert effects[0].wins.low is None
    assert first_ticket(LEAST_ROUNDS - 1, dice).points.low is None
