"""What a network has learned about particular boards: a vector for each thing that can be true of one.

The vectors of all that a seat sees add up to its reading of the board, and a move's vector joins the
features of that move. They lie in a hash table under the engine's keys. On a board that the table does not
hold, nothing is added, and the general features play alone.
"""

import numpy as np

from ttrai.board.map import MAX_ROUTES, MAX_TICKETS, MAX_TRAINS
from ttrai_bots.board.engine.actions import CLAIM, KEEP, TAKE_CARD, kind_of, target_of
from ttrai_bots.board.engine.state import CARD_KINDS, Board, Game
from ttrai_bots.board.observe.cache import FeatureCache
from ttrai_bots.board.observe.distances import BY_EFFORT
from ttrai_bots.compiled.kernel import kernel, uncompiled
from ttrai_bots.compiled.struct import Array, Struct, array, scalar

SLOTS, WIDTH = 4096, 64
FULLEST = 0.85
"""Beyond this share of the slots, looking for a key that is not there takes too long."""
EMPTY = 0
STARTING_SPREAD = 0.15

# What can be true of a route, a ticket or the board. One of these is added to its key, and they lie far
# apart so that one thing's vectors do not crowd together in the table.
IN_PLAY, HELD, HELD_BY_RIVAL, PLANNED, CHOSEN, CHOSEN_COLOR = range(0, 6 * 661, 661)
COLOR_STEP = 53


class Embedding(Struct):
    keys: Array = array(np.int64, SLOTS)
    vectors: Array = array(np.float32, SLOTS, WIDTH)


class Lookup(Struct):
    """The slots of the vectors to add up."""

    count: int = scalar(np.int64)
    slots: Array = array(np.int32, 1 + MAX_ROUTES + MAX_TRAINS + MAX_TICKETS)
    weights: Array = array(np.float32, 1 + MAX_ROUTES + MAX_TRAINS + MAX_TICKETS)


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
def look_up_position(
    board: Board, embedding: Embedding, game: Game, cache: FeatureCache, seat: int, found: Lookup
) -> None:
    """The claimed routes, and the seat's tickets and plan. The seat must have been surveyed."""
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


def make_room_for(board: Array, embedding: Array, random: np.random.Generator) -> None:
    """Give a slot to each of a board's keys that has none, routes first, until the table is full.

    A move's vector starts at zero, where it changes nothing. The others start at random, since the layers
    that read them start at zero, and neither would ever move if both did.
    """
    routes = board["route_keys"][: board["route_count"]].tolist()
    tickets = board["ticket_keys"][: board["ticket_count"]].tolist()
    wanted = [
        (int(board["key"]), IN_PLAY),
        *((int(board["key"]) + COLOR_STEP * color, CHOSEN_COLOR) for color in range(CARD_KINDS)),
        *((route, fact) for route in routes for fact in (HELD, HELD_BY_RIVAL, PLANNED, CHOSEN)),
        *((ticket, fact) for ticket in tickets for fact in (HELD, CHOSEN)),
    ]
    keys = embedding["keys"]
    for thing, fact in wanted:
        slot = uncompiled(_slot_for)(keys, thing + fact)
        if keys[slot] == EMPTY and np.count_nonzero(keys) < FULLEST * SLOTS:
            keys[slot] = thing + fact
            embedding["vectors"][slot] = random.normal(0, STARTING_SPREAD * (fact < CHOSEN), WIDTH)
