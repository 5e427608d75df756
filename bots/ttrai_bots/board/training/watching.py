"""Compiled games that now and then ask the belief networks' questions, and note the true answers."""

from typing import Any

import numpy as np

from ttrai_bots.board.network.policy import MAX_DECISIONS, STYLES, Desk, style_move
from ttrai_bots.board.search.clues import CardClues, StyleClues, TicketClues, assume_style
from ttrai_bots.board.search.guesses import (
    Inquiry,
    list_colors,
    list_styles,
    list_tickets,
    open_inquiry,
    supply_log_odds,
    take_from_pool,
)
from ttrai_bots.board.search.worlds import count_unseen
from ttrai_bots.board.simulator.rules import apply_move, deal
from ttrai_bots.board.simulator.state import CARD_KINDS, Board, Game
from ttrai_bots.board.tactics.outlook import forget_game
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import below, seed_stream
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.compiled.vector import clear, copy

QUESTIONS = ("styles", "tickets", "cards")
DECISIONS_BETWEEN_QUESTIONS = 12
ASKED = 160


class Question(Struct):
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
    return scalar(type("SizedQuestion", (Question,), fields))


class Answers(Struct):
    styles: Question = _question(StyleClues, ASKED * STYLES)
    tickets: Question = _question(TicketClues, ASKED * 64)
    cards: Question = _question(CardClues, ASKED * CARD_KINDS)
    full: bool = scalar(np.bool_)
    game: Game = scalar(Game)
    """Room to keep the game whole while a question hides parts of it."""


@kernel
def _ask(answers: Answers, question: Question, rows: Array, count: int) -> int:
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
def _ask_tickets(board: Board, desk: Desk, seat: int, rival: int, inquiry: Inquiry, answers: Answers) -> None:
    game, player = desk.game, desk.game.players[rival]
    inquiry.pool_size = 0
    for ticket in range(board.ticket_count):
        held = False
        for place in range(player.ticket_count):
            held |= player.tickets[place] == ticket
        if held or not game.ticket_seen_by[ticket] >> seat & 1:
            inquiry.pool[inquiry.pool_size] = ticket
            inquiry.pool_size += 1
    for guessed in range(player.ticket_count):
        other = guessed + below(desk.stream, player.ticket_count - guessed)
        player.tickets[guessed], player.tickets[other] = player.tickets[other], player.tickets[guessed]
        list_tickets(board, game, desk.mind, rival, guessed, inquiry)
        start = _ask(answers, answers.tickets, inquiry.tickets, inquiry.pool_size)
        if answers.full:
            return
        # Any of the tickets not yet guessed would be a right answer.
        next_place = 0
        for place in range(inquiry.pool_size):
            next_place = place if inquiry.pool[place] == player.tickets[guessed] else next_place
            for later in range(guessed, player.ticket_count):
                if inquiry.pool[place] == player.tickets[later]:
                    answers.tickets.truths[start + place] = 1 / (player.ticket_count - guessed)
        take_from_pool(inquiry, next_place)


@kernel
def _ask_all(board: Board, desk: Desk, inquiry: Inquiry, answers: Answers) -> None:
    game, seat = desk.game, desk.game.mover
    rival = (seat + 1 + below(desk.stream, game.player_count - 1)) % game.player_count
    player = game.players[rival]
    if below(desk.stream, 2):
        clear(player.habits)  # Half the time, as in a position that comes with no history.
    open_inquiry(board, game, desk.mind, seat, inquiry)
    list_styles(board, game, desk.mind, rival, inquiry)
    start = _ask(answers, answers.styles, inquiry.styles, STYLES)
    if answers.full:
        return
    answers.styles.truths[start + desk.styles[rival]] = 1
    assume_style(inquiry.cases[rival].rival, desk.styles[rival])
    _ask_tickets(board, desk, seat, rival, inquiry, answers)
    count_unseen(game, seat, inquiry.unseen)
    list_colors(board, game, desk.mind, rival, inquiry)
    start = _ask(answers, answers.cards, inquiry.cards, CARD_KINDS)
    for color in range(0 if answers.full else CARD_KINDS):
        answers.cards.priors[start + color] = max(supply_log_odds(inquiry.unseen, color), -20.0)
        answers.cards.truths[start + color] = player.hand.cards[color] - player.known[color]


@kernel
def watch_game(
    boards: Array,
    networks: Array,
    desks: Array,
    inquiries: Array,
    answers: Array,
    player_count: int,
    seed: int,
) -> None:
    board, desk = boards[0], desks[0]
    seed_stream(desk.stream, seed)
    deal(board, desk.game, player_count, desk.stream)
    forget_game(desk.mind)
    for _ in range(MAX_DECISIONS):
        apply_move(board, desk.game, style_move(board, networks[0], desk))
        if desk.game.over or answers[0].full:
            return
        if not desk.game.opening and below(desk.stream, DECISIONS_BETWEEN_QUESTIONS) == 0:
            copy(answers[0].game, desk.game)
            _ask_all(board, desk, inquiries[0], answers[0])
            copy(desk.game, answers[0].game)
