"""The train cards: the deck, the discards and the row."""

from ttrai.board.map import MAX_CARDS
from ttrai.board.rules import MAX_RESETS, RESET_LOCOMOTIVES, ROW_SIZE
from ttrai_bots.board.engine.state import (
    CARD_KINDS,
    LOCOMOTIVE,
    PLAIN_COLORS,
    Board,
    CardCounts,
    Game,
    Player,
)
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import Stream, below
from ttrai_bots.compiled.struct import Array
from ttrai_bots.compiled.vector import clear


@kernel
def add_cards(pile: CardCounts, color: int, count: int) -> None:
    pile.cards[color] += count
    pile.size += count


@kernel
def move_all(source: CardCounts, target: CardCounts) -> None:
    for color in range(CARD_KINDS):
        add_cards(target, color, source.cards[color])
    clear(source)


@kernel
def most_held(cards: Array) -> int:
    """The plain colour with the most cards."""
    best = 0
    for color in range(1, PLAIN_COLORS):
        best = color if cards[color] > cards[best] else best
    return best


@kernel
def take_at_random(pile: CardCounts, endless: bool, luck: Stream) -> int:
    """Take one card from a pile that is not empty. This is how the deck is shuffled: as it is drawn."""
    place = below(luck, pile.size)
    color = 0
    for earlier in range(CARD_KINDS - 1):
        place -= pile.cards[earlier]
        color += place >= 0
    add_cards(pile, color, 0 if endless else -1)
    return color


@kernel
def has_deck(game: Game) -> bool:
    return game.deck.size + game.discards.size > 0


@kernel
def _has_room(game: Game) -> bool:
    """Only an endless deck can fill a hand."""
    return bool(game.players[game.mover].hand.size < MAX_CARDS)


@kernel
def can_draw_blind(game: Game) -> bool:
    return has_deck(game) and _has_room(game)


@kernel
def can_take(board: Board, game: Game, color: int) -> bool:
    """Whether the mover may take a card of this colour from the row."""
    barred = color == LOCOMOTIVE and game.cards_drawn > 0 and board.face_up_locomotive_ends_turn
    return bool(game.row.cards[color] > 0 and not barred and _has_room(game))


@kernel
def can_draw_any(board: Board, game: Game) -> bool:
    plain_in_row = game.row.size > game.row.cards[LOCOMOTIVE]
    return _has_room(game) and (has_deck(game) or plain_in_row or can_take(board, game, LOCOMOTIVE))


@kernel
def draw_from_deck(game: Game, luck: Stream) -> int:
    if game.deck.size == 0:
        move_all(game.discards, game.deck)
    return take_at_random(game.deck, game.endless, luck)


@kernel
def discard_all(game: Game, pile: CardCounts) -> None:
    if game.endless:
        clear(pile)
    else:
        move_all(pile, game.discards)


@kernel
def refill_row(board: Board, game: Game) -> None:
    """Fill the row's gaps, and reset it while it shows too many locomotives."""
    if game.row.size == ROW_SIZE or not has_deck(game):
        return
    for resets in range(MAX_RESETS + 1):
        while game.row.size < ROW_SIZE and has_deck(game):
            add_cards(game.row, draw_from_deck(game, game.luck), 1)
        crowded = board.three_locomotive_reset and game.row.cards[LOCOMOTIVE] >= RESET_LOCOMOTIVES
        if not crowded or resets == MAX_RESETS or not has_deck(game):
            return
        discard_all(game, game.row)


@kernel
def discard(game: Game, player: Player, color: int, count: int) -> None:
    add_cards(player.hand, color, -count)
    add_cards(game.discards, color, 0 if game.endless else count)
    player.known[color] = max(0, player.known[color] - count)
    player.habits.spent[color] += count
