"""What the suites shared by both games need to know about the board game's hidden cards and tickets."""

import random
from collections import Counter

from ttrai.board.moves import Keep
from ttrai.board.rules import FULL_DECK, UNCLAIMED
from ttrai.board.supply import loose_cards
from ttrai.cards import count_cards


def redeal(game, seat, seed):
    """The referee's full state with all that the seat cannot see dealt afresh. No view is consulted."""
    dice, game = random.Random(seed), game.copy()
    rivals = [other for other in range(len(game.names)) if other != seat]
    game.supply.chance.seed = seed
    game.start = None
    _redeal_cards(game, rivals, dice)
    _redeal_tickets(game, seat, rivals, dice)
    for other in rivals:
        history = game.holdings[other].history
        history[:] = [_rewritten(game, event, dice) if event.seat == other else event for event in history]
    return game


def _redeal_cards(game, rivals, dice):
    chance, seen = game.supply.chance, {}
    pool = chance.deck[:]
    for other in rivals:
        seen[other] = game.players[other].known_cards
        if game.tunnel and other in game.movers:
            seen[other] = tuple(map(max, seen[other], game.tunnel.laid))
        pool += loose_cards(
            [held - n for held, n in zip(game.holdings[other].hand, seen[other], strict=True)]
        )
    if game.map.endless_deck:
        pool = dice.choices(loose_cards(FULL_DECK), k=len(pool))
    dice.shuffle(pool)
    for other in rivals:
        hidden = [pool.pop() for _ in range(game.players[other].hand_size - sum(seen[other]))]
        game.holdings[other].hand = count_cards(loose_cards(seen[other]) + hidden)
    chance.deck = pool


def _redeal_tickets(game, seat, rivals, dice):
    """Swaps the tickets that the seat has not seen, long with long and regular with regular."""
    own, chance = game.holdings[seat], game.supply.chance
    seen = {*own.tickets, *own.offered, *own.returned, *own.discarded}
    swap = {}
    for long in (False, True):
        unseen = [ticket for ticket in game.map.tickets if ticket not in seen and ticket.long == long]
        swap |= dict(zip(unseen, dice.sample(unseen, len(unseen)), strict=True))
    chance.ticket_deck = [swap.get(ticket, ticket) for ticket in chance.ticket_deck]
    chance.long_deck = [swap[ticket] for ticket in chance.long_deck]
    for other in rivals:
        for place in ("tickets", "offered", "returned", "discarded"):
            tickets = getattr(game.holdings[other], place)
            setattr(game.holdings[other], place, tuple(swap.get(ticket, ticket) for ticket in tickets))


def _rewritten(game, event, dice):
    if isinstance(event.move, Keep):
        return event._replace(move=Keep(frozenset(dice.sample(game.map.tickets, event.kept))))
    card = None if event.card is None else dice.choice(loose_cards(FULL_DECK))
    return event._replace(card=card, offered=tuple(dice.sample(game.map.tickets, len(event.offered))))


def check_conservation(game):
    """Every card, train and ticket is in exactly one place, and the public counts agree."""
    supply, chance = game.supply, game.supply.chance
    loose = [*chance.deck, *supply.row, *(game.tunnel.turned_up if game.tunnel else ())]
    piles = [count_cards(loose), supply.discards, *(holding.hand for holding in game.holdings)]
    if game.map.endless_deck:
        assert (supply.deck_size, len(supply.row), sum(supply.discards)) == (sum(FULL_DECK), 5, 0)
    else:
        assert tuple(map(sum, zip(*piles, strict=True))) == game.map.deck
        assert supply.deck_size == len(chance.deck)

    for seat, (player, holding) in enumerate(zip(game.players, game.holdings, strict=True)):
        assert player.hand_size == sum(holding.hand)
        assert all(0 <= known <= held for known, held in zip(player.known_cards, holding.hand, strict=True))
        assert 0 <= player.trains == game.map.trains - sum(route.length for route in player.routes)
        assert all(game.owners[route.index] == seat for route in player.routes)
        assert (player.ticket_count, player.offer_size) == (
            len(holding.tickets) + len(holding.offered),
            len(holding.offered),
        )
    assert len(game.owners) - game.owners.count(UNCLAIMED) == sum(len(one.routes) for one in game.players)

    going_under = [ticket for one in game.holdings for ticket in one.returned] if game.opening else []
    assert game.ticket_deck_size == len(chance.ticket_deck) + len(going_under)
    places = Counter(chance.ticket_deck + chance.long_deck + going_under)
    places.update(ticket for one in game.holdings for ticket in (*one.tickets, *one.offered, *one.discarded))
    assert set(places.values()) == {1}
    # A sampled game does not say which tickets left the game.
    assert game.start is None or len(places) == len(game.map.tickets)
