"""List the mover's ways to keep tickets or build a station, each with how it changes the plans."""

from ttrai_bots.board.engine.actions import BUILD_STATION, KEEP, make_move
from ttrai_bots.board.engine.legal import count_bits, is_open, may_keep
from ttrai_bots.board.engine.state import GRAY, LOCOMOTIVE, NONE, PLAIN_COLORS, Board, Game
from ttrai_bots.board.engine.trails import add_route, load_routes, longest_trail
from ttrai_bots.board.observe.cache import STATION_IDEAS, FeatureCache
from ttrai_bots.board.observe.choices import Choices
from ttrai_bots.board.observe.describe_state import most_missing, turns_for, turns_in_hand
from ttrai_bots.board.observe.distances import BY_EFFORT, BY_TRAINS, MEASURES
from ttrai_bots.board.observe.features import CommitFeatures
from ttrai_bots.board.observe.payments import cover_plan
from ttrai_bots.board.observe.plans import GreedyPlan, draft_tickets, drafted_goal
from ttrai_bots.board.observe.survey import best_plan
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.vector import clear


@kernel
def _describe_routes(
    board: Board, game: Game, cache: FeatureCache, plan: GreedyPlan, about: CommitFeatures
) -> None:
    load_routes(board, cache.trails, game.players[game.mover])
    for place in range(plan.route_count):
        route = board.routes[plan.routes[place]]
        add_route(board, cache.trails, plan.routes[place])
        about.short_routes += route.length <= 2
        about.gray_trains += route.length * (route.color == GRAY)
        about.hard_routes += route.tunnel + route.ferry_locomotives
    about.planned_longest_gain = (
        longest_trail(board, cache.trails) - cache.summaries[game.mover].planned_longest
    )


@kernel
def _dead_end_risk(board: Board, game: Game, cache: FeatureCache) -> float:
    draft, risk = cache.planner.draft, 0.0
    for place in range(draft.ticket_count):
        for city in (draft.goals[place].a, draft.goals[place].b):
            if city < board.city_count and cache.standings[game.mover].reach[city] == 0:
                ways_in = 0
                for at in range(board.first_link[city], board.first_link[city + 1]):
                    link = board.links[at]
                    ways_in += (
                        is_open(game, game.mover, link.route) and board.routes[link.route].twin < link.route
                    )
                risk += 1 / max(ways_in, 1) ** 2
    return risk


@kernel
def _add_commit(board: Board, game: Game, cache: FeatureCache, choices: Choices, move: int) -> CommitFeatures:
    """List a move whose effect is in the planner's draft."""
    seat, plan, cover = game.mover, choices.plan, cache.trial_cover
    about: CommitFeatures = choices.commits[choices.commit_count]
    clear(about)
    choices.moves[choices.count] = move
    choices.count += 1
    choices.commit_count += 1
    for measure in range(MEASURES):
        before = cache.summaries[seat].plans[measure]
        best_plan(board, game, cache, seat, measure, plan)
        if measure == BY_TRAINS:
            about.done_points_gained = plan.done_points - before.done_points
            about.open_points_gained = plan.open_points - before.open_points
            about.given_up_points_added = plan.given_up_points - before.given_up_points
        elif (
            plan.given_up_points - cache.summaries[seat].plans[BY_TRAINS].given_up_points
            > about.given_up_points_added
        ):
            about.overruns_trains = 1
            best_plan(board, game, cache, seat, BY_TRAINS, plan)
        cover_plan(board, game, seat, plan, cover)
        about.trains_added[measure] = plan.trains - before.trains
        about.routes_added[measure] = plan.route_count - before.route_count
        about.route_points_added[measure] = plan.route_points - before.route_points
        about.shortfall_added[measure] = max(0, cover.shortfall) - max(0, cache.covers[measure].shortfall)
        about.spare_trains[measure] = min(game.players[seat].trains - plan.trains, 20)
        about.most_missing_of_a_color[measure] = most_missing(cover)
        about.turns_in_hand[measure] = turns_in_hand(game, choices.position.seat, turns_for(plan, cover) + 1)
    _describe_routes(board, game, cache, plan, about)
    about.dead_end_risk = _dead_end_risk(board, game, cache)
    return about


@kernel
def list_keeps(board: Board, game: Game, cache: FeatureCache, choices: Choices) -> None:
    player = game.players[game.mover]
    for kept in range(1 << player.offer_size):
        if may_keep(board, player, kept):
            draft_tickets(board, cache.planner.draft, player, kept)
            about = _add_commit(board, game, cache, choices, make_move(KEEP, kept, 0, 0))
            about.tickets_kept = count_bits(kept)
            for place in range(player.offer_size):
                if kept >> place & 1:
                    goal = drafted_goal(cache.planner.draft, player.offer[place])
                    about.points_kept += goal.banked + goal.points


@kernel
def _station_color(game: Game, cache: FeatureCache, price: int) -> int:
    """The colour that pays with the fewest locomotives, then needed cards, from the smallest set."""
    hand, spare = game.players[game.mover].hand.cards, cache.covers[BY_EFFORT].spare
    best, highest = 0, (-1, 0, 0)
    for color in range(PLAIN_COLORS):
        merit = (min(hand[color], price), min(spare[color], price), 0 - hand[color])
        if merit > highest:
            best, highest = color, merit
    return best


@kernel
def list_stations(board: Board, game: Game, cache: FeatureCache, choices: Choices) -> None:
    player, ideas = game.players[game.mover], cache.summaries[game.mover].station_ideas
    if ideas[0] == NONE:
        return
    price = player.station_count + 1
    color = _station_color(game, cache, price)
    plain = min(player.hand.cards[color], price)
    if price - plain > player.hand.cards[LOCOMOTIVE]:
        return
    listed = NONE
    for place in range(STATION_IDEAS):
        if ideas[place] == NONE:
            break
        route = board.routes[ideas[place]]
        city = route.b if game.has_station[route.a] or route.a == listed else route.a
        if game.has_station[city] or city == listed:
            continue
        listed = city
        draft_tickets(board, cache.planner.draft, player, 0)
        cache.planner.draft.borrowed = ideas[place]
        move = make_move(BUILD_STATION, city, color if plain > 0 else 0, price - plain)
        about = _add_commit(board, game, cache, choices, move)
        about.station, about.cards_paid, about.locomotives_paid = 1, price, price - plain
        about.needed_cards_spent = max(0, plain - cache.covers[BY_EFFORT].spare[color])
