"""The train cards: the deck, the discards and the row."""

from ttrai.board.rules import MAX_RESETS, RESET_LOCOMOTIVES, ROW_SIZE
from ttrai_bots.board.engine.state import CARD_KINDS, LOCOMOTIVE, Board, CardCounts, Game, Player
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import Stream, below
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
def take_at_random(pile: CardCounts, luck: Stream) -> int:
    """Remove one card from a pile that is not empty. This is how the deck is shuffled: as it is drawn."""
    place = below(luck, pile.size)
    color = 0
    for earlier in range(CARD_KINDS - 1):
        place -= pile.cards[earlier]
        color += place >= 0
    add_cards(pile, color, -1)
    return color


@kernel
def can_draw_blind(game: Game) -> bool:
    return game.deck.size + game.discards.size > 0


@kernel
def can_take(board: Board, game: Game, color: int) -> bool:
    """Whether the mover may take a card of this colour from the row."""
    barred = color == LOCOMOTIVE and game.cards_drawn > 0 and board.face_up_locomotive_ends_turn
    return bool(game.row.cards[color] > 0 and not barred)


@kernel
def can_draw_any(board: Board, game: Game) -> bool:
    plain_in_row = game.row.size > game.row.cards[LOCOMOTIVE]
    return bool(can_draw_blind(game) or plain_in_row or can_take(board, game, LOCOMOTIVE))


@kernel
def draw_from_deck(game: Game, luck: Stream) -> int:
    if game.deck.size == 0:
        move_all(game.discards, game.deck)
    return take_at_random(game.deck, luck)


@kernel
def refill_row(board: Board, game: Game) -> None:
    """Fill the row's gaps, and reset it while it shows too many locomotives."""
    if game.row.size == ROW_SIZE or not can_draw_blind(game):
        return
    for resets in range(MAX_RESETS + 1):
        while game.row.size < ROW_SIZE and can_draw_blind(game):
            add_cards(game.row, draw_from_deck(game, game.luck), 1)
        crowded = board.three_locomotive_reset and game.row.cards[LOCOMOTIVE] >= RESET_LOCOMOTIVES
        if not crowded or resets == MAX_RESETS or not can_draw_blind(game):
            return
        move_all(game.row, game.discards)


@kernel
def discard(game: Game, player: Player, color: int, count: int) -> None:
    add_cards(player.hand, color, -count)
    add_cards(game.discards, color, count)
    player.known[color] = max(0, player.known[color] - count)
    player.habits.spent[color] += count
