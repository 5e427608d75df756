"""What a claim does in the race for the longest path, for the mover and against the main rival."""

from ttrai_bots.board.engine.legal import is_open
from ttrai_bots.board.engine.state import CARD_KINDS, Board, Game
from ttrai_bots.board.observe.cache import FeatureCache, Note
from ttrai_bots.board.observe.describe_state import CardScratch
from ttrai_bots.board.observe.exits import (
    LARGE_GAIN,
    NEAR_THE_END,
    exits_from,
    gain_as_second_route,
    gain_beyond,
)
from ttrai_bots.board.observe.features import ClaimFeatures, JunctionFeatures
from ttrai_bots.compiled.kernel import kernel


@kernel
def _onward_gain(board: Board, game: Game, cache: FeatureCache, rival: int, index: int) -> int:
    route, player, standing, best = board.routes[index], game.players[rival], cache.standings[rival], 0
    for start, end in ((route.a, route.b), (route.b, route.a)):
        for place in range(board.first_link[end], board.first_link[end + 1] if standing.reach[start] else 0):
            link = board.links[place]
            length = route.length + board.routes[link.route].length
            if link.city != start and length <= player.trains and is_open(game, rival, link.route):
                joined = gain_beyond(standing.reach, player.network, start, link.city)
                best = max(best, standing.reach[start] + length + joined - standing.longest)
    return best


@kernel
def _describe_junction(
    board: Board, game: Game, cache: FeatureCache, seat: int, index: int, about: JunctionFeatures
) -> None:
    route, standing, trains = board.routes[index], cache.standings[seat], game.players[seat].trains
    near, far = (
        (route.a, route.b) if standing.reach[route.a] >= standing.reach[route.b] else (route.b, route.a)
    )
    behind = standing.longest - standing.reach[near]
    if standing.reach[near] == 0 or behind > NEAR_THE_END or route.length > trains:
        return
    about.at_the_end = 1 - behind / (NEAR_THE_END + 1)
    about.other_exits, best, _ = exits_from(board, game, cache, seat, near, far, trains)
    about.other_gain = min(max(0, best - behind), LARGE_GAIN)
    about.onward_exits, best, second = exits_from(board, game, cache, seat, far, near, trains - route.length)
    about.onward_gain = min(max(0, route.length + best - behind), 2 * LARGE_GAIN)
    about.safe_onward_gain = min(max(0, route.length + second - behind), 2 * LARGE_GAIN)


@kernel
def describe_path_race(
    board: Board, game: Game, cache: FeatureCache, cards: CardScratch, note: Note, about: ClaimFeatures
) -> None:
    """`cards.left` must be the hand after paying."""
    summary, extension, hand = (
        cache.summaries[game.mover],
        cards.extension,
        game.players[game.mover].hand.cards,
    )
    order = extension.order[note.route]
    about.extends, about.extends_first = order > 0, order == 1
    if order == 0:
        about.extension_trains_spent = max(0, board.routes[note.route].length - extension.trains_left)
        for color in range(CARD_KINDS):
            about.extension_cards_spent += max(0, hand[color] - cards.left[color] - extension.spare[color])
    about.trail_gain_at_stake = min(max(0, note.trail_gain - summary.next_trail_gain), LARGE_GAIN)
    about.rival_trail_gain_at_stake = min(
        max(0, note.rival_trail_gain - summary.rival_next_trail_gain), LARGE_GAIN
    )
    about.rival_onward_gain = min(_onward_gain(board, game, cache, summary.rival, note.route), 2 * LARGE_GAIN)
    about.second_route_gain = gain_as_second_route(board, game, cache, game.mover, note.route)
    about.rival_second_route_gain = gain_as_second_route(board, game, cache, summary.rival, note.route)
    _describe_junction(board, game, cache, game.mover, note.route, about.junction)
    _describe_junction(board, game, cache, summary.rival, note.route, about.rival_junction)
