"""What each pile bot promises. Strength is for `python -m benchmarks.pile`."""

import threading

import pytest

from tests.pile.staging import NAMES, different, position, position_json, random_play, same
from ttrai.arena import play
from ttrai.bot import Budget
from ttrai.errors import IllegalMove, InvalidInput
from ttrai.pile.kind import PILE
from ttrai.pile.moves import Pass
from ttrai.schema import read_cards
from ttrai_bots.catalog import create_bot, suggest
from ttrai_bots.pile.model import shipped_evaluators
from ttrai_bots.pile.playouts import WIN
from ttrai_bots.pile.reasons import chance_of_one_set
from ttrai_bots.pile.search import Root, Search
from ttrai_bots.pile.styles import GREEDY_RIVALS

BOTS = ["greedy", "planner", "expert", "expert:level=1"]
SOME = Budget(playouts=120)
HAND = {"red": 4, "blue": 2, "green": 1, "white": 1, "black": 1}


def advice(bot, hand, budget=SOME, seed=1, **keys):
    return suggest(position_json(hand, **keys), bot, budget, seed)


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("players", [2, 8])
def test_every_suggestion_is_legal_and_has_a_reason(bot, players):
    for number, game in enumerate(random_play(players, 1)):
        view = game.position(game.movers[0])
        for suggestion in suggest(view, bot, Budget(playouts=12), number).suggestions:
            assert suggestion.move in view.legal_moves
            assert suggestion.reason


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize(
    ("hand", "keys"),
    [
        ({"red": 1}, {"rival_size": 1}),
        ({"red": 2, "blue": 1}, {"same": 0, "different": 0, "deck_size": 0}),
        ({"red": 12, "blue": 12, "green": 9, "white": 1}, {"same": 12, "different": 9, "deck_size": 13}),
        (HAND, {"rival_size": 80, "deck_size": 3, "totals": (10**6, 0), "rounds_left": 100}),
        (HAND, {"totals": (0, 10**6), "seen": None}),
    ],
)
def test_a_puzzle_far_from_real_play_gets_a_legal_answer(bot, hand, keys):
    best = advice(bot, hand, **keys).suggestions[0]
    assert best.move in position(hand, **keys).legal_moves
    assert best.win_probability is None or 0 <= best.win_probability <= 1


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_chooses_among_the_legal_moves_that_it_is_given(bot):
    moves = [same("red", 2), different("blue", "black")]
    best = create_bot(bot, "pile").suggest(
        position(HAND, legal_moves=[one.to_json() for one in moves]), SOME, 1
    )
    assert {suggestion.move for suggestion in best.suggestions} <= set(moves)


@pytest.mark.parametrize("bot", BOTS)
def test_with_no_time_a_bot_still_answers(bot):
    assert advice(bot, HAND, Budget(time_ms=0)).move in position(HAND).legal_moves
    assert advice(bot, {"red": 1}, Budget(time_ms=0)).move == Pass()


@pytest.mark.parametrize(
    ("hand", "piles", "move"),
    [
        ({"red": 1, "blue": 1}, (1, 9), different("red", "blue")),
        ({"red": 2}, (12, 0), same("red", 2)),
        ({"red": 4, "blue": 1, "green": 1}, (2, 2), same("red", 4)),
        ({"red": 4, "blue": 1, "green": 1}, (3, 2), different("red", "blue", "green")),
        ({"red": 4, "blue": 1, "green": 1}, (5, 2), different("red", "blue", "green")),
    ],
)
def test_greedy_goes_out_or_leaves_the_smaller_hand_and_prefers_different(hand, piles, move):
    assert advice("greedy", hand, same=piles[0], different=piles[1]).move == move


def test_the_planner_gives_its_plan_as_its_reason():
    hand = {"red": 4, "blue": 1, "green": 1, "white": 1, "black": 1, "yellow": 1}
    best = advice("planner", hand, same=2, different=7).suggestions[0]
    assert best.move == same("red", 4)
    assert best.reason == "Play 4 red now, drawing 2; the rest can go out as 5 different."


@pytest.mark.parametrize("bot", ["planner", "expert"])
def test_it_sees_that_the_deck_lets_it_end_the_round_on_a_low_score(bot):
    hand, keys = {"red": 2, "blue": 1, "green": 1}, {"same": 3, "different": 7, "deck_size": 6}
    assert advice("greedy", hand, **keys).move == same("red", 2)
    assert advice(bot, hand, **keys).move == different("red", "blue", "green")


def test_the_expert_goes_out_unless_that_is_sure_to_lose_the_match():
    hand, keys = {"red": 1, "blue": 1, "green": 1}, {"same": 5, "different": 2, "rival_size": 3}
    level, behind = (advice("expert", hand, totals=(total, 10), **keys).suggestions[0] for total in (10, 14))
    assert level.move == different(*hand)
    assert level.win_probability == 1
    assert behind.move != different(*hand)


def test_the_expert_keeps_the_colour_that_it_cannot_draw_again():
    for scarce, common in (("blue", "green"), ("green", "blue")):
        seen = {scarce: 11, "red": 4}
        hand = {"red": 1, "blue": 1, "green": 1, "white": 2}
        moves = [different("red", "white", color).to_json() for color in (scarce, common)]
        keys = {"different": 2, "same": 6, "seen": seen, "deck_size": 80, "legal_moves": moves}
        assert advice("expert", hand, **keys).move == different("red", "white", common)


def test_a_playout_budget_gives_the_same_advice_on_any_number_of_threads():
    one, three, reseeded = (
        advice("expert", HAND, Budget(playouts=900, threads=threads), seed)
        for threads, seed in ((1, 1), (3, 1), (1, 2))
    )
    assert one.suggestions == three.suggestions != reseeded.suggestions
    assert 890 < one.playouts <= 900


def test_a_search_that_is_told_to_stop_answers_with_what_it_has():
    stop = threading.Event()
    stop.set()
    assert advice("expert", HAND, Budget(playouts=10**8, stop=stop)).playouts == 0


def test_evaluate_fills_in_every_estimate_best_first():
    expert, view, poor = (
        create_bot("expert:level=1", "pile"),
        position(HAND, different=7),
        different("red", "blue"),
    )
    suggestions = expert.evaluate(view, [poor], Budget(playouts=600), 1).suggestions
    chances = [one.win_probability for one in suggestions]
    assert chances == sorted(chances, reverse=True)
    assert all(one.error > 0 and one.margin is not None for one in suggestions)
    assert (suggestions[0].gap_error, suggestions[-1].move) == (0, poor)
    assert suggestions[-1].gap_error > 0
    assert expert.evaluate(view, [poor], Budget(time_ms=0), 1).suggestions[-1].gap_error is not None
    with pytest.raises(IllegalMove):
        expert.evaluate(view, [same("white", 2)], SOME, 1)


def test_a_lead_raises_the_chance_of_winning_and_counts_for_more_late_in_the_match():
    def chance(lead, rounds_left):
        return (
            advice("expert", HAND, totals=(0, lead), rounds_left=rounds_left).suggestions[0].win_probability
        )

    assert chance(0, 4) < chance(6, 4) < chance(6, 1)


def test_only_the_top_level_searches_and_the_lowest_varies():
    assert advice("expert:level=4", HAND).playouts == 0
    assert len({advice("expert:level=4", HAND, seed=seed).move for seed in range(20)}) == 1
    assert len({advice("expert:level=1", HAND, seed=seed).move for seed in range(20)}) > 1
    with pytest.raises(InvalidInput, match="from 1 to 5"):
        create_bot("expert:level=6", "pile")


def test_the_chance_of_going_out_counts_both_kinds_of_set():
    unseen = read_cards({"red": 3, "blue": 2, "green": 1})
    # Of the 15 pairs, 3 are both red and 2 are a blue and the green.
    assert chance_of_one_set(read_cards(["red"]), 2, unseen) == pytest.approx(5 / 15)


def test_a_few_rounds_show_which_rivals_play_like_greedy():
    def chances(game):
        return Root(game.position(0), shipped_evaluators()).workspace["greedy_chances"][0, :4]

    bots = [create_bot(spec, "pile") for spec in ("greedy", "expert:level=4") * 2]
    games = [PILE.deal(NAMES[:4], seed, {"rounds": 8}) for seed in range(12)]
    assert list(chances(games[0])) == pytest.approx([GREEDY_RIVALS] * 4)
    for game in games:
        list(play(game, bots, SOME))
    means = sum(map(chances, games)) / len(games)
    assert min(means[::2]) > 0.8 > GREEDY_RIVALS > max(means[1::2])


def test_the_search_expects_more_against_rivals_who_play_like_greedy():
    views = [game.position(game.movers[0]) for seed in range(4) for game in random_play(4, seed)]
    late = [view for view in views if 10 < view.table.deck_size < 30]

    def chance(view, greedy):
        root = Root(view, shipped_evaluators())
        root.workspace["greedy_chances"] = greedy
        search = Search(root, *root.value(), seed=1)
        search.run(Budget(playouts=1000), 0)
        return search.values()[:, WIN].mean()

    assert sum(chance(view, 1) - chance(view, 0) for view in late) / len(late) > 0.03
