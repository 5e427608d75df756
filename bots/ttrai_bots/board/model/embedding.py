"""What a network has learned about particular boards: a vector for each thing that can be true of one.

The vectors of all that a seat sees add up to its reading of the board, and a move's vector joins the
features of that move. They lie in a hash table under the engine's keys. On a board that the table does not
hold, nothing is added, and the general features play alone.
"""

import itertools

import numpy as np

from ttrai.board.map import MAX_ROUTES, MAX_TICKETS, MAX_TRAINS
from ttrai_bots.board.engine.actions import CLAIM, KEEP, TAKE_CARD, kind_of, target_of
from ttrai_bots.board.engine.state import CARD_KINDS, Board, Game
from ttrai_bots.board.observe.cache import FeatureCache
from ttrai_bots.board.observe.distances import BY_EFFORT
from ttrai_bots.compiled.kernel import kernel, uncompiled
from ttrai_bots.compiled.struct import Array, Struct, array, scalar

SLOTS, WIDTH = 4096, 128
FULLEST = 0.85
"""Beyond this share of the slots, looking for a key that is not there takes too long."""
EMPTY = 0
STARTING_SPREAD = 0.15

# What can be true of a route, a ticket or the board. One of these is added to its key, and they lie far
# apart so that one thing's vectors do not crowd together in the table.
IN_PLAY, HELD, HELD_BY_RIVAL, PLANNED, CHOSEN, CHOSEN_COLOR = range(0, 6 * 661, 661)
LENGTHENS, LENGTHENS_RIVAL, IN_HAND, KNOWN_OF_RIVAL = range(6 * 661, 10 * 661, 661)
COLOR_STEP, CARD_STEP = 53, 7
MOST_IN_HAND, MOST_KNOWN = 6, 4
"""More cards of a colour than these read the same."""
MOST_TERMS = 1 + 3 * MAX_ROUTES + MAX_TRAINS + MAX_TICKETS + 2 * CARD_KINDS


class Embedding(Struct):
    keys: Array = array(np.int64, SLOTS)
    vectors: Array = array(np.float32, SLOTS, WIDTH)


class Lookup(Struct):
    """The slots of the vectors to add up."""

    count: int = scalar(np.int64)
    slots: Array = array(np.int32, MOST_TERMS)
    weights: Array = array(np.float32, MOST_TERMS)


@kernel
def _slot_for(keys: Array, key: int) -> int:
    """Where the key is, or else where it would go."""
    slot = key & (SLOTS - 1)
    while keys[slot] != key and keys[slot] != EMPTY:
        slot = (slot + 1) & (SLOTS - 1)
    return slot


@kernel
def _look_up(embedding: Embedding, key: int, found: Lookup) -> None:
    slot = _slot_for(embedding.keys, key)
    found.slots[found.count], found.weights[found.count] = slot, 1
    found.count += embedding.keys[slot] == key


@kernel
def _cards_key(board_key: int, color: int, count: int) -> int:
    return board_key + COLOR_STEP * color + CARD_STEP * count


@kernel
def _look_up_cards(board: Board, embedding: Embedding, own: Array, known: Array, found: Lookup) -> None:
    for color in range(CARD_KINDS):
        if own[color] > 0:
            _look_up(embedding, _cards_key(board.key, color, min(own[color], MOST_IN_HAND)) + IN_HAND, found)
        if known[color] > 0:
            key = _cards_key(board.key, color, min(known[color], MOST_KNOWN))
            _look_up(embedding, key + KNOWN_OF_RIVAL, found)


@kernel
def _look_up_frontiers(
    board: Board, embedding: Embedding, cache: FeatureCache, seat: int, found: Lookup
) -> None:
    """The routes that would add their whole length to the seat's longest path, or to the main rival's."""
    for at in range(cache.summaries[seat].note_count if cache.standings[seat].longest > 0 else 0):
        note = cache.notes[seat, at]
        if note.trail_gain >= board.routes[note.route].length:
            _look_up(embedding, board.route_keys[note.route] + LENGTHENS, found)
        if note.rival_trail_gain >= board.routes[note.route].length:
            _look_up(embedding, board.route_keys[note.route] + LENGTHENS_RIVAL, found)


@kernel
def look_up_position(
    board: Board, embedding: Embedding, game: Game, cache: FeatureCache, seat: int, found: Lookup
) -> None:
    """The claimed routes, and the seat's tickets, plan and cards. The seat must have been surveyed."""
    found.count = 0
    _look_up(embedding, board.key + IN_PLAY, found)
    if found.count == 0:
        return
    player, plan = game.players[seat], cache.summaries[seat].plans[BY_EFFORT]
    for place in range(game.claim_count):
        route = game.claims[place]
        _look_up(
            embedding, board.route_keys[route] + (HELD if game.owner[route] == seat else HELD_BY_RIVAL), found
        )
    for place in range(plan.route_count):
        _look_up(embedding, board.route_keys[plan.routes[place]] + PLANNED, found)
    for place in range(player.ticket_count):
        _look_up(embedding, board.ticket_keys[player.tickets[place]] + HELD, found)
    _look_up_cards(
        board, embedding, player.hand.cards, game.players[cache.summaries[seat].rival].known, found
    )
    _look_up_frontiers(board, embedding, cache, seat, found)


@kernel
def look_up_move(board: Board, embedding: Embedding, game: Game, move: int, found: Lookup) -> None:
    """The colour that it takes, the route that it claims or the tickets that it keeps."""
    found.count, kind, target = 0, kind_of(move), target_of(move)
    if kind == TAKE_CARD:
        _look_up(embedding, board.key + CHOSEN_COLOR + COLOR_STEP * target, found)
    elif kind == CLAIM:
        _look_up(embedding, board.route_keys[target] + CHOSEN, found)
    elif kind == KEEP:
        player = game.players[game.mover]
        for place in range(player.offer_size):
            if target >> place & 1:
                _look_up(embedding, board.ticket_keys[player.offer[place]] + CHOSEN, found)


def is_overfull(embedding: Array) -> bool:
    """Training never leaves a table so. In one with no empty slot, a look-up would never end."""
    return bool(np.count_nonzero(embedding["keys"]) > FULLEST * SLOTS + 1)


def _facts_of(board: Array) -> list[tuple[int, int]]:
    """Each key with what can be true of it, the most useful first."""
    key, colors = int(board["key"]), range(CARD_KINDS)
    routes = board["route_keys"][: board["route_count"]].tolist()
    tickets = board["ticket_keys"][: board["ticket_count"]].tolist()
    return [
        (key, IN_PLAY),
        *((key + COLOR_STEP * color, CHOSEN_COLOR) for color in colors),
        *((route, fact) for route in routes for fact in (HELD, HELD_BY_RIVAL, PLANNED, CHOSEN)),
        *((ticket, fact) for ticket in tickets for fact in (HELD, CHOSEN)),
        *(
            (uncompiled(_cards_key)(key, color, count), fact)
            for fact, most in ((IN_HAND, MOST_IN_HAND), (KNOWN_OF_RIVAL, MOST_KNOWN))
            for color, count in itertools.product(colors, range(1, most + 1))
        ),
        *((route, fact) for route in routes for fact in (LENGTHENS, LENGTHENS_RIVAL)),
    ]


def make_room_for(board: Array, embedding: Array, random: np.random.Generator) -> None:
    """Give a slot to each of a board's keys that has none, until the table is full.

    A new vector starts at zero, where it changes nothing. But a reading that is zero for every position
    would never learn, so a new board's vectors start at random, as does any width that the table has gained.
    """
    keys, vectors = embedding["keys"], embedding["vectors"]
    blank = vectors[uncompiled(_slot_for)(keys, int(board["key"]) + IN_PLAY)] == 0
    for thing, fact in _facts_of(board):
        slot = uncompiled(_slot_for)(keys, thing + fact)
        if keys[slot] == EMPTY and np.count_nonzero(keys) < FULLEST * SLOTS:
            keys[slot] = thing + fact
        if keys[slot] != EMPTY and fact not in (CHOSEN, CHOSEN_COLOR):
            vectors[slot, blank] = random.normal(0, STARTING_SPREAD, blank.sum())
