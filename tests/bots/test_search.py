"""What `expert` promises about budgets, worlds and endgames."""

import threading
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

import ttrai
from ttrai.arena import play
from ttrai.board.moves import Claim, DrawCard, DrawTickets
from ttrai.board.rules import FULL_DECK
from ttrai_bots import advise, create_bot, suggest
from ttrai_bots.board.beliefs import sample_rival_tickets
from ttrai_bots.board.engine.actions import KEEP
from ttrai_bots.board.engine.views import encode_move
from ttrai_bots.board.model.weights import shipped_evaluators
from ttrai_bots.board.search.calibration import Calibration
from ttrai_bots.board.search.candidates import likeliest
from ttrai_bots.board.search.evidence import Candidate
from ttrai_bots.board.search.playouts import (
    CHECKED,
    JUDGED,
    POINTS_AHEAD,
    RESULTS,
    REWARD,
    SURPRISE,
    WIN,
    Line,
)
from ttrai_bots.board.search.root import Root
from ttrai_bots.board.search.settings import SearchSettings

SETTINGS = SearchSettings()
USUAL_ERROR, OPTIMISM = 0.085, 0.32
ANY_BUDGET = ttrai.Budget(playouts=0)


@pytest.fixture(autouse=True)
def prepared():
    """Before any test puts playouts of its own in the place of real ones."""
    create_bot("expert").prepare()


def game_after(moves, players=2, seed=3, bot="quick", **options):
    game = ttrai.deal(list("ABCDE")[:players], seed, **options)
    turns = play(game, [create_bot(bot)] * players, ANY_BUDGET)
    list(islice(turns, moves))
    while game.position(game.movers[0]).cards_drawn:
        next(turns)
    return game


def position_after(moves, **arguments):
    game = game_after(moves, **arguments)
    return game.position(game.movers[0])


def root_of(position, **options):
    return Root(position, shipped_evaluators(), **options)


def judged(worlds, chance, won=None):
    """Results in which the critic always gives this chance. With `won`, that share of whole games is won."""
    results = np.zeros((worlds, RESULTS))
    results[:, [WIN, REWARD]], results[:, JUDGED] = chance, 1
    if won is not None:
        results[:, CHECKED], results[:, SURPRISE] = 1, (np.arange(worlds) < won * worlds) - chance
    return results


def test_a_playout_budget_gives_one_answer_on_any_number_of_threads():
    position = position_after(70)
    one, three = (suggest(position, budget=ttrai.Budget(playouts=700, threads=n), seed=5) for n in (1, 3))
    assert one.suggestions == three.suggestions
    assert 600 <= one.playouts == three.playouts <= 700


def test_a_larger_budget_widens_the_field_with_claims_rather_than_cards():
    root = root_of(position_after(70))
    scores = root.scored_codes()
    small, large = (likeliest(scores, playouts, SETTINGS) for playouts in (8, 100))
    assert small[0] == large[0] == next(iter(scores))
    assert len(small) == 4 and len(large) > 8 and set(small) < set(large)
    assert sum(isinstance(root.move(code), DrawCard) for code in large) <= 3


def test_later_worlds_are_played_further(monkeypatch):
    horizons, play_out = [], Root.play_out

    def watched(root, lines, first_seed, worlds, horizon, checks_critic):
        horizons.append(horizon)
        return play_out(root, lines, first_seed, worlds, horizon, checks_critic)

    monkeypatch.setattr(Root, "play_out", watched)
    suggest(position_after(40), budget=ttrai.Budget(playouts=600))
    assert horizons == sorted(horizons) and horizons[0] < horizons[-1]


@pytest.mark.parametrize(("worlds", "gain", "wins"), [(10, 0.02, False), (10, 0.1, True), (400, 0.02, True)])
def test_a_challenger_needs_a_large_gain_or_many_worlds_to_beat_the_favourite(worlds, gain, wins):
    favourite, challenger = Candidate(Line(0)), Candidate(Line(1), -SETTINGS.handicap)
    favourite.results, challenger.results = judged(worlds, 0.5), judged(worlds, 0.5 + gain)
    assert (challenger.merit_over(favourite, SETTINGS) > 0) == wins


@pytest.mark.parametrize("drawn", [False, True])
@pytest.mark.parametrize(("wins_otherwise", "gambles"), [(1.0, False), (0.5, True)])
def test_more_tickets_are_risked_for_a_win_but_not_for_spare_points(
    monkeypatch, drawn, wins_otherwise, gambles
):
    game = game_after(70)
    if drawn:
        game.apply(DrawTickets())
    position = game.position(game.movers[0])
    safe = suggest(position, "quick").move
    risky = next(move for move in position.legal_moves if move != safe) if drawn else DrawTickets()
    risky_line = Line(encode_move(position, risky))

    def tickets_always_pay(root, lines, first_seed, worlds, horizon, checks_critic):
        results = np.zeros((worlds, len(lines), RESULTS))
        results[..., WIN] = wins_otherwise
        results[:, lines.index(risky_line), [WIN, REWARD]] = 1
        return results

    monkeypatch.setattr(Root, "play_out", tickets_always_pay)
    advice = suggest(position.restricted_to([safe, risky]), budget=ttrai.Budget(playouts=200))
    assert advice.move == (risky if gambles else safe)


def keeps(worlds, whole_games):
    """The critic prefers the first by 5 points, and whole games the second by 10."""
    first, second = (Candidate(Line(keep), usual_error=USUAL_ERROR) for keep in (KEEP, KEEP + 16))
    first.results = judged(worlds, 0.55, 0.5 if whole_games else None)
    second.results = judged(worlds, 0.5, 0.6 if whole_games else None)[::-1]
    return first, second


def test_whole_games_overrule_the_critic_once_there_are_enough_of_them():
    leads = [
        second.lead_over(first) for first, second in (keeps(worlds, True) for worlds in (10, 1000, 100_000))
    ]
    assert leads[0].value < 0 < leads[1].value < leads[2].value == pytest.approx(0.1, abs=0.002)
    assert leads[0].bias > leads[1].bias > leads[2].bias
    first, second = keeps(1000, True)
    assert second.merit_over(first, SETTINGS) > 0


def test_no_number_of_playouts_that_end_in_the_critics_verdict_removes_its_error():
    first, second = keeps(100_000, False)
    assert second.figures(first, first).gap_error > 0.8 * USUAL_ERROR
    first.results[:, JUDGED] = second.results[:, JUDGED] = 0
    assert second.figures(first, first).gap_error == pytest.approx(0)


def test_a_playout_that_checks_the_critic_has_the_same_verdict_and_the_games_result():
    root = root_of(position_after(20))
    lines = [Line(next(iter(root.scored_codes())))]
    short, whole = (root.play_out(lines, 1, 12, 3, checks)[:, 0] for checks in (False, True))
    assert (short[:, WIN] == whole[:, WIN]).all() and not short[:, [CHECKED, SURPRISE]].any()
    assert set((whole[:, WIN] + whole[:, SURPRISE]).round(6)) == {0, 1}


@pytest.mark.parametrize("bot", ["builder", "hoarder"])
def test_a_rival_who_has_played_like_a_script_is_not_expected_to_go_on_so(bot):
    totals = []
    for seed in range(12):
        game = game_after(50, seed=seed, bot=bot)
        turns, chances = play(game, [create_bot(bot)] * 2, ANY_BUDGET), {}
        while len(chances) < 2:
            seat = game.movers[0]
            if not game.position(seat).cards_drawn:
                best = suggest(game.position(seat), budget=ttrai.Budget(playouts=40), seed=1).suggestions[0]
                chances[seat] = best.win_probability
            next(turns)
        totals.append(sum(chances.values()))
    assert 0.8 < np.mean(totals) < 1.2


def test_with_one_named_move_advice_tries_the_best_claim_after_it(monkeypatch):
    position, claim = an_overlooked_claim()
    route = claim.route

    def only_that_route_wins(root, lines, first_seed, worlds, horizon, checks_critic):
        moves = [[root.move(code) for code in line if code >= 0] for line in lines]
        claimed = [any(getattr(move, "route", None) == route for move in line) for line in moves]
        return np.stack([judged(worlds, float(won)) for won in claimed], axis=1)

    monkeypatch.setattr(Root, "play_out", only_that_route_wins)
    found = advise(position, [DrawCard()], budget=ttrai.Budget(playouts=2000))
    assert next(one.win_probability for one in found.moves if one.move == DrawCard()) == 1


def test_the_critic_sees_every_rivals_secrets_best_first():
    root = root_of(position_after(120, players=4))
    root.play_out([Line(next(iter(root.scored_codes())))], 1, 1, 1)
    trial = root.record["trial"]
    game, seen = trial["game"], trial["choices"]["position"]
    chasers = seen["chasers"][:2]
    assert seen["chasers"]["present"].tolist() == [1, 1, 0, 0]
    assert sorted([seen["turn_order"], *chasers["turn_order"]]) == [0, 1, 2]
    assert 0 <= chasers["promise_behind_leader"][0] <= chasers["promise_behind_leader"][1]
    for chaser in chasers:
        hand = game["players"][(game["mover"] + 1 + int(chaser["turn_order"])) % 4]["hand"]
        assert (chaser["hand_size"], chaser["locomotives"]) == (hand["size"], hand["cards"][-1])


def test_a_glance_scores_far_fewer_moves_and_seldom_misses_the_favourite():
    kept = listed = decisions = missed = 0
    for seed in range(8):
        game = ttrai.deal(["A", "B"], seed)
        while not game.over:
            position = game.position(game.movers[0])
            full = root_of(position).scored_codes()
            glanced = root_of(position, glance=True).scored_codes()
            kept, listed, decisions = kept + len(glanced), listed + len(full), decisions + 1
            missed += next(iter(full)) not in glanced
            game.apply(suggest(position, "quick").move)
    assert kept < 0.6 * listed
    assert missed < 0.02 * decisions


def test_calibration_lowers_a_doubtful_chance_and_leaves_a_certain_one():
    calibrate = Calibration.of(np.full(30, 12.0), OPTIMISM).apply
    assert [calibrate(share)[0] for share in (0.0, 1.0)] == [0, 1]
    (chance, scale), (nearby, _) = calibrate(0.6), calibrate(0.6001)
    assert 0.45 < chance < nearby < 0.6
    assert scale == pytest.approx((nearby - chance) / 0.0001, rel=0.001)


def test_winning_every_sampled_world_is_no_certainty_where_hidden_things_move_the_margin():
    few, many = (Calibration.of(np.linspace(1, 30, worlds), OPTIMISM).apply(1.0)[0] for worlds in (30, 3000))
    assert 0.9 < few < 0.98 < many < 1


def test_a_field_of_whole_games_is_not_begun_where_one_shows_that_they_would_overrun(monkeypatch):
    position, clock = position_after(0), [0.0]

    def slow_to_finish(root, lines, first_seed, worlds, horizon, checks_critic):
        clock[0] += worlds * len(lines) * (0.1 if checks_critic else 0.0005)
        return np.stack([judged(worlds, 0.5)] * len(lines), axis=1)

    monkeypatch.setattr(Root, "play_out", slow_to_finish)
    monkeypatch.setattr("time.perf_counter", lambda: clock[0])
    create_bot("expert").suggest(position, ttrai.Budget(time_ms=99), 1)
    assert 0.05 < clock[0] < 0.15


def test_the_plans_claims_join_the_field_on_the_default_budget(monkeypatch):
    position, claim = an_overlooked_claim()
    code = encode_move(position, claim)

    def only_that_claim_wins(root, lines, first_seed, worlds, horizon, checks_critic):
        return np.stack([judged(worlds, float(line.move == code)) for line in lines], axis=1)

    monkeypatch.setattr(Root, "play_out", only_that_claim_wins)
    monkeypatch.setattr("ttrai_bots.board.search.candidates.proposals", lambda position: [claim])
    assert suggest(position).move == claim != suggest(position, budget=ttrai.Budget(playouts=100)).move


def test_a_stopped_search_still_answers():
    stop, position = threading.Event(), position_after(70)
    stop.set()
    budget = ttrai.Budget(playouts=10**7, stop=stop)
    assert suggest(position, budget=budget).move in position.legal_moves
    assert create_bot("expert").evaluate(position, [], budget, 1).suggestions[0].win_probability is not None


def test_any_legal_move_can_be_evaluated_on_the_same_worlds_as_the_best():
    position = position_after(70)
    named = position.legal_moves[-3:]
    suggestions = create_bot("expert").evaluate(position, named, ttrai.Budget(playouts=300), 1).suggestions
    chances = [one.win_probability for one in suggestions]
    assert set(named) <= {one.move for one in suggestions}
    assert chances == sorted(chances, reverse=True)
    assert suggestions[0].gap_error == 0 < suggestions[-1].gap_error


def an_overlooked_claim():
    """A position, and a claim of one train there that the network does not even score."""
    roots = (root_of(position_after(70, seed=seed)) for seed in range(30))
    return next((root.position, claim) for root in roots for claim in overlooked_claims(root))


def overlooked_claims(root):
    listed = {move.route for move in map(root.move, root.scored_codes()) if isinstance(move, Claim)}
    claims = [move for move in root.position.legal_moves if isinstance(move, Claim)]
    return [move for move in claims if move.route not in listed and move.route.length == 1]


def test_a_playout_makes_its_next_claim_only_if_it_still_can():
    position, claim = an_overlooked_claim()
    root, draw = root_of(position), encode_move(position, DrawCard())
    code = encode_move(position, claim)

    def owner_after(line):
        root.play_out([line], 1, 1, 1)
        return root.record["trial"]["game"]["owner"][claim.route.index]

    assert owner_after(Line(draw, code)) == position.seat != owner_after(Line(draw))
    twice, once = root.play_out([Line(code, code), Line(code)], 1, 1, 3)[0]
    assert twice.tolist() == once.tolist()


def test_a_move_that_only_puts_off_a_named_claim_is_not_charged_for_losing_it(monkeypatch):
    position, claim = an_overlooked_claim()
    code = encode_move(position, claim)

    def only_that_claim_wins(root, lines, first_seed, worlds, horizon, checks_critic):
        return np.stack([judged(worlds, float(code in line)) for line in lines], axis=1)

    monkeypatch.setattr(Root, "play_out", only_that_claim_wins)
    advice = create_bot("expert").evaluate(position, [DrawCard(), claim], ttrai.Budget(playouts=200), 1)
    assert [one.win_probability for one in advice.suggestions if one.move in (DrawCard(), claim)] == [1, 1]


@pytest.mark.parametrize("bot", ["quick", "expert", "expert:level=2", "builder", "hoarder", "random"])
def test_a_suggestion_is_one_of_the_clients_moves_and_carries_its_id(bot):
    position = position_after(70)
    moves = [move.to_json() | {"id": place} for place, move in enumerate(position.legal_moves[-2:])]
    advice = suggest(position.to_json() | {"legal_moves": moves}, bot, ttrai.Budget(playouts=50), seed=1)
    assert all(one.to_json()["move"] in moves for one in advice.suggestions)


@pytest.mark.parametrize(("moves", "players", "name"), [(0, 4, "europe"), (90, 2, "usa"), (200, 5, "europe")])
@pytest.mark.parametrize("beliefs", [True, False])
def test_a_sampled_world_agrees_with_the_view_and_conserves_everything(moves, players, name, beliefs):
    position = position_after(moves, players=players, map=name)
    root = root_of(position, beliefs=beliefs)
    for seed in range(20):
        root.deal(seed)
        game = root.record["world"]["game"]
        seats = game["players"][:players]
        piles = [*seats["hand"], game["deck"], game["discards"], game["row"], game["tunnel"]["turned_up"]]
        assert tuple(sum(pile["cards"] for pile in piles)) == FULL_DECK
        assert (game["deck"]["size"], game["ticket_deck_size"]) == (
            position.deck_size,
            position.ticket_deck_size,
        )
        assert tuple(seats[position.seat]["hand"]["cards"]) == position.hand
        tickets = game["ticket_deck"][: game["ticket_deck_size"]].tolist()
        for seat, player in zip(seats, position.players, strict=True):
            assert seat["hand"]["cards"].sum() == player.hand_size
            assert (seat["hand"]["cards"] >= player.known_cards).all()
            assert seat["ticket_count"] + seat["offer_size"] == player.ticket_count
            tickets += [*seat["tickets"][: seat["ticket_count"]], *seat["offer"][: seat["offer_size"]]]
        assert len(tickets) == len(set(tickets))


def test_the_history_changes_what_is_believed():
    position = position_after(40)
    assert sample_rival_tickets(position, 200, 1) != sample_rival_tickets(
        replace(position, history=None), 200, 1
    )


def brute_force(game):
    """Each seat's (share of the win, margin) when all play their last turn as well as can be."""
    if game.over:
        score = game.score()
        rivals = [max(score.totals[:seat] + score.totals[seat + 1 :]) for seat in range(len(game.names))]
        shares = [(seat in score.winners) / len(score.winners) for seat in range(len(game.names))]
        return [
            (share, total - rival) for share, total, rival in zip(shares, score.totals, rivals, strict=True)
        ]
    seat, endings = game.movers[0], []
    moves = game.position(seat).legal_moves
    distinct = {move.route: move for move in moves if isinstance(move, Claim)}
    for move in [*distinct.values(), next(move for move in moves if isinstance(move, DrawCard))]:
        after = game.copy()
        after.apply(move)
        endings.append(brute_force(after))
    return max(endings, key=lambda ending: ending[seat])


@pytest.mark.parametrize("seed", range(12))
def test_the_final_round_is_solved_as_brute_force_solves_it(seed):
    game = ttrai.deal(["Ann", "Bob"], seed)
    bots = [create_bot("expert:level=1")] * 2
    turns = play(game, bots, ANY_BUDGET)
    while game.turns_left is None:
        before, turn = game.copy(), next(turns)
    root = root_of(before.position(turn.seat))
    # Showing the seat everything, and emptying the ticket deck, leaves one world and no chance in it.
    rival, record = 1 - turn.seat, root.record
    root.investigate()
    seen, held = record["root"]["game"], before.holdings[rival]
    seen["players"][rival]["known"], seen["ticket_deck_size"] = held.hand, 0
    record["dealer"]["whereabouts"]["placed"], record["dealer"]["whereabouts"]["bottom_count"] = 1, 0
    record["dealer"]["whereabouts"]["placed"][[ticket.index for ticket in held.tickets]] = 0
    result = root.play_out([Line(encode_move(root.position, turn.advice.move))], 0, 1, 3)[0, 0]
    assert np.allclose(result[[WIN, POINTS_AHEAD]], brute_force(game)[turn.seat])


@pytest.mark.parametrize(
    ("extra_wins", "points", "credited"), [(1, -6, 0), (1, 2, 1 / 40), (8, -6, 8 / 40), (-1, -6, -1 / 40)]
)
def test_one_lucky_world_gives_no_lead_to_a_move_that_loses_points(extra_wins, points, credited):
    leader, other = Candidate(Line(0)), Candidate(Line(1))
    leader.results, other.results = np.zeros((2, 40, RESULTS))
    leader.results[:4, WIN], other.results[: 4 + extra_wins, WIN] = 1, 1
    other.results[:, POINTS_AHEAD] = points
    assert other.credited_lead(leader) == pytest.approx(credited)


def test_one_world_is_enough_to_avoid_a_blunder_but_not_to_be_sure(monkeypatch):
    position = position_after(70)
    better = list(root_of(position).scored_codes())[2]

    def only_that_move_wins(root, lines, first_seed, worlds, horizon, checks_critic):
        return np.stack([judged(worlds, float(line.move == better)) for line in lines], axis=1)

    monkeypatch.setattr(Root, "play_out", only_that_move_wins)
    advice = suggest(position, budget=ttrai.Budget(playouts=4))
    assert advice.playouts == 4 and encode_move(position, advice.move) == better
    assert advice.suggestions[0].win_probability < 0.7


def test_the_playout_that_is_timed_is_not_played_again(monkeypatch):
    position, clock, played = position_after(70), [0.0], []

    def a_millisecond_each(root, lines, first_seed, worlds, horizon, checks_critic):
        clock[0] += worlds * len(lines) * 0.001
        played.extend((line, first_seed + world) for line in lines for world in range(worlds))
        return np.stack([judged(worlds, 0.5)] * len(lines), axis=1)

    monkeypatch.setattr(Root, "play_out", a_millisecond_each)
    monkeypatch.setattr("time.perf_counter", lambda: clock[0])
    advice = create_bot("expert").suggest(position, ttrai.Budget(time_ms=5), 1)
    assert advice.playouts == len(played) == len(set(played)) == 4


def test_a_world_is_kept_for_its_own_position_alone():
    def played(position, *seeds):
        root = root_of(position)
        return [root.play_out([Line(next(iter(root.scored_codes())))], seed, 1, 2) for seed in seeds]

    position, other = position_after(70), position_after(40)
    _, dealt, kept = played(position, 2, 1, 1)
    played(other, 1)
    assert (dealt == kept).all() and (dealt == played(position, 1)[0]).all()
