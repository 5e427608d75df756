"""The records that a compiled game lives in.

They have room for the largest map allowed, so that no map compiles anything new. Loops and tables
use only as much as the map at hand needs.
"""

import numpy as np

from ttrai.board.map import (
    MAX_CITIES,
    MAX_ENDS,
    MAX_OFFER,
    MAX_PLAYERS,
    MAX_ROUTE_LENGTH,
    MAX_ROUTES,
    MAX_STATIONS,
    MAX_TICKETS,
    MAX_TRAINS,
)
from ttrai.cards import CARD_COLORS, Color
from ttrai_bots.compiled.random import Stream
from ttrai_bots.compiled.struct import Array, Struct, array, scalar

LOCOMOTIVE = int(Color.LOCOMOTIVE)
GRAY = int(Color.GRAY)
CARD_KINDS = len(CARD_COLORS)
PLAIN_COLORS = LOCOMOTIVE
NONE = -1
MANY_TICKETS, SAMPLE_SIZE = 256, 128
"""With more tickets than the one, guesses about unseen tickets look at a sample, of the other."""


class Route(Struct):
    a: int = scalar(np.int16)
    b: int = scalar(np.int16)
    length: int = scalar(np.int16)
    color: int = scalar(np.int16)
    points: int = scalar(np.int16)
    twin: int = scalar(np.int16)
    copies_twin: bool = scalar(np.bool_)
    """Whether it is the second of two tracks that are alike, so that moves name the first."""
    tunnel: bool = scalar(np.bool_)
    ferry_locomotives: int = scalar(np.int16)
    wild: bool = scalar(np.bool_)
    """Whether a locomotive replaces any card."""
    most_locomotives: int = scalar(np.int8)
    stand_in: int = scalar(np.int16)
    """Any so many cards pay for one space. Zero where none do."""


class Ticket(Struct):
    """Two places. Of a ticket with several ends these are the poorest, which is what failing it costs."""

    a: int = scalar(np.int16)
    b: int = scalar(np.int16)
    points: int = scalar(np.int16)
    long: bool = scalar(np.bool_)
    distance: int = scalar(np.int16)
    """In trains, on an empty board."""
    first_end: int = scalar(np.int16)
    end_count: int = scalar(np.int16)
    """The rows of `Board.tickets` with its ends, poorest first. There are none for a ticket with one."""
    face: int = scalar(np.int16)
    """The same for all the copies of a card."""


class Link(Struct):
    """A route as seen from one of its ends."""

    route: int = scalar(np.int16)
    city: int = scalar(np.int16)


class TicketDeal(Struct):
    deal: int = scalar(np.int16)
    keep: int = scalar(np.int16)
    long: int = scalar(np.int16)
    returns_leave_game: bool = scalar(np.bool_)


class CardCounts(Struct):
    """Cards whose order is unknown or does not matter."""

    cards: Array = array(np.int16, CARD_KINDS)
    size: int = scalar(np.int16)


class RankWeights(Struct):
    """What each thing adds to a player's rank, so that it outweighs all the tie-breaks after it."""

    total: int = scalar(np.int64)
    tickets: int = scalar(np.int64)
    stations: int = scalar(np.int64)
    path_bonus: int = scalar(np.int64)
    longest_path: int = scalar(np.int64)


class Board(Struct):
    """A map and a rule set. Kernels never change it."""

    city_count: int = scalar(np.int16)
    place_count: int = scalar(np.int16)
    """Where tickets may end: the cities, and after them the countries. They are `MAX_CITIES` at most."""
    stride: int = scalar(np.int16)
    """The padded width of a row in a distance table."""
    route_count: int = scalar(np.int16)
    ticket_count: int = scalar(np.int16)
    routes: Array = array(Route, MAX_ROUTES)
    longest_first: Array = array(np.int16, MAX_ROUTES)
    tickets: Array = array(Ticket, MAX_TICKETS * (1 + MAX_ENDS))
    """The map's, and after them a row for each end of those that have several."""
    has_choice_of_ends: bool = scalar(np.bool_)
    sample_size: int = scalar(np.int16)
    sample: Array = array(np.int16, MANY_TICKETS)
    """All the tickets or, if they are very many, a fair sample."""
    first_member: Array = array(np.int16, MAX_CITIES + 1)
    """Place p's cities run from `first_member[p]` up to `first_member[p + 1]`. A city has only itself."""
    members: Array = array(np.int16, 2 * MAX_CITIES)
    key: int = scalar(np.int64)
    """This and the next two are from `keys.py`."""
    route_keys: Array = array(np.int64, MAX_ROUTES)
    ticket_keys: Array = array(np.int64, MAX_TICKETS)
    first_link: Array = array(np.int16, MAX_CITIES + 1)
    """City c's links run from `first_link[c]` up to `first_link[c + 1]`, longest first."""
    links: Array = array(Link, 2 * MAX_ROUTES)
    route_points: Array = array(np.int16, MAX_ROUTE_LENGTH + 1)
    trains: int = scalar(np.int16)
    opening_deal: TicketDeal = scalar(TicketDeal)
    later_deal: TicketDeal = scalar(TicketDeal)
    longest_path_bonus: int = scalar(np.int16)
    globetrotter_bonus: int = scalar(np.int16)
    stations: int = scalar(np.int16)
    unbuilt_station_points: int = scalar(np.int16)
    face_up_locomotive_ends_turn: bool = scalar(np.bool_)
    three_locomotive_reset: bool = scalar(np.bool_)
    players_for_doubles: int = scalar(np.int16)
    deck: CardCounts = scalar(CardCounts)
    endless: bool = scalar(np.bool_)
    """Whether each card comes with the odds of the full deck, and none is discarded."""
    colors_only_share: float = scalar(np.float32)
    """Of all the spaces, those that no locomotive may pay for."""
    stand_in_share: float = scalar(np.float32)
    """And those that a group of any cards may."""
    rank_weights: RankWeights = scalar(RankWeights)


class Habits(Struct):
    """What the table has seen a player do with cards. All zero where the history is unknown."""

    taken: Array = array(np.int16, CARD_KINDS)
    passed_over: Array = array(np.int16, CARD_KINDS)
    """How often a colour lay in the row when they drew blind."""
    spent: Array = array(np.int16, CARD_KINDS)
    blind_draws: int = scalar(np.int16)


class Player(Struct):
    hand: CardCounts = scalar(CardCounts)
    known: Array = array(np.int16, CARD_KINDS)
    """The part of the hand that everyone has seen."""
    habits: Habits = scalar(Habits)
    trains: int = scalar(np.int16)
    points: int = scalar(np.int16)
    route_count: int = scalar(np.int16)
    routes: Array = array(np.int16, MAX_TRAINS)
    network: Array = array(np.int16, MAX_CITIES)
    """A label for each city. Cities that the player's routes join have the same one."""
    ticket_count: int = scalar(np.int16)
    tickets: Array = array(np.int16, MAX_TICKETS)
    offer_size: int = scalar(np.int16)
    offer: Array = array(np.int16, MAX_OFFER)
    min_keep: int = scalar(np.int16)
    station_count: int = scalar(np.int16)
    stations: Array = array(np.int16, MAX_STATIONS)
    luck: Stream = scalar(Stream)
    """Decides their blind draws. With one each, two playouts of a world give much the same cards."""


class Tunnel(Struct):
    """A claim that waits for the mover to pay more or decline."""

    claim: int = scalar(np.int64)
    """The move that began it."""
    extra: int = scalar(np.int16)
    """The cards still owed. Zero when nothing waits."""
    turned_up: CardCounts = scalar(CardCounts)


class Game(Struct):
    player_count: int = scalar(np.int16)
    mover: int = scalar(np.int16)
    opening: bool = scalar(np.bool_)
    over: bool = scalar(np.bool_)
    doubles_open: bool = scalar(np.bool_)
    endless: bool = scalar(np.bool_)
    cards_drawn: int = scalar(np.int16)
    turns_left: int = scalar(np.int16)
    """In the final round, this turn included. Zero before it."""
    passes: int = scalar(np.int16)
    tunnel: Tunnel = scalar(Tunnel)
    deck: CardCounts = scalar(CardCounts)
    discards: CardCounts = scalar(CardCounts)
    row: CardCounts = scalar(CardCounts)
    luck: Stream = scalar(Stream)
    """Decides the cards that are turned face up."""
    ticket_top: int = scalar(np.int16)
    ticket_deck_size: int = scalar(np.int16)
    ticket_deck: Array = array(np.int16, MAX_TICKETS)
    """A ring that starts at `ticket_top`."""
    ticket_seen_by: Array = array(np.int8, MAX_TICKETS)
    """One bit a seat."""
    claim_count: int = scalar(np.int16)
    claims: Array = array(np.int16, MAX_PLAYERS * MAX_TRAINS)
    """The routes claimed, in order, so that whatever is worked out from them can catch up."""
    owner: Array = array(np.int8, MAX_ROUTES)
    closed_to: Array = array(np.int8, MAX_ROUTES)
    """One bit for each seat that can no longer claim the route."""
    has_station: Array = array(np.int8, MAX_CITIES)
    players: Array = array(Player, MAX_PLAYERS)
