"""Three small networks that guess a rival's style, next ticket and hidden cards.

Each scores a list of possibilities, and the softmax of the scores is the belief. Tickets are guessed
one after another, each in the light of those before it, so that together they explain the routes.
"""

import math
from typing import Any

import numpy as np

from ttrai.board.map import MAX_PLAYERS, MAX_TICKETS, MAX_TRAINS
from ttrai_bots.board.network.layers import Layer, layer, width
from ttrai_bots.board.network.policy import STYLES
from ttrai_bots.board.search.clues import (
    FAR,
    SHORT_ROUTE,
    CardClues,
    Case,
    StyleClues,
    TicketClues,
    assume_style,
    describe_color,
    describe_style,
    open_case,
)
from ttrai_bots.board.simulator.rules import set_empty_table
from ttrai_bots.board.simulator.state import BY_TRAINS, CARD_KINDS, MEASURES, NONE, Board, Game, Pile
from ttrai_bots.board.tactics.distances import Table, distance, update_table
from ttrai_bots.board.tactics.outlook import Mind
from ttrai_bots.board.tactics.plans import BEST_VALUE_FIRST, Plan
from ttrai_bots.board.tactics.scripts import plan_draft
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.compiled.vector import copy, dense, dense_after_relu

FIRST, SECOND = 48, 24


class Guesser(Struct):
    first: Layer
    second: Layer
    last: Layer


def _guesser(clues: type[Struct]) -> Any:
    fields = {"first": layer(width(clues), FIRST), "second": layer(FIRST, SECOND), "last": layer(SECOND, 1)}
    return scalar(type("SizedGuesser", (Guesser,), fields))


class Beliefs(Struct):
    styles: Guesser = _guesser(StyleClues)
    tickets: Guesser = _guesser(TicketClues)
    cards: Guesser = _guesser(CardClues)


class Inquiry(Struct):
    """The evidence about every rival, and the possibilities now being weighed."""

    starts_cache_line = True
    empty_tables: Array = array(Table, MEASURES)
    first: Array = array(np.float32, FIRST)
    second: Array = array(np.float32, SECOND)
    score: Array = array(np.float32, 1)
    cases: Array = array(Case, MAX_PLAYERS)
    styles: Array = array(StyleClues, STYLES)
    tickets: Array = array(TicketClues, MAX_TICKETS)
    cards: Array = array(CardClues, CARD_KINDS)
    scores: Array = array(np.float32, MAX_TICKETS)
    pool_size: int = scalar(np.int16)
    pool: Array = array(np.int16, MAX_TICKETS)
    """The tickets whose whereabouts are unknown."""
    explained: Array = array(np.float32, MAX_TRAINS)
    plan: Plan = scalar(Plan)
    unseen: Pile = scalar(Pile)
    blank: Game = scalar(Game)


@kernel
def open_inquiry(board: Board, game: Game, mind: Mind, seat: int, inquiry: Inquiry) -> None:
    set_empty_table(board, inquiry.blank, game.player_count)
    for measure in range(MEASURES):
        inquiry.empty_tables[measure].claims_seen = NONE
        update_table(board, inquiry.blank, seat, measure, inquiry.empty_tables[measure])
    for rival in range(game.player_count):
        if rival != seat:
            open_case(board, game, mind, rival, inquiry.empty_tables, inquiry.cases[rival])


@kernel
def score_possibilities(guesser: Guesser, rows: Array, count: int, inquiry: Inquiry) -> None:
    for place in range(count):
        dense(inquiry.first, guesser.first.bias, guesser.first.weights, rows[place])
        dense_after_relu(inquiry.second, guesser.second.bias, guesser.second.weights, inquiry.first)
        dense_after_relu(inquiry.score, guesser.last.bias, guesser.last.weights, inquiry.second)
        inquiry.scores[place] = inquiry.score[0]


@kernel
def list_styles(board: Board, game: Game, mind: Mind, rival: int, inquiry: Inquiry) -> None:
    for style in range(STYLES):
        clues = inquiry.styles[style]
        copy(clues.rival, inquiry.cases[rival].rival)
        assume_style(clues.rival, style)
        describe_style(board, game, mind, rival, inquiry.cases[rival], clues)


@kernel
def _plan_guessed(board: Board, game: Game, mind: Mind, rival: int, guessed: int, inquiry: Inquiry) -> None:
    draft = mind.atlas.draft
    draft.ticket_count, draft.borrowed = guessed, NONE
    copy(draft.tickets, game.players[rival].tickets)
    plan_draft(board, game, rival, BY_TRAINS, BEST_VALUE_FIRST, mind.atlas, inquiry.plan)


@kernel
def list_tickets(board: Board, game: Game, mind: Mind, rival: int, guessed: int, inquiry: Inquiry) -> None:
    """Describe each ticket of the pool as the rival's next, after the first `guessed` that they hold."""
    player, case, explained = game.players[rival], inquiry.cases[rival], inquiry.explained
    _plan_guessed(board, game, mind, rival, guessed, inquiry)
    unexplained, has_long = 0.0, False
    for route in range(player.route_count):
        explained[route] = 0
        for place in range(guessed):
            explained[route] = max(explained[route], case.on_way[player.tickets[place], route])
        unexplained += (1 - explained[route]) * (board.routes[player.routes[route]].length <= SHORT_ROUTE)
    for place in range(guessed):
        has_long |= board.tickets[player.tickets[place]].long
    for place in range(inquiry.pool_size):
        index, clues = inquiry.pool[place], inquiry.tickets[place]
        ticket = board.tickets[index]
        copy(clues, case.tickets[index])
        copy(clues.rival, case.rival)
        for route in range(player.route_count):
            news = max(0.0, case.on_way[index, route] - explained[route])
            short = board.routes[player.routes[route]].length <= SHORT_ROUTE
            clues.short_routes_explained += news * short
            clues.long_routes_explained += news * (not short)
        clues.short_routes_unexplained = unexplained - clues.short_routes_explained
        clues.extra_trains = min(distance(board, mind.atlas.draft.table, ticket.a, ticket.b), FAR)
        clues.overruns_trains = inquiry.plan.trains + clues.extra_trains > player.trains
        clues.still_to_guess = min(player.ticket_count - guessed, 5)
        clues.guessed_open, clues.second_long = inquiry.plan.open_count, has_long and ticket.long


@kernel
def list_colors(board: Board, game: Game, mind: Mind, rival: int, inquiry: Inquiry) -> None:
    """Describe each colour as one of the rival's hidden cards. Their tickets must be in place."""
    _plan_guessed(board, game, mind, rival, game.players[rival].ticket_count, inquiry)
    for color in range(CARD_KINDS):
        copy(inquiry.cards[color].rival, inquiry.cases[rival].rival)
        describe_color(board, game, rival, inquiry.plan, color, inquiry.cards[color])


@kernel
def supply_log_odds(unseen: Pile, color: int) -> float:
    """A colour's score before any evidence: it is as likely as it is plentiful."""
    return math.log(unseen.cards[color]) if unseen.cards[color] > 0 else -1e9


@kernel
def take_from_pool(inquiry: Inquiry, place: int) -> int:
    ticket: int = inquiry.pool[place]
    inquiry.pool_size -= 1
    inquiry.pool[place] = inquiry.pool[inquiry.pool_size]
    return ticket
