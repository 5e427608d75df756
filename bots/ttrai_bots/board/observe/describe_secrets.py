"""Fill in `CriticFeatures`: what the rivals know, and the seat does not."""

from ttrai_bots.board.engine.state import LOCOMOTIVE, Board, Game
from ttrai_bots.board.observe.cache import FeatureCache
from ttrai_bots.board.observe.describe_exposure import describe_exposure
from ttrai_bots.board.observe.describe_state import (
    CLOSE_RACE,
    USUAL_LONGEST_ROUTE,
    CardScratch,
    clamp,
    describe_state,
    fewest_turns_to_end,
    points_as_planned,
    points_if_ended,
)
from ttrai_bots.board.observe.distances import BY_EFFORT
from ttrai_bots.board.observe.features import ChaserFeatures, CriticFeatures
from ttrai_bots.board.observe.payments import cover_plan
from ttrai_bots.board.observe.survey import survey
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.vector import clear

NARROW_LEAD = 3


@kernel
def _true_leads(board: Board, game: Game, cache: FeatureCache, seat: int, rival: int) -> tuple[int, int]:
    """The seat's lead if the game ended now, and if both built their plans."""
    me, them = game.players[seat], game.players[rival]
    mine, theirs = cache.summaries[seat].plans[BY_EFFORT], cache.summaries[rival].plans[BY_EFFORT]
    return (
        points_if_ended(board, me, mine) - points_if_ended(board, them, theirs),
        points_as_planned(board, me, mine) - points_as_planned(board, them, theirs),
    )


@kernel
def _contest(board: Board, game: Game, cache: FeatureCache, seat: int, rival: int) -> tuple[int, int]:
    """The routes that both plan to build and only one can, and their trains."""
    mine, theirs = cache.summaries[seat].plans[BY_EFFORT], cache.summaries[rival].plans[BY_EFFORT]
    routes = trains = 0
    for place in range(mine.route_count):
        route = board.routes[mine.routes[place]]
        for other in range(theirs.route_count):
            rivalled = route.twin == theirs.routes[other] and not game.doubles_open
            if rivalled or mine.routes[place] == theirs.routes[other]:
                routes += 1
                trains += route.length
    return routes, trains


@kernel
def _promise(board: Board, game: Game, cache: FeatureCache, rival: int) -> int:
    """The points with the plan built, less one for each card still to be drawn."""
    player = game.players[rival]
    planned = points_as_planned(board, player, cache.summaries[rival].plans[BY_EFFORT])
    return int(planned - max(0, player.trains - player.hand.size))


@kernel
def _rival_placed(board: Board, game: Game, cache: FeatureCache, seat: int, place: int) -> int:
    """The rival whom so many others outdo in promise. Of two equals, the sooner to move is ahead."""
    for step in range(1, game.player_count):
        rival, ahead = (seat + step) % game.player_count, 0
        for other_step in range(1, game.player_count):
            other = (seat + other_step) % game.player_count
            lead = _promise(board, game, cache, other) - _promise(board, game, cache, rival)
            ahead += lead > 0 or (lead == 0 and other_step < step)
        if ahead == place:
            break
    return rival


@kernel
def _describe_chaser(
    board: Board, game: Game, cache: FeatureCache, seat: int, rival: int, about: ChaserFeatures
) -> None:
    player, summary = game.players[rival], cache.summaries[rival]
    plan = summary.plans[BY_EFFORT]
    about.present, about.turn_order = 1, (rival - seat) % game.player_count - 1
    about.true_lead_if_ended_now, about.true_lead_as_planned = _true_leads(board, game, cache, seat, rival)
    about.trains, about.hand_size = min(player.trains, 60), player.hand.size
    about.locomotives = player.hand.cards[LOCOMOTIVE]
    about.turns_to_end = fewest_turns_to_end(player.trains, player.hand.size, USUAL_LONGEST_ROUTE)
    about.open_points, about.plan_routes, about.plan_trains = plan.open_points, plan.route_count, plan.trains
    cover_plan(board, game, rival, plan, cache.trial_cover)
    about.shortfall = cache.trial_cover.shortfall
    about.longest, about.planned_longest = cache.standings[rival].longest, summary.planned_longest
    about.easy_ticket_points = summary.prospects.planned_points + summary.prospects.near_points
    _, about.contested_trains = _contest(board, game, cache, seat, rival)


@kernel
def _compare_extensions(table: CriticFeatures) -> None:
    mine, theirs = table.seat.extension, table.rival.extension
    lead = mine.racing * (table.seat.player.planned_longest - table.rival.player.planned_longest)
    table.extended_lead = clamp(lead + mine.gain - theirs.gain, CLOSE_RACE)
    table.narrow_extended_lead = clamp(table.extended_lead, NARROW_LEAD)
    table.paid_extended_lead = clamp(lead + mine.paid_gain - theirs.paid_gain, CLOSE_RACE)


@kernel
def describe_secrets(
    board: Board, game: Game, cache: FeatureCache, seat: int, count: CardScratch, table: CriticFeatures
) -> None:
    """Add the rivals' own views to `table.seat`, which must be filled in already."""
    for other in range(game.player_count):
        survey(board, game, cache, other)
    leader = _rival_placed(board, game, cache, seat, 0)
    describe_state(board, game, cache, leader, count, table.rival)
    table.true_lead_if_ended_now, table.true_lead_as_planned = _true_leads(board, game, cache, seat, leader)
    table.planned_longest_lead = clamp(
        cache.summaries[seat].planned_longest - cache.summaries[leader].planned_longest, CLOSE_RACE
    )
    _compare_extensions(table)
    table.turns_lead = clamp(table.rival.player.turns_to_end - table.seat.player.turns_to_end, 6)
    table.contested_routes, table.contested_trains = _contest(board, game, cache, seat, leader)
    table.turn_order = (leader - seat) % game.player_count - 1
    describe_exposure(board, game, cache, seat, leader, table.exposure)
    describe_exposure(board, game, cache, leader, seat, table.rival_exposure)
    clear(table.chasers)
    for place in range(game.player_count - 2):
        chaser, about = _rival_placed(board, game, cache, seat, place + 1), table.chasers[place]
        _describe_chaser(board, game, cache, seat, chaser, about)
        about.promise_behind_leader = _promise(board, game, cache, leader) - _promise(
            board, game, cache, chaser
        )
