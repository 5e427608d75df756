"""How open each side is to a block, given what the other really holds. For the critic and training only."""

from ttrai_bots.board.engine.actions import CLAIM, kind_of, target_of
from ttrai_bots.board.engine.legal import can_build
from ttrai_bots.board.engine.state import Board, Game
from ttrai_bots.board.observe.cache import FeatureCache
from ttrai_bots.board.observe.distances import BY_EFFORT
from ttrai_bots.board.observe.exits import LARGE_GAIN
from ttrai_bots.board.observe.extension import Extension, price_in
from ttrai_bots.board.observe.features import ExposureFeatures, Stakes
from ttrai_bots.board.observe.notes import LONG_DETOUR
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.vector import clear

DETOUR_UNIT, POINTS_UNIT = 4.0, 10.0


@kernel
def _cards_missing(board: Board, game: Game, seat: int, index: int) -> int:
    return price_in(game.players[seat].hand.cards, board.routes[index])[2]


@kernel
def describe_exposure(
    board: Board, game: Game, cache: FeatureCache, seat: int, blocker: int, about: ExposureFeatures
) -> None:
    summary, reach = cache.summaries[seat], cache.standings[seat].reach
    clear(about)
    for at in range(summary.note_count):
        note = cache.notes[seat, at]
        route = board.routes[note.route]
        if note.detour == 0 and note.trail_gain == 0:
            continue
        detour, gain = min(note.detour, LONG_DETOUR), min(note.trail_gain, LARGE_GAIN)
        paid = _cards_missing(board, game, seat, note.route) == 0
        if paid:
            about.paid_trail_gain = max(about.paid_trail_gain, gain)
            about.paid_detour = max(about.paid_detour, detour)
        if not can_build(board, game, blocker, note.route) or _cards_missing(
            board, game, blocker, note.route
        ):
            continue
        about.routes += detour > 0
        about.second_detour = max(about.second_detour, min(about.detour, detour))
        about.detour, about.trail_gain = max(about.detour, detour), max(about.trail_gain, gain)
        about.points_at_risk = max(about.points_at_risk, note.points_at_risk)
        if not paid:
            about.unpaid_detour = max(about.unpaid_detour, detour)
        if reach[route.a] > 0 and reach[route.b] > 0:
            about.gap_detour = max(about.gap_detour, detour)


@kernel
def describe_stakes(
    board: Board, game: Game, cache: FeatureCache, extension: Extension, move: int, stakes: Stakes
) -> None:
    """What the mover's rivals really have at stake in a claim. The extension is the leader's."""
    clear(stakes)
    if kind_of(move) != CLAIM:
        return
    index = target_of(move)
    stakes.extends = extension.order[index] > 0
    for rival in range(game.player_count):
        for at in range(cache.summaries[rival].note_count if rival != game.mover else 0):
            note = cache.notes[rival, at]
            if note.route == index:
                stakes.planned = max(stakes.planned, note.planned[BY_EFFORT])
                stakes.detour = max(stakes.detour, min(note.detour, LONG_DETOUR) / DETOUR_UNIT)
                stakes.points_at_risk = max(stakes.points_at_risk, note.points_at_risk / POINTS_UNIT)
                stakes.paid = max(stakes.paid, _cards_missing(board, game, rival, index) == 0)
                break
