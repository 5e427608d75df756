"""The final round, solved exactly within one world.

Each player has one turn left, so a move matters only by what it adds to their tally and by the
route that it takes from later players. Each player's outcomes are listed once, those that could
never be best are struck out, and every combination of the rest is tried.

Chance is not searched. A tunnel counts as claimable with one card to spare, and a player draws
tickets when that pays more on average than any claim. Stations borrow only routes already built.
"""

import numpy as np

from ttrai.board.map import MAX_CITIES, MAX_PLAYERS, MAX_ROUTES
from ttrai_bots.board.engine.actions import color_of, locomotives_of
from ttrai_bots.board.engine.cards import most_held
from ttrai_bots.board.engine.legal import can_build
from ttrai_bots.board.engine.scoring import (
    Tally,
    award_bonuses,
    result_for,
    score_tickets,
    take_tally,
    ticket_score,
)
from ttrai_bots.board.engine.state import LOCOMOTIVE, NONE, Board, Game, Player
from ttrai_bots.board.engine.step import join_networks
from ttrai_bots.board.engine.trails import add_route, load_routes, longest_trail
from ttrai_bots.board.model.playout import PlayoutState
from ttrai_bots.board.observe.cache import trail_through, update_standing
from ttrai_bots.board.observe.payments import any_claim
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.compiled.vector import copy

MAX_OUTCOMES = 1 + MAX_ROUTES + MAX_CITIES
MAX_KEPT = (0, 24, 24, 12, 8, 6, 4)
"""By the number of turns left. It bounds the work when many players have many good moves."""
WIN_WORTH = 10_000


class LastMove(Struct):
    tally: Tally = scalar(Tally)
    route: int = scalar(np.int16)


class LastTurn(Struct):
    seat: int = scalar(np.int16)
    count: int = scalar(np.int16)
    outcomes: Array = array(LastMove, MAX_OUTCOMES)
    trying: int = scalar(np.int16)
    best_worth: float = scalar(np.float64)
    results: Array = array(np.float64, MAX_PLAYERS, 2)
    """Each seat's share of the win and margin, with best play from this turn on."""


class Endgame(Struct):
    turns: Array = array(LastTurn, MAX_PLAYERS + 1)
    """One more than can be played: the last holds the results of a finished game."""
    listed: LastTurn = scalar(LastTurn)
    player: Player = scalar(Player)


@kernel
def _add_outcome(
    board: Board, playout: PlayoutState, endgame: Endgame, seat: int, ticket_points_now: int
) -> LastMove:
    """List what the seat would have if it were `endgame.player`."""
    listed, player = endgame.listed, endgame.player
    outcome: LastMove = listed.outcomes[listed.count]
    listed.count += 1
    copy(outcome.tally, playout.scores.tallies[seat])
    ticket_points, outcome.tally.completed = score_tickets(board, playout.game, player, playout.scores)
    outcome.tally.points += ticket_points - ticket_points_now
    outcome.route = NONE
    return outcome


@kernel
def _can_pay(board: Board, player: Player, index: int) -> bool:
    claim, hand = any_claim(board, player.hand.cards, index), player.hand.cards
    if claim == NONE or not board.routes[index].tunnel:
        return claim != NONE
    locomotives = hand[LOCOMOTIVE] if board.routes[index].wild else locomotives_of(claim)
    laid_color = hand[color_of(claim)] if locomotives_of(claim) < board.routes[index].length else 0
    return bool(laid_color + locomotives > board.routes[index].length)


@kernel
def _list_claims(
    board: Board, playout: PlayoutState, endgame: Endgame, seat: int, ticket_points: int
) -> None:
    game, player, after = playout.game, playout.game.players[seat], endgame.player
    standing, trails = playout.cache.standings[seat], playout.cache.trails
    update_standing(board, game, playout.cache, seat)
    for place in range(board.route_count):
        index = board.longest_first[place]
        route = board.routes[index]
        if not (can_build(board, game, seat, index) and _can_pay(board, player, index)):
            continue
        join_networks(board, route, player.network, after.network)
        outcome = _add_outcome(board, playout, endgame, seat, ticket_points)
        outcome.route = index
        outcome.tally.points += route.points
        longest = trail_through(board, standing.reach, player.network, index)
        if player.network[route.a] == player.network[route.b]:
            load_routes(board, trails, player)
            add_route(board, trails, index)
            longest = longest_trail(board, trails)
        outcome.tally.longest = max(outcome.tally.longest, longest)
    copy(after.network, player.network)


@kernel
def _list_stations(
    board: Board, playout: PlayoutState, endgame: Endgame, seat: int, ticket_points: int
) -> None:
    player, after, hand = playout.game.players[seat], endgame.player, playout.game.players[seat].hand.cards
    can_pay = hand[most_held(hand)] + hand[LOCOMOTIVE] > player.station_count
    if (
        player.station_count >= board.stations
        or not can_pay
        or playout.scores.tallies[seat].completed == player.ticket_count
    ):
        return
    after.station_count += 1
    for city in range(board.city_count):
        if not playout.game.has_station[city]:
            after.stations[player.station_count] = city
            outcome = _add_outcome(board, playout, endgame, seat, ticket_points)
            outcome.tally.points -= board.unbuilt_station_points
            outcome.tally.stations += 1
    after.station_count -= 1


@kernel
def _draw_tickets(board: Board, playout: PlayoutState, seat: int, drawn_before: int, tally: Tally) -> float:
    """Set `tally` to what a ticket draw gives in this world, and return what one gives on average."""
    game, player, terms = playout.game, playout.game.players[seat], board.later_deal
    copy(tally, playout.scores.tallies[seat])
    score_tickets(board, game, player, playout.scores)
    # The deck is shuffled, so the top of a huge one is a fair sample.
    left = min(game.ticket_deck_size - drawn_before, board.sample_size)
    drawn = min(terms.deal, left)
    if drawn <= 0:
        return 0.0
    done_count = done_points = all_points = gained = 0
    cheapest = board.tickets[
        game.ticket_deck[(game.ticket_top + drawn_before) % len(game.ticket_deck)]
    ].points
    for place in range(left):
        index = game.ticket_deck[(game.ticket_top + drawn_before + place) % len(game.ticket_deck)]
        score = ticket_score(board, player, playout.scores.borrowed, player.station_count, index)
        done, points = score > 0, abs(score)
        done_count, done_points, all_points = (
            done_count + done,
            done_points + done * points,
            all_points + points,
        )
        if place < drawn:
            gained, cheapest = gained + done * points, min(cheapest, points)
            tally.completed += done
    tally.points += gained if gained > 0 else -cheapest
    all_failing = (1 - done_count / left) ** drawn
    return float((drawn * done_points - all_failing * all_points * 2 / (drawn + 1)) / left)


@kernel
def _list_outcomes(board: Board, playout: PlayoutState, endgame: Endgame, seat: int, depth: int) -> None:
    listed = endgame.listed
    listed.count = 0
    copy(endgame.player, playout.game.players[seat])
    ticket_points, _ = score_tickets(board, playout.game, endgame.player, playout.scores)
    _add_outcome(board, playout, endgame, seat, ticket_points)
    _list_claims(board, playout, endgame, seat, ticket_points)
    _list_stations(board, playout, endgame, seat, ticket_points)
    now, most = playout.scores.tallies[seat], 0
    for place in range(listed.count):
        tally = listed.outcomes[place].tally
        most = max(
            most, tally.points - now.points + board.longest_path_bonus * (tally.longest > now.longest) // 2
        )
    gamble = endgame.turns[depth].outcomes[0].tally
    if _draw_tickets(board, playout, seat, depth * board.later_deal.deal, gamble) > most:
        copy(listed.outcomes[0].tally, gamble)
        listed.count = 1


@kernel
def _closes(board: Board, game: Game, taken: int, route: int) -> bool:
    """Whether one player's claim takes a route from another."""
    return taken != NONE and (
        taken == route or (board.routes[taken].twin == route != NONE and not game.doubles_open)
    )


@kernel
def _count_better(board: Board, game: Game, listed: LastTurn, place: int) -> int:
    """How many outcomes are at least as good in every way. Of equals, the earlier is the better."""
    own, better, last_route = listed.outcomes[place].tally, 0, NONE
    for other in range(listed.count):
        tally, route = listed.outcomes[other].tally, listed.outcomes[other].route
        if tally.points < own.points or tally.longest < own.longest or tally.completed < own.completed:
            continue
        equal = (
            tally.points == own.points and tally.longest == own.longest and tally.completed == own.completed
        )
        if (other < place or not equal) and not _closes(board, game, last_route, route):
            better, last_route = better + 1, route
    return better


@kernel
def _keep_contenders(board: Board, game: Game, endgame: Endgame, depth: int) -> None:
    """Keep what might be best once earlier players have each taken a route, and what blocks later ones."""
    listed, turn = endgame.listed, endgame.turns[depth]
    copy(turn.outcomes[0], listed.outcomes[0])
    turn.count = 1
    for blocking in (False, True):
        for place in range(1, listed.count):
            outcome = listed.outcomes[place]
            wanted = _count_better(board, game, listed, place) <= depth
            if blocking and not wanted:
                for later in range(depth + 1, game.turns_left):
                    for theirs in range(endgame.turns[later].count):
                        wanted |= _closes(
                            board, game, outcome.route, endgame.turns[later].outcomes[theirs].route
                        )
            elif blocking:
                wanted = False
            if wanted and turn.count < MAX_KEPT[game.turns_left]:
                copy(turn.outcomes[turn.count], outcome)
                turn.count += 1


@kernel
def _try_next(board: Board, playout: PlayoutState, endgame: Endgame, depth: int) -> bool:
    """Move a turn on to its next outcome that no earlier turn has blocked. False if there is none."""
    turn = endgame.turns[depth]
    while turn.trying + 1 < turn.count:
        turn.trying += 1
        outcome, blocked = turn.outcomes[turn.trying], False
        for earlier in range(depth):
            taken = endgame.turns[earlier].outcomes[endgame.turns[earlier].trying].route
            blocked |= _closes(board, playout.game, taken, outcome.route)
        if not blocked:
            copy(playout.scores.tallies[turn.seat], outcome.tally)
            return True
    return False


@kernel
def _play_best(board: Board, playout: PlayoutState, endgame: Endgame) -> None:
    """Walk every combination, depth first. Each player takes the most wins, and then the best margin."""
    turns, last, depth = endgame.turns, playout.game.turns_left, 0
    turns[0].trying, turns[0].best_worth = NONE, -np.inf
    while depth >= 0:
        if depth == last:
            award_bonuses(board, playout.game.player_count, playout.scores)
            for seat in range(playout.game.player_count):
                results = turns[last].results[seat]
                results[0], results[1] = result_for(playout.scores, playout.game.player_count, seat)
        elif _try_next(board, playout, endgame, depth):
            depth += 1
            turns[depth].trying, turns[depth].best_worth = NONE, -np.inf
            continue
        depth -= 1
        if depth >= 0:
            turn, found = turns[depth], turns[depth + 1].results
            worth = WIN_WORTH * found[turn.seat, 0] + found[turn.seat, 1]
            if worth > turn.best_worth:
                turn.best_worth = worth
                copy(turn.results, found)


@kernel
def solve_final_round(
    board: Board, playout: PlayoutState, endgame: Endgame, seat: int
) -> tuple[float, float]:
    """The seat's share of the win and its margin. A turn of the final round must be about to start."""
    game = playout.game
    for other in range(game.player_count):
        take_tally(
            board,
            game,
            game.players[other],
            playout.cache.trails,
            playout.scores,
            playout.scores.tallies[other],
        )
    for depth in range(game.turns_left - 1, -1, -1):
        endgame.turns[depth].seat = (game.mover + depth) % game.player_count
        _list_outcomes(board, playout, endgame, endgame.turns[depth].seat, depth)
        _keep_contenders(board, game, endgame, depth)
    _play_best(board, playout, endgame)
    return endgame.turns[0].results[seat, 0], endgame.turns[0].results[seat, 1]
