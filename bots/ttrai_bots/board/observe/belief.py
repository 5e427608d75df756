"""The possibilities that the belief networks weigh: a rival's style, next ticket and hidden cards."""

import math

import numpy as np

from ttrai.board.map import MAX_PLAYERS, MAX_TICKETS, MAX_TRAINS
from ttrai_bots.board.engine.hidden import Undealt
from ttrai_bots.board.engine.state import CARD_KINDS, NONE, Board, CardCounts, Game
from ttrai_bots.board.engine.step import set_empty_table
from ttrai_bots.board.observe.cache import FeatureCache
from ttrai_bots.board.observe.clues import (
    FAR,
    SHORT_ROUTE,
    STYLES,
    CardClues,
    Evidence,
    StyleClues,
    TicketClues,
    assume_style,
    describe_color,
    describe_style,
    weigh_rival,
)
from ttrai_bots.board.observe.distances import BY_TRAINS, MEASURES, DistanceTable, distance, update_table
from ttrai_bots.board.observe.goals import best_end
from ttrai_bots.board.observe.plans import BEST_VALUE_FIRST, GreedyPlan, draft_ticket, empty_draft, plan_draft
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.compiled.vector import copy


class Belief(Struct):
    """The evidence about every rival, and the possibilities now being weighed."""

    starts_cache_line = True
    empty_tables: Array = array(DistanceTable, MEASURES)
    evidence: Array = array(Evidence, MAX_PLAYERS)
    styles: Array = array(StyleClues, STYLES)
    tickets: Array = array(TicketClues, MAX_TICKETS)
    cards: Array = array(CardClues, CARD_KINDS)
    explained: Array = array(np.float32, MAX_TRAINS)
    plan: GreedyPlan = scalar(GreedyPlan)
    unseen: Undealt = scalar(Undealt)
    blank: Game = scalar(Game)


@kernel
def gather_evidence(board: Board, game: Game, cache: FeatureCache, seat: int, belief: Belief) -> None:
    set_empty_table(board, belief.blank, game.player_count)
    for measure in range(MEASURES):
        belief.empty_tables[measure].claims_seen = NONE
        update_table(board, belief.blank, seat, measure, belief.empty_tables[measure])
    for rival in range(game.player_count):
        if rival != seat:
            weigh_rival(board, game, cache, rival, belief.empty_tables, belief.evidence[rival])


@kernel
def list_styles(board: Board, game: Game, cache: FeatureCache, rival: int, belief: Belief) -> None:
    for style in range(STYLES):
        clues = belief.styles[style]
        copy(clues.rival, belief.evidence[rival].rival)
        assume_style(clues.rival, style)
        describe_style(board, game, cache, rival, belief.evidence[rival], clues)


@kernel
def _plan_guessed(
    board: Board, game: Game, cache: FeatureCache, rival: int, guessed: int, belief: Belief
) -> None:
    empty_draft(cache.planner.draft)
    for place in range(guessed):
        draft_ticket(board, cache.planner.draft, game.players[rival].tickets[place])
    plan_draft(board, game, rival, BY_TRAINS, BEST_VALUE_FIRST, cache.planner, belief.plan)


@kernel
def list_tickets(
    board: Board, game: Game, cache: FeatureCache, rival: int, guessed: int, count: int, belief: Belief
) -> None:
    """Describe so many unseen tickets, each as the rival's next after the first `guessed` that they hold."""
    player, evidence, explained = game.players[rival], belief.evidence[rival], belief.explained
    _plan_guessed(board, game, cache, rival, guessed, belief)
    unexplained, has_long = 0.0, False
    for route in range(player.route_count):
        explained[route] = 0
        for place in range(guessed):
            explained[route] = max(explained[route], evidence.on_way[player.tickets[place], route])
        unexplained += (1 - explained[route]) * (board.routes[player.routes[route]].length <= SHORT_ROUTE)
    for place in range(guessed):
        has_long |= board.tickets[player.tickets[place]].long
    for place in range(count):
        index, clues = belief.unseen.tickets[place], belief.tickets[place]
        ticket = board.tickets[best_end(board, cache.planner.draft.table, index, player.trains)]
        copy(clues, evidence.tickets[index])
        copy(clues.rival, evidence.rival)
        for route in range(player.route_count):
            news = max(0.0, evidence.on_way[index, route] - explained[route])
            short = board.routes[player.routes[route]].length <= SHORT_ROUTE
            clues.short_routes_explained += news * short
            clues.long_routes_explained += news * (not short)
        clues.short_routes_unexplained = unexplained - clues.short_routes_explained
        clues.extra_trains = min(distance(board, cache.planner.draft.table, ticket.a, ticket.b), FAR)
        clues.overruns_trains = belief.plan.trains + clues.extra_trains > player.trains
        clues.still_to_guess = min(player.ticket_count - guessed, 5)
        clues.guessed_open, clues.second_long = belief.plan.open_count, has_long and ticket.long


@kernel
def list_colors(board: Board, game: Game, cache: FeatureCache, rival: int, belief: Belief) -> None:
    """Describe each colour as one of the rival's hidden cards. Their tickets must be in place."""
    _plan_guessed(board, game, cache, rival, game.players[rival].ticket_count, belief)
    for color in range(CARD_KINDS):
        copy(belief.cards[color].rival, belief.evidence[rival].rival)
        describe_color(board, game, rival, belief.plan, color, belief.cards[color])


@kernel
def supply_log_odds(unseen: CardCounts, color: int) -> float:
    """A colour's score before any evidence: it is as likely as it is plentiful."""
    return math.log(unseen.cards[color]) if unseen.cards[color] > 0 else -1e9
