"""Fill in `CriticFeatures`: what the rivals know, and the seat does not."""

from ttrai_bots.board.network.describe_state import (
    CLOSE_RACE,
    USUAL_LONGEST_ROUTE,
    CardCount,
    clamp,
    describe_state,
    fewest_turns_to_end,
    points_as_planned,
    points_if_ended,
)
from ttrai_bots.board.network.features import ChaserFeatures, CriticFeatures
from ttrai_bots.board.simulator.state import BY_EFFORT, LOCOMOTIVE, Board, Game
from ttrai_bots.board.tactics.outlook import Mind
from ttrai_bots.board.tactics.payments import cover_plan
from ttrai_bots.board.tactics.survey import survey
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.vector import clear


@kernel
def _true_leads(board: Board, game: Game, mind: Mind, seat: int, rival: int) -> tuple[int, int]:
    """The seat's lead if the game ended now, and if both built their plans."""
    me, them = game.players[seat], game.players[rival]
    mine, theirs = mind.outlooks[seat].plans[BY_EFFORT], mind.outlooks[rival].plans[BY_EFFORT]
    return (
        points_if_ended(board, me, mine) - points_if_ended(board, them, theirs),
        points_as_planned(board, me, mine) - points_as_planned(board, them, theirs),
    )


@kernel
def _contest(board: Board, game: Game, mind: Mind, seat: int, rival: int) -> tuple[int, int]:
    """The routes that both plan to build and only one can, and their trains."""
    mine, theirs = mind.outlooks[seat].plans[BY_EFFORT], mind.outlooks[rival].plans[BY_EFFORT]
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
def _promise(board: Board, game: Game, mind: Mind, rival: int) -> int:
    """The points with the plan built, less one for each card still to be drawn."""
    player = game.players[rival]
    planned = points_as_planned(board, player, mind.outlooks[rival].plans[BY_EFFORT])
    return int(planned - max(0, player.trains - player.hand.size))


@kernel
def _rival_placed(board: Board, game: Game, mind: Mind, seat: int, place: int) -> int:
    """The rival whom so many others outdo in promise. Of two equals, the sooner to move is ahead."""
    for step in range(1, game.player_count):
        rival, ahead = (seat + step) % game.player_count, 0
        for other_step in range(1, game.player_count):
            other = (seat + other_step) % game.player_count
            lead = _promise(board, game, mind, other) - _promise(board, game, mind, rival)
            ahead += lead > 0 or (lead == 0 and other_step < step)
        if ahead == place:
            break
    return rival


@kernel
def _describe_chaser(
    board: Board, game: Game, mind: Mind, seat: int, rival: int, about: ChaserFeatures
) -> None:
    player, outlook = game.players[rival], mind.outlooks[rival]
    plan = outlook.plans[BY_EFFORT]
    about.present, about.turn_order = 1, (rival - seat) % game.player_count - 1
    about.true_lead_if_ended_now, about.true_lead_as_planned = _true_leads(board, game, mind, seat, rival)
    about.trains, about.hand_size = min(player.trains, 60), player.hand.size
    about.locomotives = player.hand.cards[LOCOMOTIVE]
    about.turns_to_end = fewest_turns_to_end(player.trains, player.hand.size, USUAL_LONGEST_ROUTE)
    about.open_points, about.plan_routes, about.plan_trains = plan.open_points, plan.route_count, plan.trains
    cover_plan(board, game, rival, plan, mind.trial_cover)
    about.shortfall = mind.trial_cover.shortfall
    about.longest, about.planned_longest = mind.standings[rival].longest, outlook.planned_longest
    about.easy_ticket_points = outlook.prospects.planned_points + outlook.prospects.near_points
    _, about.contested_trains = _contest(board, game, mind, seat, rival)


@kernel
def describe_secrets(
    board: Board, game: Game, mind: Mind, seat: int, count: CardCount, table: CriticFeatures
) -> None:
    """Add the rivals' own views to `table.own`, which must be filled in already."""
    for other in range(game.player_count):
        survey(board, game, mind, other)
    leader = _rival_placed(board, game, mind, seat, 0)
    describe_state(board, game, mind, leader, count, table.rival)
    table.true_lead_if_ended_now, table.true_lead_as_planned = _true_leads(board, game, mind, seat, leader)
    table.planned_longest_lead = clamp(
        mind.outlooks[seat].planned_longest - mind.outlooks[leader].planned_longest, CLOSE_RACE
    )
    table.turns_lead = clamp(table.rival.own.turns_to_end - table.own.own.turns_to_end, 6)
    table.contested_routes, table.contested_trains = _contest(board, game, mind, seat, leader)
    table.turn_order = (leader - seat) % game.player_count - 1
    clear(table.chasers)
    for place in range(game.player_count - 2):
        chaser, about = _rival_placed(board, game, mind, seat, place + 1), table.chasers[place]
        _describe_chaser(board, game, mind, seat, chaser, about)
        about.promise_behind_leader = _promise(board, game, mind, leader) - _promise(
            board, game, mind, chaser
        )
