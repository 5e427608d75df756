"""Watching games: now and then ask the belief networks' questions, and note the true answers."""

from typing import Any

import numpy as np

from ttrai.board.map import MAX_PLAYERS
from ttrai_bots.board.engine.actions import DRAW_TICKETS
from ttrai_bots.board.engine.hidden import count_unseen, take_ticket
from ttrai_bots.board.engine.state import CARD_KINDS, Board, Game, Habits
from ttrai_bots.board.engine.step import apply_move, deal, is_turn_starting
from ttrai_bots.board.engine.views import read_view
from ttrai_bots.board.model.playout import MAX_DECISIONS, PlayoutState, forget_game
from ttrai_bots.board.model.policy import style_move
from ttrai_bots.board.observe.belief import (
    Belief,
    gather_evidence,
    list_colors,
    list_styles,
    list_tickets,
    supply_log_odds,
)
from ttrai_bots.board.observe.clues import STYLES, CardClues, StyleClues, TicketClues, assume_style
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import below, seed_stream, uniform
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.compiled.vector import clear, copy

QUESTIONS = ("styles", "tickets", "cards")
DECISIONS_BETWEEN_QUESTIONS = 12
ASKED = 160
TRAINS_FOR_TICKETS = 15
"""With fewer, not even a lover of tickets draws more."""


class Examples(Struct):
    """Lists of possibilities, one after another. Unused rows have owner 0."""

    rows: Array
    owners: Array
    priors: Array
    truths: Array
    count: int
    asked: int


def _question(clues: type[Struct], rows: int) -> Any:
    fields = {"rows": array(clues, rows), "owners": array(np.int32, rows), "priors": array(np.float32, rows)}
    fields |= {"truths": array(np.float32, rows), "count": scalar(np.int64), "asked": scalar(np.int64)}
    return scalar(type("SizedQuestion", (Examples,), fields))


class Answers(Struct):
    styles: Examples = _question(StyleClues, ASKED * STYLES)
    tickets: Examples = _question(TicketClues, ASKED * 64)
    cards: Examples = _question(CardClues, ASKED * CARD_KINDS)
    full: bool = scalar(np.bool_)
    game: Game = scalar(Game)
    """Room to keep the game whole while a question hides parts of it."""
    appetites: Array = array(np.float32, MAX_PLAYERS)
    """Each seat's chance of spending a turn on more tickets. People hold more than any of the bots."""
    habits: Array = array(Habits, MAX_PLAYERS)
    """Each seat's, in a game that is played elsewhere."""


@kernel
def _ask(answers: Answers, question: Examples, rows: Array, count: int) -> int:
    """Add a list of possibilities and return where it starts. Check `answers.full` before using that."""
    start = question.count
    answers.full |= start + count > len(question.owners)
    if not answers.full:
        question.asked += 1
        question.count += count
        for place in range(count):
            copy(question.rows[start + place], rows[place])
            question.owners[start + place] = question.asked
    return start


@kernel
def _ask_tickets(
    board: Board, playout: PlayoutState, seat: int, rival: int, belief: Belief, answers: Answers
) -> None:
    game, player, unseen = playout.game, playout.game.players[rival], belief.unseen
    unseen.ticket_count = 0
    for ticket in range(board.ticket_count):
        held = False
        for place in range(player.ticket_count):
            held |= player.tickets[place] == ticket
        if held or not game.ticket_seen_by[ticket] >> seat & 1:
            unseen.tickets[unseen.ticket_count] = ticket
            unseen.ticket_count += 1
    for guessed in range(player.ticket_count):
        other = guessed + below(playout.stream, player.ticket_count - guessed)
        player.tickets[guessed], player.tickets[other] = player.tickets[other], player.tickets[guessed]
        list_tickets(board, game, playout.cache, rival, guessed, unseen.ticket_count, belief)
        start = _ask(answers, answers.tickets, belief.tickets, unseen.ticket_count)
        if answers.full:
            return
        # Any of the tickets not yet guessed would be a right answer.
        next_place = 0
        for place in range(unseen.ticket_count):
            next_place = place if unseen.tickets[place] == player.tickets[guessed] else next_place
            for later in range(guessed, player.ticket_count):
                if unseen.tickets[place] == player.tickets[later]:
                    answers.tickets.truths[start + place] = 1 / (player.ticket_count - guessed)
        take_ticket(unseen, next_place)


@kernel
def _ask_all(board: Board, playout: PlayoutState, belief: Belief, answers: Answers) -> None:
    game, seat = playout.game, playout.game.mover
    rival = (seat + 1 + below(playout.stream, game.player_count - 1)) % game.player_count
    player = game.players[rival]
    if below(playout.stream, 2):
        clear(player.habits)  # Half the time, as in a position that comes with no history.
    gather_evidence(board, game, playout.cache, seat, belief)
    list_styles(board, game, playout.cache, rival, belief)
    start = _ask(answers, answers.styles, belief.styles, STYLES)
    if answers.full:
        return
    answers.styles.truths[start + playout.styles[rival]] = 1
    assume_style(belief.evidence[rival].rival, playout.styles[rival])
    _ask_tickets(board, playout, seat, rival, belief, answers)
    count_unseen(board, game, seat, belief.unseen.cards)
    list_colors(board, game, playout.cache, rival, belief)
    start = _ask(answers, answers.cards, belief.cards, CARD_KINDS)
    for color in range(0 if answers.full else CARD_KINDS):
        answers.cards.priors[start + color] = max(supply_log_odds(belief.unseen.cards, color), -20.0)
        answers.cards.truths[start + color] = player.hand.cards[color] - player.known[color]


@kernel
def _wants_tickets(playout: PlayoutState, answers: Answers) -> bool:
    game = playout.game
    able = (
        is_turn_starting(game)
        and game.ticket_deck_size > 0
        and game.players[game.mover].trains >= TRAINS_FOR_TICKETS
    )
    return bool(able and uniform(playout.stream) < answers.appetites[game.mover])


@kernel
def watch_game(
    boards: Array,
    networks: Array,
    playouts: Array,
    beliefs: Array,
    answers: Array,
    player_count: int,
    seed: int,
) -> None:
    board, playout = boards[0], playouts[0]
    seed_stream(playout.stream, seed)
    deal(board, playout.game, player_count, playout.stream)
    forget_game(playout)
    for _ in range(MAX_DECISIONS):
        move = (
            DRAW_TICKETS if _wants_tickets(playout, answers[0]) else style_move(board, networks[0], playout)
        )
        apply_move(board, playout.game, move)
        if playout.game.over or answers[0].full:
            return
        if not playout.game.opening and below(playout.stream, DECISIONS_BETWEEN_QUESTIONS) == 0:
            copy(answers[0].game, playout.game)
            _ask_all(board, playout, beliefs[0], answers[0])
            copy(playout.game, answers[0].game)


@kernel
def watch_moment(
    boards: Array, playouts: Array, beliefs: Array, answers: Array, views: Array, seed: int
) -> None:
    """Ask about a game that is played elsewhere. Every seat's view, put together, gives the answers."""
    board, playout, other = boards[0], playouts[0], answers[0].game
    read_view(board, views[0], other)
    read_view(board, views[other.mover], playout.game)
    for seat in range(len(views)):
        read_view(board, views[seat], other)
        player = playout.game.players[seat]
        copy(player.hand, other.players[seat].hand)
        copy(player.tickets, other.players[seat].tickets)
        copy(player.habits, answers[0].habits[seat])
    seed_stream(playout.stream, seed)
    forget_game(playout)
    _ask_all(board, playout, beliefs[0], answers[0])
