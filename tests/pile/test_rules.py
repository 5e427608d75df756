"""The rules of the pile game, one by one."""

from itertools import permutations

import pytest

from tests.pile.hidden import check_conservation
from tests.pile.staging import NAMES, different, game_at, position, random_match, random_play, same
from ttrai.cards import NO_CARDS, Color, cards_to_json
from ttrai.errors import IllegalMove, InvalidInput
from ttrai.pile.kind import PILE
from ttrai.pile.moves import Pass, Pile, Play, count_moves
from ttrai.pile.rules import hand_score, opening_piles
from ttrai.schema import read_cards

RED, BLUE, LOCOMOTIVE = Color.RED, Color.BLUE, Color.LOCOMOTIVE


def piles_from(*turned_up):
    return [cards_to_json(pile) for pile in opening_piles(turned_up)]


def test_three_alike_leave_the_different_pile_empty():
    assert piles_from(RED, RED, RED) == [{"red": 3}, {}]


@pytest.mark.parametrize("cards", sorted(set(permutations([BLUE, BLUE, RED]))))
def test_a_pair_in_any_order_starts_the_same_pile(cards):
    assert piles_from(*cards) == [{"blue": 2}, {"red": 1}]


def test_of_three_colours_the_first_starts_the_same_pile():
    assert piles_from(BLUE, LOCOMOTIVE, RED) == [{"blue": 1}, {"red": 1, "locomotive": 1}]


@pytest.mark.parametrize(
    ("players", "cards", "rounds"), [(2, 12, 4), (3, 12, 6), (4, 11, 4), (5, 10, 5), (6, 9, 6), (8, 7, 8)]
)
def test_the_deal_and_the_rounds_follow_the_player_count(players, cards, rounds):
    table = PILE.deal(NAMES[:players], 1).table()
    assert {player["hand_size"] for player in table["players"]} == {cards}
    assert (table["rounds_left"], table["deck_size"]) == (rounds, 105 - players * cards)


@pytest.mark.parametrize("players", [1, 9])
def test_the_game_takes_two_to_eight(players):
    with pytest.raises(InvalidInput, match="2 to 8 players"):
        PILE.deal([f"P{seat}" for seat in range(players)], 1)


@pytest.mark.parametrize("options", [{"rounds": 0}, {"rounds": 101}, {"rounds": "many"}, {"map": "usa"}])
def test_bad_options_are_refused_by_name(options):
    with pytest.raises(InvalidInput, match=next(iter(options))):
        PILE.read_options(options, 2)


def test_a_player_draws_what_was_discarded_and_not_what_was_played():
    game = game_at({"red": 2, "blue": 1}, same=5)
    game.apply(same("red", 2))
    assert (game.state.hand_sizes[0], game.state.piles, game.state.deck_size) == (6, (2, 1), 55)
    assert game.movers == (1,)


def test_going_out_draws_nothing_and_ends_the_round():
    game = game_at({"red": 1, "blue": 1}, different=4)
    game.apply(different("red", "blue"))
    assert game.over
    assert (game.score().scores[0], game.score().winners, game.state.deck_size) == (0, (0,), 60)


def test_a_draw_that_the_deck_cannot_meet_ends_the_round_and_the_play_stands():
    game = game_at({"red": 4, "blue": 1}, same=3, deck_size=2)
    game.apply(same("red", 4))
    assert game.over
    assert (game.score().scores[0], game.state.deck_size) == (1, 2)


def test_drawing_exactly_the_last_card_does_not_end_the_round():
    game = game_at({"red": 4, "blue": 1}, same=3, deck_size=3)
    game.apply(same("red", 4))
    assert (game.over, game.state.deck_size, game.state.hand_sizes[0]) == (False, 0, 4)


def test_the_empty_different_pile_can_leave_one_card_which_must_pass():
    game = game_at({"red": 2, "blue": 1}, same=3, different=0, rival_size=12)
    game.apply(different("red", "blue"))
    game.apply(game.position(1).legal_moves[0])
    assert game.position(0).legal_moves == [Pass()]
    game.apply(Pass())
    assert (game.movers, game.state.hand_sizes[0]) == ((1,), 1)


def test_a_set_up_round_in_which_nobody_can_play_ends():
    game = game_at({"red": 1}, rival_size=1)
    game.apply(Pass())
    assert game.score().totals == (1, 1)
    assert game.over


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (same("red", 1), "never one card"),
        (different("red"), "never one card"),
        (Play(Pile.SAME, NO_CARDS), "two or more"),
        (Play(Pile.SAME, read_cards({"red": 2, "locomotive": 1})), "mixes red and locomotive"),
        (different("red", "red", "blue"), "repeats red"),
        (same("blue", 3), "not held: this plays 3 blue, and the hand has 2"),
        (different("red", "white"), "not held: this plays 1 white"),
        (Play(Pile.DIFFERENT, (1, 1, -1, 0, 1, 0, 0, 0, 0)), "a count for each"),
        (Pass(), "only a hand of one card may pass"),
    ],
)
def test_an_illegal_move_is_refused_by_name_and_changes_nothing(move, cause):
    game = game_at({"red": 4, "blue": 2, "locomotive": 1})
    before = vars(game.copy())
    with pytest.raises(IllegalMove, match=cause):
        game.apply(move)
    assert vars(game) == before


def test_nobody_moves_out_of_turn_or_after_the_match():
    game = PILE.deal(NAMES[:2], 1)
    with pytest.raises(IllegalMove, match="Ann's turn"):
        game.apply(game.position(0).legal_moves[0], seat=1)
    with pytest.raises(IllegalMove, match="over"):
        random_match(2, 1).apply(Pass())


@pytest.mark.parametrize(
    ("hand", "score"),
    [
        ({"red": 4, "blue": 2, "green": 1}, 4),
        ({"yellow": 4, "green": 2, "blue": 1, "orange": 1, "locomotive": 1}, 5),
        ({}, 0),
    ],
)
def test_a_hand_scores_its_commonest_colour_or_its_number_of_colours(hand, score):
    assert hand_score(read_cards(hand)) == score


def test_the_start_moves_on_and_the_rounds_add_up():
    starters = {game.state.rounds_left: game.state.round_starter for game in random_play(3, 2, rounds=4)}
    assert starters == {4: 0, 3: 1, 2: 2, 1: 0}
    game = random_match(3, 2, rounds=4)
    rounds = [event["round_end"]["scores"] for event in game.events(None) if "round_end" in event]
    assert len(rounds) == 4
    assert game.score().totals == tuple(map(sum, zip(*rounds, strict=True)))


def test_equal_lowest_totals_share_the_win():
    players = [{"name": name, "hand": {"red": red}, "total": total} for name, red, total in
               (("Ann", 3, 2), ("Bob", 0, 5), ("Cy", 1, 5))]  # fmt: skip
    assert PILE.score({"players": players}).to_json()["winners"] == ["Ann", "Bob"]


@pytest.mark.parametrize("players", [6, 7, 8])
def test_cards_are_conserved_at_the_largest_tables(players):
    for game in random_play(players, players, rounds=2):
        check_conservation(game)


def test_moves_are_counted_as_they_are_listed():
    views = [game.position(game.movers[0]) for game in random_play(2, 3)]
    for view in [*views, position({"red": 1}), position({"red": 2})]:
        assert count_moves(view.hand) == len(view.legal_moves)
