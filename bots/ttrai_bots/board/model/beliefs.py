"""Three small networks that guess a rival's style, next ticket and hidden cards, and deal a world by them.

Each scores a list of possibilities, and the softmax of the scores is the belief. Tickets are guessed
one after another, each in the light of those before it, so that together they explain the routes.
"""

import numpy as np

from ttrai.board.map import MAX_PLAYERS, MAX_TICKETS
from ttrai_bots.board.engine.cards import add_cards
from ttrai_bots.board.engine.hidden import (
    Whereabouts,
    cards_to_deal,
    deal_offer,
    gather_unseen,
    give_ticket,
    sample_unseen,
    stack_decks,
    take_ticket,
)
from ttrai_bots.board.engine.state import CARD_KINDS, Board
from ttrai_bots.board.model.playout import PlayoutState
from ttrai_bots.board.model.policy import pick_by_score
from ttrai_bots.board.observe.belief import Belief, list_colors, list_styles, list_tickets, supply_log_odds
from ttrai_bots.board.observe.cache import forget_tickets
from ttrai_bots.board.observe.clues import STYLES, CardClues, StyleClues, TicketClues, assume_style
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.layers import Perceptron, Units, feature_names, perceptron, run_perceptron, units
from ttrai_bots.compiled.random import below
from ttrai_bots.compiled.struct import Array, Struct, array, scalar

GUESSER = 48, 24, 1


class BeliefNetworks(Struct):
    styles: Perceptron = perceptron(feature_names(StyleClues.dtype), GUESSER)
    tickets: Perceptron = perceptron(feature_names(TicketClues.dtype), GUESSER)
    cards: Perceptron = perceptron(feature_names(CardClues.dtype), GUESSER)


class Dealer(Struct):
    """Room to deal worlds for one seat."""

    starts_cache_line = True
    belief: Belief = scalar(Belief)
    outputs: Units = units(GUESSER)
    scores: Array = array(np.float32, MAX_TICKETS)
    style_scores: Array = array(np.float32, MAX_PLAYERS, STYLES)
    whereabouts: Whereabouts = scalar(Whereabouts)


@kernel
def _score_possibilities(network: Perceptron, rows: Array, count: int, dealer: Dealer) -> None:
    for place in range(count):
        run_perceptron(network, network.first.bias, rows[place], dealer.outputs)
        dealer.scores[place] = dealer.outputs.last[0]


@kernel
def weigh_styles(board: Board, network: Perceptron, view: PlayoutState, seat: int, dealer: Dealer) -> None:
    """A style colours the guess at a rival's cards and tickets. It never decides how they play on."""
    for rival in range(view.game.player_count):
        if rival != seat:
            list_styles(board, view.game, view.cache, rival, dealer.belief)
            _score_possibilities(network, dealer.belief.styles, STYLES, dealer)
            for style in range(STYLES):
                dealer.style_scores[rival, style] = dealer.scores[style]


@kernel
def _deal_tickets(board: Board, network: Perceptron, world: PlayoutState, rival: int, dealer: Dealer) -> None:
    game, belief, unseen = world.game, dealer.belief, dealer.belief.unseen
    deal_offer(board, game, rival, unseen, world.stream)
    for guessed in range(game.players[rival].ticket_count):
        count = sample_unseen(unseen, world.stream)
        list_tickets(board, game, world.cache, rival, guessed, count, belief)
        _score_possibilities(network, belief.tickets, count, dealer)
        place, _ = pick_by_score(dealer.scores, count, 1.0, world.stream)
        give_ticket(game, rival, guessed, take_ticket(unseen, place))
    forget_tickets(world.cache, rival)


@kernel
def _deal_cards(board: Board, network: Perceptron, world: PlayoutState, rival: int, dealer: Dealer) -> None:
    player, unseen, scores = world.game.players[rival], dealer.belief.unseen.cards, dealer.scores
    list_colors(board, world.game, world.cache, rival, dealer.belief)
    _score_possibilities(network, dealer.belief.cards, CARD_KINDS, dealer)
    for color in range(CARD_KINDS):
        scores[color] += supply_log_odds(unseen, color)
    for _card in range(cards_to_deal(board, player, unseen)):
        color, _ = pick_by_score(scores, CARD_KINDS, 1.0, world.stream)
        scores[color] -= supply_log_odds(unseen, color)
        add_cards(unseen, color, 0 if board.endless else -1)
        add_cards(player.hand, color, 1)
        scores[color] += supply_log_odds(unseen, color)


@kernel
def deal_as_believed(
    board: Board, networks: BeliefNetworks, world: PlayoutState, seat: int, dealer: Dealer
) -> None:
    """Fill in the world's game, which holds the seat's view, from the world's random stream."""
    game = world.game
    gather_unseen(board, game, seat, dealer.whereabouts, dealer.belief.unseen)
    # Whoever is dealt first gets the pick of the tickets, so it is a different rival each time.
    first = below(world.stream, game.player_count - 1)
    for step in range(game.player_count - 1):
        rival = (seat + 1 + (first + step) % (game.player_count - 1)) % game.player_count
        style, _ = pick_by_score(dealer.style_scores[rival], STYLES, 1.0, world.stream)
        assume_style(dealer.belief.evidence[rival].rival, style)
        _deal_tickets(board, networks.tickets, world, rival, dealer)
        _deal_cards(board, networks.cards, world, rival, dealer)
    stack_decks(board, game, dealer.whereabouts, dealer.belief.unseen, world.stream)
