import asyncio
import json
import random
import re
import threading
import time
from dataclasses import replace

import pytest

from tests.analysis.judges import NoisyJudge
from tests.rules.site_log import write_log
from ttrai import Budget, IllegalMove, InvalidInput, deal, read_record
from ttrai.board import import_log
from ttrai.board.moves import Claim, DrawCard, DrawTickets
from ttrai_bots.advice import advise
from ttrai_bots.judging.grading import Grade, grade, judge_move
from ttrai_bots.judging.page import review_page
from ttrai_bots.judging.review import review
from ttrai_service.calls.analysis import AnalysisCalls
from ttrai_service.calls.call import Call
from ttrai_service.settings import Limits
from ttrai_service.workers import Workers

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
    verdicts = [judge_move(judge, [position], DrawTickets(), BUDGET, seed) for seed in range(500)]
    assert sum(bool(verdict.proven_loss) for verdict in verdicts) <= 2


def test_through_the_same_noise_a_blunder_is_found_and_not_exaggerated(position):
    judge = NoisyJudge(costing({DrawTickets(): 0.15}), spread=0.6)
    losses = [judge_move(judge, [position], DrawTickets(), BUDGET, seed).proven_loss for seed in range(200)]
    assert sum(map(bool, losses)) >= 190
    assert sum(losses) / sum(map(bool, losses)) == pytest.approx(0.15, abs=0.015)


def test_more_views_do_not_shrink_the_judges_usual_error(position):
    judge = NoisyJudge(costing({DrawTickets(): 0.05}), bias=0.02)
    verdict = judge_move(judge, [position] * 8, DrawTickets(), BUDGET, 0)
    assert (verdict.grade, verdict.loss_error) == (Grade.UNCLEAR, pytest.approx(0.02))


def test_only_a_suspect_is_searched_again_and_then_on_fresh_worlds(position):
    judge = NoisyJudge(costing({DrawTickets(): 0.3}))
    judge_move(judge, [position], DrawCard(), BUDGET, 0)
    assert len(judge.calls) == 1
    judge_move(judge, [position], DrawTickets(), BUDGET, 0)
    (_, first, first_seed), (_, second, second_seed) = judge.calls[1:]
    assert second.playouts > first.playouts and second_seed != first_seed


def test_the_last_look_compares_only_the_moves_in_question(position):
    judge = NoisyJudge(costing({DrawTickets(): 0.3}), spread=5)
    judge_move(judge, [position], DrawTickets(), BUDGET, 0)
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


def hopeful(position, move):
    """Every player thinks that they are winning, and drawing tickets is a mistake."""
    return 0.8 + sum(position.hand) / 200 - 0.07 * (move == DrawTickets())


@pytest.mark.parametrize("names", [("Ann", "Bob"), ("Ann", "Bob", "Cy")])
@pytest.mark.parametrize("players", [(), ("Ann",)])
def test_the_chances_add_up_and_step_by_each_stated_loss(names, players):
    found = review(random_game(names=names).record(), players, bot=NoisyJudge(hopeful), budget=BUDGET)
    assert found.errors()
    for one in found.decisions:
        assert sum(one.chances) == pytest.approx(1) and sum(one.chances_before) == pytest.approx(1)
        assert min(*one.chances, *one.chances_before) >= 0
        assert one.chances_before[one.seat] - one.chances[one.seat] == pytest.approx(one.verdict.proven_loss)
    if not players:
        assert sum(player.start for player in found.players) == pytest.approx(1)
        assert sum(player.luck for player in found.players) == pytest.approx(0, abs=1e-9)


def test_a_loss_shows_in_full_even_when_the_rival_is_sure_of_winning(record):
    def worth(position, move):
        return 1.0 if position.seat != drawer else 0.5 - 0.4 * (move == DrawTickets())

    drawer = next(one.seat for one in record.decisions() if one.move == DrawTickets())
    error = review(record, bot=NoisyJudge(worth), budget=BUDGET).errors()[0]
    assert (error.chances_before[drawer], error.chances[drawer]) == pytest.approx((0.4, 0))


def test_the_page_has_one_line_that_steps_at_each_error_and_ends_with_the_result(record):
    found = review(record, bot=NoisyJudge(hopeful), budget=BUDGET)
    page, score = review_page(found), record.score()
    line, *steps = (
        [tuple(map(float, point.split(","))) for point in points.split()]
        for points in re.findall(r'<polyline points="([^"]*)"', page.partition("<h2>Errors")[0])
    )
    assert len(steps) == len(found.errors()) and all(set(step) <= set(line) for step in steps)
    top, bottom = 20, 220
    assert [abs(a[1] - b[1]) / (bottom - top) for a, b in steps] == pytest.approx(
        [0.07] * len(steps), abs=1e-3
    )
    assert line[-1][1] == (top if score.winners == (0,) else bottom)
    assert "Final score: Ann {}, Bob {}.".format(*score.totals) in page
    assert found.to_json()["result"]["totals"] == list(score.totals)


def drawing_blind(turns):
    game = deal(("Ann", "Bob"), 1)
    while game.position(0).opening:
        game.apply(game.position(game.movers[0]).legal_moves[0])
    for turn in turns:
        game.apply(turn)
        game.apply(DrawCard() if turn == DrawCard() else game.position(game.movers[0]).legal_moves[0])
    return game.record()


def test_one_missed_idea_is_one_error_until_it_is_played():
    def worth(position, move):
        return 0.5 + (0.1 + len(position.history) / 1000) * (move == DrawTickets() and position.seat == 0)

    blind = DrawCard()
    record = drawing_blind([*[blind] * 6, DrawTickets(), *[blind] * 5])
    found = review(record, bot=NoisyJudge(worth), budget=BUDGET)
    assert [one.number for one in found.errors()] == [23, 11]
    again = {one.number: one.repeats for one in found.decisions if one.verdict.grade == Grade.REPEAT}
    assert again == {3: 11, 7: 11, 19: 23}
    assert found.players[0].lost == pytest.approx(0.110 + 0.122)


def test_a_move_that_misses_an_idea_again_is_still_charged_for_its_own_harm():
    def worth(position, move):
        harm = 0.06 * (move == DrawCard() and len(position.history) == 6)
        return 0.5 + (0.3 if len(position.history) == 2 else 0.1) * (move == DrawTickets()) - harm

    found = review(drawing_blind([DrawCard()] * 4), ["Ann"], bot=NoisyJudge(worth), budget=BUDGET)
    assert [(one.number, round(one.verdict.loss, 2)) for one in found.errors()] == [(3, 0.3), (7, 0.06)]


def test_an_imported_game_is_never_graded_against_a_card_that_was_sampled():
    def worth(position, move):
        return 0.5 + 0.2 * (isinstance(move, Claim) or (isinstance(move, DrawCard) and move != DrawCard()))

    game = random_game()
    found = review(import_log(*write_log(game), map=game.map).record, bot=NoisyJudge(worth), budget=BUDGET)
    truths = list(game.record().decisions())
    assert found.errors()
    for one in found.decisions:
        better = one.verdict.better
        assert better is None or isinstance(better.move, Claim)
        assert better is None or better.move in truths[one.number - 1].position.legal_moves


LATE_TICKET = """\
Move 2 :12:00:00
Ann keeps 2 destinations
Move 3 :12:00:00
Bob keeps 2 destinations
Move 14 :12:00:00
Ann takes 0
Move 15 :12:00:00
Bob takes 0
Move 17 :12:00:00
Ann keeps 1 destinations
Ann reveals Boston to Miami destination
Ann reveals Dallas to New York destination
Ann reveals Denver to El Paso destination
"""


@pytest.mark.parametrize(("with_it", "without", "expected"), [(0.3, 0.0, "unclear"), (0.3, 0.2, "blunder")])
def test_a_move_is_an_error_only_if_it_is_one_whichever_tickets_were_held(with_it, without, expected):
    def worth(position, move):
        holds = any(ticket.a == "Denver" for ticket in position.tickets)
        return 0.5 + (with_it if holds else without) * (move == DrawCard())

    found = review(import_log(LATE_TICKET).record, ["Ann"], bot=NoisyJudge(worth), budget=BUDGET)
    verdict = found.decisions[0].verdict
    assert verdict.grade == expected and without < verdict.loss < with_it


def test_a_reason_says_nothing_of_a_card_that_was_sampled():
    class Talkative(NoisyJudge):
        def evaluate(self, position, moves, budget, seed):
            advice = super().evaluate(position, moves, budget, seed)
            for one in advice.suggestions:
                one.reason = f"Sault St. Marie is near. The row has {', '.join(map(str, position.face_up))}."
            return advice

    judge = Talkative(lambda position, move: 0.5 + 0.2 * (move == DrawCard()))
    found = review(import_log(LATE_TICKET).record, ["Ann"], bot=judge, budget=BUDGET)
    assert found.errors()[0].verdict.better.reason == "Sault St. Marie is near."


def test_text_json_and_page_say_what_was_assumed_under_the_logs_numbers(run_ttrai, tmp_path, monkeypatch):
    judge = NoisyJudge(lambda position, move: 0.5 + 0.2 * (move == DrawCard()))
    monkeypatch.setattr("ttrai_bots.advice.create_bot", lambda *_: judge)
    path, html = tmp_path / "game.json", tmp_path / "review.html"
    path.write_text(json.dumps(import_log(LATE_TICKET).record.to_json()))
    text = run_ttrai("review", path, "--html", html).stdout
    data, page = json.loads(run_ttrai("review", path, "--json").stdout), html.read_text(encoding="utf-8")
    for topic in ("cards of the hand", "cards of the row", "the order in which the tickets came"):
        assert topic in text and topic in page and any(topic in note for note in data["assumed"])
    assert [(one["number"], one["log_number"]) for one in data["decisions"]] == [(3, 14), (5, 16)]
    assert re.search(r"^ *14 +Ann +blunder", text, re.MULTILINE) and "Move 14: Ann" in page
    assert "not wholly recorded" in page
    assert text.endswith("The record does not show the result.\n")


def test_a_review_that_meets_the_servers_time_limit_sends_what_it_judged(record, monkeypatch):
    class Stalling(NoisyJudge):
        def evaluate(self, position, moves, budget, seed):
            if len(position.history) >= 3:
                budget.stop.wait()
            return super().evaluate(position, moves, budget, seed)

    monkeypatch.setattr("ttrai_bots.advice.create_bot", lambda *_: Stalling(costing({})))
    limits = Limits(max_search_seconds=1000)
    request = {"record": record.to_json(), "budget": {"playouts": 10, "threads": 1}}

    async def replies():
        # The call has been waiting so long that two seconds of its time for judging are left.
        call = Call(request, time.perf_counter() - 798, "")
        return [reply async for reply in AnalysisCalls(limits, Workers(limits)).review(call)]

    found = asyncio.run(replies())[-1]["review"]
    assert found["stopped"] and len(found["decisions"]) == 3 and found["skipped"]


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
    assert found.stopped and found.decisions[-1].luck is None and "stopped early" in review_page(found)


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
