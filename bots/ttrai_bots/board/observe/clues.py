"""The public evidence about one rival's style, tickets and cards, as inputs for the belief networks."""

import math

import numpy as np

from ttrai.board.map import MAX_TICKETS, MAX_TRAINS
from ttrai_bots.board.engine.legal import is_open
from ttrai_bots.board.engine.state import CARD_KINDS, LOCOMOTIVE, Board, Game, Player, Ticket
from ttrai_bots.board.observe.cache import FeatureCache, update_standing
from ttrai_bots.board.observe.distances import (
    BY_EFFORT,
    BY_TRAINS,
    MEASURES,
    distance,
    distance_through,
    route_cost,
    update_table,
)
from ttrai_bots.board.observe.features import Features
from ttrai_bots.board.observe.goals import best_end
from ttrai_bots.board.observe.plans import BEST_VALUE_FIRST, GreedyPlan, draft_ticket, empty_draft, plan_draft
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.compiled.vector import clear

# The styles in which a seat can be played.
NETWORK, BUILDER, HOARDER = range(3)
STYLES = 3

SHORT_ROUTE = 4
"""Nobody claims a route this short for its points, so it says more about tickets than a long one."""
FAR = 30
SLACK_HALF_LIFE = 2.5
"""A route this much out of a ticket's way is half as likely to be meant for it."""


class RivalClues(Features):
    """What goes with every guess about a rival."""

    builder: float
    hoarder: float
    trains_used: float
    extra_players: float
    tickets_beyond_minimum: float
    history_known: float


class StyleClues(Features):
    rival: RivalClues = scalar(RivalClues)
    hand_size: float
    known_cards: float
    known_locomotives: float
    routes: float
    short_routes: float
    tiny_routes: float
    networks: float
    longest: float
    loose_trains: float
    """Trains that are not part of the longest path."""
    best_ticket_built: float
    claims_by_others: float
    blind_share: float


class TicketClues(Features):
    rival: RivalClues = scalar(RivalClues)
    points: float
    long: float
    left: Array = array(np.float32, MEASURES)
    built: Array = array(np.float32, MEASURES)
    done: float
    out_of_reach: float
    ends_reached: float
    ends_at_dead_ends: float
    short_routes_on_way: float
    long_routes_on_way: float
    known_cards_useful: float
    colors_taken: float
    colors_passed_over: float
    # The rest depend on the tickets already guessed for this rival.
    short_routes_explained: float
    long_routes_explained: float
    short_routes_unexplained: float
    extra_trains: float
    overruns_trains: float
    still_to_guess: float
    guessed_open: float
    second_long: float


class CardClues(Features):
    rival: RivalClues = scalar(RivalClues)
    locomotive: float
    known: float
    taken: float
    passed_over: float
    spent: float
    hidden_cards: float
    planned: float
    long_routes_open: float
    long_routes_claimed: float
    short_routes_claimed: float


class Evidence(Struct):
    """The evidence about one rival that no guess changes."""

    rival: RivalClues = scalar(RivalClues)
    tickets: Array = array(TicketClues, MAX_TICKETS)
    on_way: Array = array(np.float32, MAX_TICKETS, MAX_TRAINS)
    """For each ticket and each of the rival's routes, from 0 to 1: how well the route lies on its way."""
    best_ticket_built: float = scalar(np.float32)


@kernel
def assume_style(clues: RivalClues, style: int) -> None:
    clues.builder, clues.hoarder = style == BUILDER, style == HOARDER


@kernel
def _cards_drawn(player: Player) -> int:
    drawn = player.habits.blind_draws
    for color in range(CARD_KINDS):
        drawn += player.habits.taken[color]
    return drawn


@kernel
def planned_cards(board: Board, plan: GreedyPlan, color: int) -> int:
    cards = 0
    for place in range(plan.route_count):
        route = board.routes[plan.routes[place]]
        cards += route.length * (route.color == color)
    return cards


@kernel
def _weigh_colors(board: Board, player: Player, plan: GreedyPlan, clues: TicketClues) -> None:
    """How the colours that a ticket still needs fit those that the rival has taken and left."""
    for color in range(LOCOMOTIVE):
        needed = planned_cards(board, plan, color)
        clues.known_cards_useful += min(needed, player.known[color])
        clues.colors_taken += min(needed, player.habits.taken[color])
        passed_over = player.habits.passed_over[color] / (player.habits.blind_draws + 2)
        clues.colors_passed_over += max(0, needed - player.known[color]) * passed_over


@kernel
def _weigh_routes(
    board: Board, player: Player, empty_tables: Array, index: int, ticket: Ticket, evidence: Evidence
) -> None:
    clues = evidence.tickets[index]
    for place in range(player.route_count):
        route, slack = board.routes[player.routes[place]], FAR
        for measure in range(MEASURES):
            table = empty_tables[measure]
            through = distance_through(board, table, ticket.a, ticket.b, player.routes[place])
            slack = min(
                slack, through + route_cost(route, measure) - distance(board, table, ticket.a, ticket.b)
            )
        evidence.on_way[index, place] = 0.5 ** (slack / SLACK_HALF_LIFE)
        clues.short_routes_on_way += evidence.on_way[index, place] * (route.length <= SHORT_ROUTE)
        clues.long_routes_on_way += evidence.on_way[index, place] * (route.length > SHORT_ROUTE)
    for end in (ticket.a, ticket.b):
        routes_here, table = 0, empty_tables[BY_TRAINS]
        for place in range(player.route_count):
            route = board.routes[player.routes[place]]
            routes_here += (
                min(distance(board, table, end, route.a), distance(board, table, end, route.b)) == 0
            )
        clues.ends_reached += routes_here > 0
        clues.ends_at_dead_ends += routes_here == 1


@kernel
def weigh_rival(
    board: Board, game: Game, cache: FeatureCache, rival: int, empty_tables: Array, evidence: Evidence
) -> None:
    player, about, draft = game.players[rival], evidence.rival, cache.planner.draft
    update_standing(board, game, cache, rival)
    about.trains_used, about.extra_players = board.trains - player.trains, game.player_count - 2
    about.tickets_beyond_minimum = max(0, player.ticket_count - board.opening_deal.keep)
    about.history_known = _cards_drawn(player) > 0
    evidence.best_ticket_built = 0
    for measure in range(MEASURES):
        update_table(board, game, rival, measure, cache.planner.tables[rival, measure])
    for index in range(board.ticket_count):
        end = best_end(board, cache.planner.tables[rival, BY_TRAINS], index, player.trains)
        ticket, clues = board.tickets[end], evidence.tickets[index]
        clear(clues)
        clues.points, clues.long = ticket.points, ticket.long
        for measure in range(MEASURES):
            left = distance(board, cache.planner.tables[rival, measure], ticket.a, ticket.b)
            clues.left[measure] = min(left, FAR)
            clues.built[measure] = max(-10, distance(board, empty_tables[measure], ticket.a, ticket.b) - left)
        clues.done, clues.out_of_reach = clues.left[BY_TRAINS] == 0, clues.left[BY_TRAINS] > player.trains
        evidence.best_ticket_built = max(
            evidence.best_ticket_built, clues.built[BY_TRAINS] - clues.left[BY_TRAINS] / 2
        )
        _weigh_routes(board, player, empty_tables, index, ticket, evidence)
        empty_draft(draft)
        draft_ticket(board, draft, end)
        plan_draft(board, game, rival, BY_EFFORT, BEST_VALUE_FIRST, cache.planner, cache.trial)
        _weigh_colors(board, player, cache.trial, clues)


@kernel
def describe_style(
    board: Board, game: Game, cache: FeatureCache, rival: int, evidence: Evidence, clues: StyleClues
) -> None:
    player, standing = game.players[rival], cache.standings[rival]
    clues.hand_size, clues.known_locomotives = player.hand.size, player.known[LOCOMOTIVE]
    clues.known_cards = clues.short_routes = clues.tiny_routes = 0
    for color in range(LOCOMOTIVE):
        clues.known_cards += player.known[color]
    for place in range(player.route_count):
        clues.short_routes += board.routes[player.routes[place]].length <= SHORT_ROUTE
        clues.tiny_routes += board.routes[player.routes[place]].length <= 2
    clues.routes, clues.networks, clues.longest = player.route_count, standing.networks, standing.longest
    clues.loose_trains = evidence.rival.trains_used - standing.longest
    clues.best_ticket_built = evidence.best_ticket_built
    clues.claims_by_others = (game.claim_count - player.route_count) / (game.player_count - 1)
    clues.blind_share = player.habits.blind_draws / (_cards_drawn(player) + 1)


@kernel
def describe_color(
    board: Board, game: Game, rival: int, plan: GreedyPlan, color: int, clues: CardClues
) -> None:
    player, habits = game.players[rival], game.players[rival].habits
    clues.locomotive, clues.known = color == LOCOMOTIVE, player.known[color]
    clues.taken, clues.spent = habits.taken[color], habits.spent[color]
    clues.passed_over = habits.passed_over[color] / (habits.blind_draws + 2)
    hidden = player.hand.size
    for other in range(CARD_KINDS):
        hidden -= player.known[other]
    clues.hidden_cards, clues.planned = math.sqrt(max(hidden, 0)), planned_cards(board, plan, color)
    clues.long_routes_open = clues.long_routes_claimed = clues.short_routes_claimed = 0
    for place in range(board.route_count):
        index = board.longest_first[place]
        route = board.routes[index]
        if route.length <= SHORT_ROUTE:
            break
        clues.long_routes_open += route.color == color and is_open(game, rival, index)
    for place in range(player.route_count):
        route = board.routes[player.routes[place]]
        if route.color == color:
            clues.long_routes_claimed += route.length > SHORT_ROUTE
            clues.short_routes_claimed += route.length <= SHORT_ROUTE
