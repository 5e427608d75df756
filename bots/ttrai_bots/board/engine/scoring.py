"""Final scores in a compiled game."""

import numpy as np

from ttrai.board.map import MAX_PLAYERS, MAX_STATIONS
from ttrai_bots.board.engine.state import NONE, Board, Game, Player, Ticket
from ttrai_bots.board.engine.trails import Trails, load_routes, longest_trail
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, array, scalar

MOST_BORROWINGS = 1000
"""With more ways than this for stations to borrow, each chooses in turn. No published map has so many."""


class Tally(Struct):
    """What one player has, before it is compared with the others."""

    points: int = scalar(np.int32)
    """From routes, tickets and unbuilt stations."""
    completed: int = scalar(np.int16)
    longest: int = scalar(np.int16)
    stations: int = scalar(np.int16)


class Scores(Struct):
    tallies: Array = array(Tally, MAX_PLAYERS)
    totals: Array = array(np.int32, MAX_PLAYERS)
    ranks: Array = array(np.int64, MAX_PLAYERS)
    """The total with its tie-breaks: the highest wins."""
    borrowed: Array = array(np.int16, MAX_STATIONS, 2)
    """For each station, the labels of the two networks that its borrowed route joins."""


@kernel
def _label(player: Player, borrowed: Array, stations: int, city: int) -> int:
    """A city's network once the first few stations have joined theirs."""
    label: int = player.network[city]
    for station in range(stations):
        if label == borrowed[station, 1]:
            label = borrowed[station, 0]
    return label


@kernel
def _joins(board: Board, player: Player, borrowed: Array, stations: int, ticket: Ticket) -> bool:
    """Whether any city of the one place is joined to any of the other."""
    if max(ticket.a, ticket.b) < board.city_count:
        return _label(player, borrowed, stations, ticket.a) == _label(player, borrowed, stations, ticket.b)
    for start in range(board.first_member[ticket.a], board.first_member[ticket.a + 1]):
        label = _label(player, borrowed, stations, board.members[start])
        for end in range(board.first_member[ticket.b], board.first_member[ticket.b + 1]):
            if label == _label(player, borrowed, stations, board.members[end]):
                return True
    return False


@kernel
def ticket_score(board: Board, player: Player, borrowed: Array, stations: int, index: int) -> int:
    """Above zero if it is complete. So many of the player's stations count, with the routes `borrowed`."""
    ticket = board.tickets[index]
    for row in range(ticket.first_end + ticket.end_count - 1, ticket.first_end, -1):
        if _joins(board, player, borrowed, stations, board.tickets[row]):
            return int(board.tickets[row].points)
    return int(ticket.points if _joins(board, player, borrowed, stations, ticket) else -ticket.points)


@kernel
def _tally_tickets(board: Board, player: Player, borrowed: Array) -> tuple[int, int]:
    points = completed = 0
    for place in range(player.ticket_count):
        score = ticket_score(board, player, borrowed, player.station_count, player.tickets[place])
        points += score
        completed += score > 0
    return points, completed


@kernel
def _links_at(board: Board, city: int) -> int:
    return int(board.first_link[city + 1] - board.first_link[city])


@kernel
def _borrow(board: Board, game: Game, player: Player, borrowed: Array, choice: int) -> None:
    """Set `borrowed` to one numbered choice, which has a digit for the link at each station."""
    for station in range(player.station_count):
        city = far_end = player.stations[station]
        links = _links_at(board, city)
        if links > 0:
            link = board.links[board.first_link[city] + choice % links]
            choice //= links
            if game.owner[link.route] != NONE:
                far_end = link.city
        borrowed[station, 0] = _label(player, borrowed, station, city)
        borrowed[station, 1] = _label(player, borrowed, station, far_end)


@kernel
def _best_choice(
    board: Board, game: Game, player: Player, borrowed: Array, first: int, step: int, count: int
) -> int:
    """Of so many evenly numbered choices, the one with the most points, and then the most tickets."""
    best, highest = first, (0, 0)
    for place in range(count if count > 1 else 0):
        _borrow(board, game, player, borrowed, first + place * step)
        worth = _tally_tickets(board, player, borrowed)
        if place == 0 or worth > highest:
            best, highest = first + place * step, worth
    return best


@kernel
def score_tickets(board: Board, game: Game, player: Player, scores: Scores) -> tuple[int, int]:
    """Net ticket points and tickets completed, with each station borrowing the route that pays best."""
    choices, choice = 1, 0
    for station in range(player.station_count):
        choices *= max(1, _links_at(board, player.stations[station]))
    if choices <= MOST_BORROWINGS:
        choice = _best_choice(board, game, player, scores.borrowed, 0, 1, choices)
    else:
        step = 1
        for station in range(player.station_count):
            links = max(1, _links_at(board, player.stations[station]))
            choice = _best_choice(board, game, player, scores.borrowed, choice, step, links)
            step *= links
    _borrow(board, game, player, scores.borrowed, choice)
    return _tally_tickets(board, player, scores.borrowed)


@kernel
def is_completed(board: Board, player: Player, scores: Scores, index: int) -> bool:
    """Whether a ticket counted as complete in the last `score_tickets`, which was this player's."""
    return ticket_score(board, player, scores.borrowed, player.station_count, index) > 0


@kernel
def take_tally(
    board: Board, game: Game, player: Player, trails: Trails, scores: Scores, tally: Tally
) -> None:
    ticket_points, tally.completed = score_tickets(board, game, player, scores)
    unbuilt = (board.stations - player.station_count) * board.unbuilt_station_points
    tally.points = player.points + ticket_points + unbuilt
    tally.stations = player.station_count
    load_routes(board, trails, player)
    tally.longest = longest_trail(board, trails)


@kernel
def award_bonuses(board: Board, player_count: int, scores: Scores) -> None:
    """Turn the tallies into totals and ranks."""
    longest = most_completed = 0
    for seat in range(player_count):
        longest = max(longest, scores.tallies[seat].longest)
        most_completed = max(most_completed, scores.tallies[seat].completed)
    for seat in range(player_count):
        tally = scores.tallies[seat]
        holds_bonus = tally.longest == longest and board.longest_path_bonus > 0
        total = tally.points + board.longest_path_bonus * holds_bonus
        total += board.globetrotter_bonus * (tally.completed == most_completed)
        scores.totals[seat] = total
        weights = board.rank_weights
        rank = total * weights.total + tally.completed * weights.tickets - tally.stations * weights.stations
        scores.ranks[seat] = rank + holds_bonus * weights.path_bonus + tally.longest * weights.longest_path


@kernel
def score_game(board: Board, game: Game, trails: Trails, scores: Scores) -> None:
    for seat in range(game.player_count):
        take_tally(board, game, game.players[seat], trails, scores, scores.tallies[seat])
    award_bonuses(board, game.player_count, scores)


@kernel
def result_for(scores: Scores, player_count: int, seat: int) -> tuple[float, float]:
    """The seat's share of the win, and its margin over the best rival."""
    sharing, beaten, best_rival = 0, False, scores.totals[1 if seat == 0 else 0]
    for other in range(player_count):
        sharing += scores.ranks[other] == scores.ranks[seat]
        beaten |= scores.ranks[other] > scores.ranks[seat]
        if other != seat:
            best_rival = max(best_rival, scores.totals[other])
    return 0.0 if beaten else 1 / sharing, float(scores.totals[seat] - best_rival)
