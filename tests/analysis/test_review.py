import json
import random
import threading
from dataclasses import replace

import pytest

from tests.analysis.judges import NoisyJudge
from ttrai import Budget, IllegalMove, InvalidInput, deal, read_record
from ttrai.board.moves import DrawCard, DrawTickets
from ttrai_bots.judging.advice import advise
from ttrai_bots.judging.grading import Grade, grade, judge_move
from ttrai_bots.judging.page import review_page
from ttrai_bots.judging.review import review

BUDGET = Budget(playouts=100)
SHORT_GAME = {"board": {"map": {"base": "usa", "trains": 8}}, "pile": {"rounds": 1}}


def random_game(game="board", names=("Ann", "Bob"), seed=3):
    """Random moves, but that the first chance to draw tickets is taken."""
    played, rng, wanted = deal(names, seed, game, **SHORT_GAME[game]), random.Random(seed), [DrawTickets()]
    while not played.over:
        moves = played.position(played.movers[0]).legal_moves
        played.apply(wanted.pop() if wanted and wanted[0] in moves else rng.choice(moves))
    return played


def costing(costs):
    return lambda position, move: 0.5 - costs.get(move, 0.0)


@pytest.fixture(scope="module")
def record():
    return random_game().record()


@pytest.fixture(scope="module")
def position(record):
    return next(one.position for one in record.decisions() if DrawTickets() in one.position.legal_moves)


@pytest.mark.parametrize(
    ("loss", "error", "expected"),
    [
        (0.0, 0.0, Grade.BEST),
        (0.019, 0.0, Grade.GOOD),
        (0.02, 0.001, Grade.INACCURACY),
        (0.05, 0.01, Grade.MISTAKE),
        (0.10, 0.01, Grade.BLUNDER),
        (0.10, 0.04, Grade.UNCLEAR),
    ],
)
def test_a_loss_is_graded_by_the_stated_thresholds_unless_it_may_be_noise(loss, error, expected):
    assert grade(loss, error) == expected


def test_among_equal_moves_noise_is_almost_never_an_error(position):
    judge = NoisyJudge(costing({}), spread=0.6)
    verdicts = [judge_move(judge, position, DrawTickets(), BUDGET, seed) for seed in range(500)]
    assert sum(bool(verdict.proven_loss) for verdict in verdicts) <= 2


def test_through_the_same_noise_a_blunder_is_found_and_not_exaggerated(position):
    judge = NoisyJudge(costing({DrawTickets(): 0.15}), spread=0.6)
    losses = [judge_move(judge, position, DrawTickets(), BUDGET, seed).proven_loss for seed in range(200)]
    assert sum(map(bool, losses)) >= 190
    assert sum(losses) / sum(map(bool, losses)) == pytest.approx(0.15, abs=0.015)


def test_only_a_suspect_is_searched_again_and_then_on_fresh_worlds(position):
    judge = NoisyJudge(costing({DrawTickets(): 0.3}))
    judge_move(judge, position, DrawCard(), BUDGET, 0)
    assert len(judge.calls) == 1
    judge_move(judge, position, DrawTickets(), BUDGET, 0)
    (_, first, first_seed), (_, second, second_seed) = judge.calls[1:]
    assert second.playouts > first.playouts and second_seed != first_seed


def test_the_last_look_compares_only_the_moves_in_question(position):
    judge = NoisyJudge(costing({DrawTickets(): 0.3}), spread=5)
    judge_move(judge, position, DrawTickets(), BUDGET, 0)
    first, second, last = (view.legal_moves for view, _, _ in judge.calls)
    assert first == second == position.legal_moves
    assert DrawTickets() in last and 2 <= len(last) <= 3 < len(first)


@pytest.mark.parametrize("game", ["board", "pile"])
def test_a_judge_weighs_no_other_move_in_a_restricted_position(game):
    views = (one.position for one in random_game(game).record().decisions())
    view = next(view for view in views if len(view.legal_moves) > 8)
    moves = view.legal_moves[-2:]
    assert {one.move for one in advise(view.restricted_to(moves), moves, budget=BUDGET).moves} == set(moves)
    assert len(view.legal_moves) > 8


def test_review_judges_each_decision_from_its_own_players_view(record):
    judge = NoisyJudge(costing({DrawTickets(): 0.07}))
    found = review(record, bot=judge, budget=BUDGET)
    assert [one.position.seat for one in found.decisions] == [one.seat for one in record.decisions()]
    drew = [one.number for one in found.decisions if one.move == DrawTickets()]
    assert drew and sorted(one.number for one in found.errors()) == drew
    assert sum(player.mistakes for player in found.players) == len(drew)


def test_the_start_and_luck_and_skill_add_up_to_the_result(record):
    def worth(position, move):
        return 0.3 + sum(position.hand) / 50 - 0.07 * (move == DrawTickets())

    found = review(record, bot=NoisyJudge(worth), budget=BUDGET)
    assert sum(player.result for player in found.players) == 1
    for player, rival in (found.players, found.players[::-1]):
        assert player.start + player.luck - player.lost + rival.lost == pytest.approx(player.result)


def test_a_review_is_the_same_on_any_number_of_threads(record):
    judge = NoisyJudge(costing({DrawTickets(): 0.07}), spread=0.3)
    alone, together = (review(record, bot=judge, budget=replace(BUDGET, threads=count)) for count in (1, 3))
    assert alone.decisions == together.decisions


def test_one_player_can_be_reviewed_and_a_misspelt_one_is_refused(record):
    judge = NoisyJudge(costing({}))
    assert {one.player for one in review(record, ["bob"], bot=judge, budget=BUDGET).decisions} == {"Bob"}
    with pytest.raises(InvalidInput, match="Ann"):
        review(record, ["Anne"], bot=judge)


def test_progress_counts_every_decision_and_stop_skips_the_rest(record):
    stop, told = threading.Event(), []

    def worth(position, move):
        if len(position.history) >= 5:
            stop.set()
        return 0.5

    budget = replace(BUDGET, stop=stop)
    found = review(record, bot=NoisyJudge(worth), budget=budget, progress=lambda *counts: told.append(counts))
    total = len(list(record.decisions()))
    assert told == [(done + 1, total) for done in range(total)]
    assert (len(found.decisions), len(found.skipped)) == (5, total - 5)
    assert "stopped" in found.skipped[0].reason


def test_a_game_written_down_at_the_table_is_reviewed_for_its_writer_alone():
    game = random_game()
    data = game.record().to_json() | {"history": game.events(0)}
    data["deal"] |= {key: {"Ann": data["deal"][key][0]} for key in ("hands", "tickets")}
    data.pop("final_tickets", None)
    found = review(read_record(data), bot=NoisyJudge(costing({})), budget=BUDGET)
    ann, bob = found.players
    assert (ann.skipped, ann.result) == (0, None) and ann.decisions > 0
    assert bob.skipped > 0 and all(one.reason for one in found.skipped)


def test_an_unfinished_game_has_no_result(record):
    data = record.to_json()
    data["history"] = data["history"][:8]
    found = review(read_record(data), bot=NoisyJudge(costing({})), budget=BUDGET)
    assert [player.result for player in found.players] == [None, None]
    assert found.decisions[-1].luck is None


@pytest.mark.parametrize("game", SHORT_GAME)
def test_the_page_shows_each_mistake_and_keeps_names_as_text(game):
    record = random_game(game, ("<script>x</script>", "Bob")).record()
    judge = NoisyJudge(
        lambda position, move: 0.5 - 0.2 * (position.seat == 0 and move != position.legal_moves[0])
    )
    found = review(record, bot=judge, budget=BUDGET)
    page = review_page(found)
    assert found.errors() and all(f'id="move-{one.number}"' in page for one in found.errors())
    assert page.count("<figure>") == (len(found.errors()) if game == "board" else 0)
    assert "<script>" not in page and "&lt;script&gt;" in page
    assert json.loads(json.dumps(found.to_json()))["game"] == game


def test_advice_says_when_two_moves_cannot_be_told_apart(position):
    costs = dict.fromkeys(position.legal_moves, 0.3) | {DrawCard(): 0.0}
    clear = advise(position, bot=NoisyJudge(costing(costs), 0.1), budget=BUDGET)
    assert not any(one.close for one in clear.moves) and clear.summary.startswith(
        "Best is to draw from the deck"
    )
    level = advise(position, bot=NoisyJudge(costing(costs | {DrawTickets(): 0.001})), budget=BUDGET)
    assert [one.move for one in level.moves if one.close] == [DrawTickets()]
    assert "cannot be told apart from: draw tickets" in level.summary


def test_a_named_move_is_evaluated_wherever_it_ranks(position):
    found = advise(
        position, [DrawTickets()], bot=NoisyJudge(costing({DrawTickets(): 0.2})), budget=BUDGET, top=2
    )
    moves = found.to_json()["moves"]
    assert [one["named"] for one in moves] == [False, False, True]
    assert moves[-1]["loss"] == pytest.approx(0.2)


def test_advice_refuses_an_illegal_move_and_a_bot_that_cannot_judge(record, position):
    with pytest.raises(IllegalMove):
        advise(record.position(0, 0), [DrawTickets()], bot=NoisyJudge(costing({})))
    with pytest.raises(InvalidInput, match="cannot say what a move is worth"):
        advise(position, bot="random")
