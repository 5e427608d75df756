"""Which card a plan takes, and whether it has room for more tickets."""

from functools import lru_cache

import numpy as np

from ttrai.board.legal import has_deck, may_be_second
from ttrai.board.map import MAX_CARDS, Map
from ttrai.board.moves import DrawCard
from ttrai.board.position import BoardPosition
from ttrai.cards import CARD_COLORS, Color
from ttrai_bots.board.planning.claims import Timing
from ttrai_bots.board.planning.network import Network, ticket_bonus
from ttrai_bots.board.planning.pace import CARDS_A_TURN
from ttrai_bots.board.planning.payment import add_cards
from ttrai_bots.board.planning.schedule import ClaimSchedule
from ttrai_bots.board.planning.terrain import count_trains
from ttrai_bots.compiled.struct import Array

_MOST_AT_STAKE = 5
_FEW_MISSING = 8
_TRAINS_A_LEG = 3
"""For guessing the claims that a ticket not yet drawn would take."""


def _card_values(position: BoardPosition, timing: Timing) -> list[float]:
    """What one more card of each colour is worth to the plan."""
    schedule, prices = timing.schedule, timing.prices
    missing, values = add_cards(step.missing for step in schedule.steps), [0.0] * len(CARD_COLORS)
    for step in schedule.steps:
        if step.ready:
            continue
        route = step.route
        value = 1 + prices.ticket_card * (route in schedule.serves) + prices.last_card / sum(step.missing)
        value += prices.urgent_card * min(timing.stake(route), _MOST_AT_STAKE)
        if step.missing[step.color]:
            own = (
                value
                + prices.scarce_card * missing[step.color]
                - prices.gray_card * (route.color == Color.GRAY)
            )
            values[step.color] = max(values[step.color], own)
        if step.missing[Color.LOCOMOTIVE] or route.locomotives_wild:
            for_ferry = step.missing[Color.LOCOMOTIVE] > 0
            wild = (
                value
                + prices.wild_card * schedule.network.survey.locomotive_use
                + prices.ferry_card * for_ferry
            )
            values[Color.LOCOMOTIVE] = max(values[Color.LOCOMOTIVE], wild)
    for color, saved in timing.deadline.savings().items():
        values[color] += prices.saving_card * saved
    return values


def card_draws(position: BoardPosition, timing: Timing) -> list[DrawCard]:
    """The cards that can be drawn, best first, as far as the first blind one."""
    if position.players[position.seat].hand_size >= MAX_CARDS:
        return []
    values, deck, rules = _card_values(position, timing), position.map.deck, position.rules
    missing = sum(sum(step.missing) for step in timing.schedule.steps)
    blind = timing.prices.blind_card * missing / (missing + _FEW_MISSING)
    blind += sum(v * count for v, count in zip(values, deck, strict=True)) / sum(deck)
    worth: dict[Color | None, float] = {None: blind} if has_deck(position) else {}
    for card in sorted(set(position.face_up)):
        if may_be_second(card, rules):
            worth[card] = values[card]
        elif not position.cards_drawn:
            worth[card] = values[card] - blind  # It takes the place of the second card too.
    ranked = sorted(worth, key=lambda card: -worth[card])
    return [DrawCard(card) for card in ranked if worth[card] >= worth.get(None, 0)]


@lru_cache(maxsize=16)
def _ticket_points(board: Map) -> tuple[Array, Array]:
    """Each ticket's least points, and whether it can be drawn in play."""
    return np.array([one.points for one in board.tickets]), np.array([not one.long for one in board.tickets])


def expected_from_tickets(position: BoardPosition, network: Network, trains: int, draws: float) -> float:
    """What a draw of tickets would gain, with so many trains and so much time to spare."""
    board, prices, (effort, length) = position.map, network.survey.prices, network.ticket_efforts
    points, drawable = _ticket_points(board)
    time = length * (1 + prices.wasted_draws) + CARDS_A_TURN * np.ceil(length / _TRAINS_A_LEG)
    finished = points + ticket_bonus(board) - effort - prices.new_ticket * (length > 0)
    gains = np.maximum(np.where((length <= trains) & (time <= max(draws, 0)), finished, -np.inf), -points)
    unseen = drawable.copy()
    unseen[
        [one.index for one in (*position.tickets, *position.returned_tickets, *position.discarded_tickets)]
    ] = False
    gains, offered = np.sort(gains[unseen]), min(board.later_deal.deal, position.ticket_deck_size)
    if not len(gains) or position.ticket_deck_size <= len(position.returned_tickets):
        return -np.inf
    # Every ticket that gains is kept. If none does, so is the one that loses least.
    best_of_offer = np.diff(np.linspace(0, 1, len(gains) + 1) ** offered)
    forced = board.later_deal.keep * best_of_offer @ np.minimum(gains, 0)
    return float(offered * np.maximum(gains, 0).mean() + forced)


def wants_tickets(position: BoardPosition, schedule: ClaimSchedule) -> bool:
    """Only once the hand pays for all that the tickets held still need."""
    needed, prices = (
        [step for step in schedule.steps if step.route in schedule.serves],
        schedule.network.survey.prices,
    )
    if not position.ticket_deck_size or not all(step.ready for step in needed):
        return False
    trains = position.players[position.seat].trains - count_trains(step.route for step in needed)
    spare_cards = sum(position.hand) - sum(sum(step.pay) for step in needed)
    draws = prices.ticket_rush * (schedule.means.draws + spare_cards - CARDS_A_TURN * (1 + len(needed)))
    return expected_from_tickets(position, schedule.network, trains, draws) > prices.ticket_draw
