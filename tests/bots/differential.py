"""Play one game in the engine and the referee at once, comparing them after every move."""

import random
from collections import Counter
from itertools import filterfalse

import numpy as np

from ttrai.board import legal
from ttrai.board.map import MAX_PLAYERS
from ttrai.board.moves import Claim, DrawCard
from ttrai.board.referee import BoardGame
from ttrai.cards import CARD_COLORS
from ttrai_bots.board.engine.boards import compile_board
from ttrai_bots.board.engine.cards import take_at_random
from ttrai_bots.board.engine.legal import LegalActions, list_legal
from ttrai_bots.board.engine.scoring import Scores, result_for, score_game
from ttrai_bots.board.engine.state import CARD_KINDS, NONE, Game
from ttrai_bots.board.engine.step import apply_move, deal, seed_luck
from ttrai_bots.board.engine.trails import Trails
from ttrai_bots.board.engine.views import decode_move, encode_move, new_view, read_view, write_view
from ttrai_bots.board.model.scripts import Script, builder_move
from ttrai_bots.board.observe.plans import PlanningTables, forget_tables
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import Stream, seed_stream
from ttrai_bots.compiled.struct import Struct, array, scalar

DEAL, TURN_UP, PLAY, ASK_BUILDER, COMPARE, LIST_MOVES, SCORE = range(7)
DIFFERENCES = ("", "the turn", "the cards on the table", "a player", "the seat's hand or tickets", "routes")
MIXED = "a claim with stand-ins"


class Rig(Struct):
    planner = scalar(PlanningTables)
    game = scalar(Game)
    seen = scalar(Game)  # The referee's view, read into the engine.
    mirror = scalar(Game)  # Only its deck and its luck are used.
    scripts = array(Script, MAX_PLAYERS)
    stream = scalar(Stream)
    trails = scalar(Trails)
    scores = scalar(Scores)
    shares = array(np.float64, MAX_PLAYERS)
    legal = scalar(LegalActions)


@kernel
def same(first, second, count):
    equal = True
    for place in range(count):
        equal &= first[place] == second[place]
    return equal


@kernel
def difference(board, game, seen, seat):
    turn = game.opening == seen.opening and game.turns_left == seen.turns_left and game.passes == seen.passes
    turn &= game.cards_drawn == seen.cards_drawn and game.tunnel.extra == seen.tunnel.extra
    if not (turn and (game.mover == seen.mover or game.over or game.opening)):
        return 1
    table = game.deck.size == seen.deck.size and game.ticket_deck_size == seen.ticket_deck_size
    table &= same(game.row.cards, seen.row.cards, CARD_KINDS)
    table &= same(game.tunnel.turned_up.cards, seen.tunnel.turned_up.cards, CARD_KINDS)
    if not (table and same(game.discards.cards, seen.discards.cards, CARD_KINDS)):
        return 2
    for other in range(game.player_count):
        a, b = game.players[other], seen.players[other]
        counts = a.hand.size == b.hand.size and a.ticket_count == b.ticket_count and a.trains == b.trains
        counts &= a.offer_size == b.offer_size and a.station_count == b.station_count
        if not (counts and same(a.known, b.known, CARD_KINDS) and same(a.stations, b.stations, 3)):
            return 3
    a, b = game.players[seat], seen.players[seat]
    held = a.tickets[: a.ticket_count].sum() == b.tickets[: b.ticket_count].sum()
    if not (held and same(a.hand.cards, b.hand.cards, CARD_KINDS) and same(a.offer, b.offer, a.offer_size)):
        return 4
    return 0 if same(game.owner, seen.owner, board.route_count) else 5


@kernel
def operate(job, boards, rigs, view, first, second):
    board, rig = boards[0], rigs[0]
    game = rig.game
    if job == DEAL:
        seed_stream(rig.stream, second)
        deal(board, game, first, rig.stream)
        seed_stream(rig.stream, second)
        rig.mirror.player_count = first
        seed_luck(rig.mirror, rig.stream)
        forget_tables(rig.planner)
        for seat in range(first):
            rig.scripts[seat].ticket_count = NONE
    elif job == TURN_UP:
        luck = rig.mirror.luck if first < 0 else rig.mirror.players[first].luck
        return take_at_random(rig.mirror.deck, board.endless, luck)
    elif job == PLAY:
        if second:
            rig.scripts[game.mover].ticket_count = NONE
        apply_move(board, game, first)
        return NONE if game.over else game.mover
    elif job == ASK_BUILDER:
        return builder_move(board, game, rig.planner, rig.scripts[game.mover])
    elif job == COMPARE:
        return difference(board, game, rig.seen, read_view(board, view, rig.seen))
    elif job == LIST_MOVES:
        list_legal(board, game, rig.legal)
    else:
        score_game(board, game, rig.trails, rig.scores)
        for seat in range(game.player_count):
            rig.shares[seat], _ = result_for(rig.scores, game.player_count, seat)
    return 0


def is_mixed(move):
    return isinstance(move, Claim) and sum(move.pay) > move.route.length


def routes_claimed(moves):
    return {move.route for move in moves if isinstance(move, Claim)}


class Twins:
    """The two games. It is also the referee's source of chance, and rolls the same dice as the engine."""

    def __init__(self, game_map, rules, players, seed):
        self.map, self.rigs, self.view = game_map, Rig.many(1), new_view()
        self.rig, self.board, self.drawing_blind = self.rigs[0], compile_board(game_map, rules), NONE
        self.kinds_compared = set()
        self.run(DEAL, players, seed)
        self.reshuffle(game_map.deck)
        game = self.rig["game"]
        offers = [player["offer"][: player["offer_size"]] for player in game["players"]]
        deck = np.roll(game["ticket_deck"], -game["ticket_top"])[: game["ticket_deck_size"]]
        self.ticket_deck = [game_map.tickets[index] for index in np.concatenate([*offers, deck])]
        self.referee = BoardGame.deal(game_map, rules, "ABCDEF"[:players], self)

    def run(self, job, first=0, second=0):
        return operate(job, self.board, self.rigs, self.view, first, second)

    def card(self):
        return CARD_COLORS[self.run(TURN_UP, self.drawing_blind)]

    def reshuffle(self, discards):
        self.rig["mirror"]["deck"] = (discards, sum(discards))

    def tickets(self, count, long=False):
        return [self.ticket_deck.pop(0) for _ in range(count)]

    def put_under(self, tickets, shuffle):
        self.ticket_deck += tickets

    def compare(self, position):
        write_view(position, self.view)
        differs = self.run(COMPARE)
        assert not differs, f"{DIFFERENCES[differs]} differs in {position.to_json()}"

    def compare_moves(self, position):
        self.run(LIST_MOVES)
        listed = self.rig["legal"]["actions"][: self.rig["legal"]["count"]].tolist()
        ours, theirs = [decode_move(position, action) for action in listed], position.legal_moves
        assert [encode_move(position, move) for move in ours] == listed and len(set(listed)) == len(listed)
        assert Counter(filterfalse(is_mixed, ours)) == Counter(filterfalse(is_mixed, theirs))
        # Neither lists every mixed payment, but each must understand the other's, and miss no route.
        assert routes_claimed(ours) == routes_claimed(theirs)
        assert all(legal.check(position, move) == move for move in filter(is_mixed, ours))
        for move in list(filter(is_mixed, theirs))[::17]:
            assert decode_move(position, encode_move(position, move)) == move
        self.kinds_compared.update(MIXED if is_mixed(move) else type(move) for move in theirs)

    def compare_scores(self):
        self.run(SCORE)
        score, players = self.referee.score(), len(self.referee.names)
        assert tuple(self.rig["scores"]["totals"][:players]) == score.totals
        assert tuple(np.flatnonzero(self.rig["shares"][:players])) == score.winners
        longest = self.rig["scores"]["tallies"]["longest"][:players].tolist()
        assert longest == [player.longest_path for player in score.players]


def play_in_both(game_map, rules, players, seed, kinds_compared=None):
    """Returns the number of moves compared. They are `builder`'s, with some share of random ones."""
    twins, dice = Twins(game_map, rules, players, seed), random.Random(seed)
    referee, seat, moves = twins.referee, 0, 0
    # Players who only ever draw run both decks dry, which is where the rare rules apply.
    random_share, hoarding = ((0.03, False), (0.03, False), (0.15, False), (0.4, False), (0.03, True))[
        seed % 5
    ]
    while seat != NONE:
        position = referee.position(seat)
        twins.compare(position)
        strays = dice.random() < random_share or (hoarding and moves < 150)
        if strays or position.offered_tickets or position.tunnel or moves % 4 == 0:
            twins.compare_moves(position)
        if strays:
            kinds = {}
            for move in position.legal_moves:
                kinds.setdefault(type(move), []).append(move)
            move = dice.choice((hoarding and kinds.get(DrawCard)) or dice.choice(list(kinds.values())))
        else:
            move = decode_move(position, twins.run(ASK_BUILDER))
        twins.drawing_blind = seat if move == DrawCard() else NONE
        referee.apply(move, seat)
        seat = twins.run(PLAY, encode_move(position, move), int(strays))
        assert referee.movers[:1] == (() if seat == NONE else (seat,))
        moves += 1
    twins.compare(referee.position(0))
    twins.compare_moves(referee.position(0))
    twins.compare_scores()
    if kinds_compared is not None:
        kinds_compared |= twins.kinds_compared
    return moves
