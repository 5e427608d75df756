"""The referee: the whole state of a game, and what each move does to it.

`legal` says which moves are allowed. The same referee runs live games and replays records. In a
replay some cards and tickets are unknown, so a `Holding` may list fewer than its `Player` counts.
"""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from operator import sub
from typing import Any, NamedTuple, Self

from ttrai.board import legal, writing
from ttrai.board.map import MAX_CARDS, Map, Route, Ticket, TicketDeal
from ttrai.board.moves import (
    BoardMove,
    BuildStation,
    Claim,
    DeclineTunnel,
    DrawCard,
    DrawTickets,
    Keep,
    Pass,
    PayTunnel,
)
from ttrai.board.position import BoardPosition, Event, Player, Tunnel
from ttrai.board.rules import FINAL_ROUND_TRAINS, OPENING_HAND, TUNNEL_CARDS, UNCLAIMED, UNKNOWN, Rules
from ttrai.board.sampling import deal_unseen
from ttrai.board.scoring import BoardScore, score_players
from ttrai.board.supply import Chance, SeededChance, Supply
from ttrai.board.view import cards_seen_held
from ttrai.cards import NO_CARDS, Cards, Color, count_cards
from ttrai.chance import derive_seed
from ttrai.errors import IllegalMove, InvalidInput
from ttrai.game import Json, Record


@dataclass(slots=True)
class Holding:
    """What only one player knows."""

    hand: Cards = NO_CARDS
    tickets: tuple[Ticket, ...] = ()
    offered: tuple[Ticket, ...] = ()
    min_keep: int = 0
    returned: tuple[Ticket, ...] = ()
    discarded: tuple[Ticket, ...] = ()
    history: list[Event] = field(default_factory=list)
    """Every move, as this player saw it."""


class Deal(NamedTuple):
    """How a game began."""

    hands: tuple[Cards, ...]
    tickets: tuple[tuple[Ticket, ...], ...]
    face_up: tuple[Color, ...] | None
    resets: int = 0
    dealt: tuple[Color, ...] = ()


def public(event: Event) -> Event:
    """A move as the other players saw it."""
    if type(event.move) is Keep:
        return Event(event.seat, None, event.kept)
    if event.card is not None or event.offered:
        return Event(event.seat, event.move, 0, None, (), *event[5:])
    return event


def with_card(cards: Cards, card: Color) -> Cards:
    if card == UNKNOWN:
        return cards
    counts = list(cards)
    counts[card] += 1
    return tuple(counts)


class BoardGame:
    """A game in progress, hidden cards and all. Start one with `deal`, or sample one from a position."""

    def __init__(self, map: Map, rules: Rules, names: Sequence[str], chance: Chance) -> None:
        """The table before anything is dealt."""
        self.map = map
        self.rules = map.rules_in_force(rules)
        self.names = tuple(names)
        self.supply = Supply(map, self.rules, chance)
        self.players = [Player(name, map.trains, (), (), 0, NO_CARDS, 0, 0) for name in names]
        self.holdings = [Holding() for _ in names]
        self.owners = bytes([UNCLAIMED]) * len(map.routes)
        self.ticket_deck_size = sum(not ticket.long for ticket in map.tickets)
        self.opening = True
        self.movers = tuple(range(len(names)))
        self.cards_drawn = 0
        self.tunnel: Tunnel | None = None
        self.turns_left: int | None = None
        self.passes = 0
        self.start: Deal | None = None
        """None in a game that was sampled from a position."""
        self.has_history = True

    @classmethod
    def deal(cls, map: Map, rules: Rules, names: Sequence[str], chance: Chance) -> Self:
        """Deal each seat's cards, then the row, then each seat's tickets."""
        game = cls(map, rules, names, chance)
        supply, holdings = game.supply, game.holdings
        for seat, holding in enumerate(holdings):
            cards = [supply.draw() for _ in range(OPENING_HAND)]
            holding.hand = count_cards(card for card in cards if card != UNKNOWN)
            game.players[seat] = game.players[seat]._replace(hand_size=OPENING_HAND)
        supply.fill_row()
        for seat in range(len(names)):
            game._offer_tickets(seat, map.opening_deal)
        hands, offers = tuple(one.hand for one in holdings), tuple(one.offered for one in holdings)
        game.start = Deal(hands, offers, supply.row, supply.resets, supply.dealt if supply.resets else ())
        return game

    def lay_out(self, view: BoardPosition) -> None:
        """Set the table as a position shows it. Of the rivals' holdings, only what was seen is filled in."""
        self.players = list(view.players)
        self.owners, self.ticket_deck_size = view.owners, view.ticket_deck_size
        choosing = tuple(seat for seat, player in enumerate(view.players) if player.offer_size)
        self.opening = view.opening
        self.movers = choosing if view.opening else () if view.to_move is None else (view.to_move,)
        self.cards_drawn, self.tunnel = view.cards_drawn, view.tunnel
        self.turns_left, self.passes = view.turns_left, view.passes
        supply = self.supply
        supply.row, supply.deck_size = view.face_up, view.deck_size
        supply.discards, supply.unseen_discards = view.discards, view.unseen_discards

        seen = list(view.history or ())
        deal = view.map.opening_deal if view.opening else view.map.later_deal
        self.holdings = [
            Holding(
                cards_seen_held(view, seat),
                min_keep=min(deal.keep, player.offer_size),
                history=[public(event) for event in seen],
            )
            for seat, player in enumerate(view.players)
        ]
        self.holdings[view.seat] = Holding(
            view.hand,
            view.tickets,
            view.offered_tickets,
            view.min_keep,
            view.returned_tickets,
            view.discarded_tickets,
            seen,
        )

    @property
    def over(self) -> bool:
        return not self.movers

    def position(self, seat: int) -> BoardPosition:
        view = self.view(seat)
        if self.has_history:
            view.history = tuple(self.holdings[seat].history)
        return view

    def view(self, seat: int) -> BoardPosition:
        """The seat's position without its history."""
        if not 0 <= seat < len(self.players):
            raise InvalidInput(f"there is no seat {seat}; they run from 0 to {len(self.players) - 1}", "seat")
        holding, supply, movers = self.holdings[seat], self.supply, self.movers
        # In the order of its fields: by keyword, this call alone is a fifth of the cost of a game.
        return BoardPosition(
            self.map,
            self.rules,
            tuple(self.players),
            seat,
            seat if seat in movers else movers[0] if movers else None,
            self.opening,
            self.owners,
            holding.hand,
            holding.tickets,
            holding.offered,
            holding.min_keep,
            holding.returned,
            holding.discarded,
            supply.row,
            supply.discards,
            supply.unseen_discards,
            supply.deck_size,
            self.ticket_deck_size,
            self.cards_drawn,
            self.tunnel,
            self.turns_left,
            self.passes,
            None,
            sample_game,
        )

    def table(self) -> Json:
        return writing.table_to_json(self.view(min(self.movers, default=0)))

    def events(self, seat: int | None, start: int = 0) -> list[Json]:
        seen = self.holdings[seat or 0].history[start:]
        return writing.history_to_json(map(public, seen) if seat is None else seen, self.names)

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.supply = self.supply.copy()
        twin.players = self.players[:]
        twin.holdings = [replace(holding, history=holding.history[:]) for holding in self.holdings]
        return twin

    def score(self) -> BoardScore:
        return score_players(self.map, self.players, [holding.tickets for holding in self.holdings])

    def record(self) -> Record:
        """Only a `RecordedGame` has one."""
        raise InvalidInput("a game that was sampled from a position has no record: its deal is unknown")

    def apply(self, move: Any, seat: int | None = None) -> None:
        """Play a move, or its JSON or text, for the seat. `IllegalMove` changes nothing."""
        if seat is None:
            if not (movers := self.movers):
                raise IllegalMove("the game is over")
            seat = movers[0]
        view = self.view(seat)
        if isinstance(move, (dict, str)):
            move = view.read_move(move)
        move = legal.check(view, move)
        self.supply.start_move()
        self._note(self._play(seat, move))

    def _play(self, seat: int, move: BoardMove) -> Event:
        match move:
            case DrawCard():
                return self._draw_card(seat, move)
            case Claim():
                return self._claim(seat, move)
            case DrawTickets():
                return Event(seat, move, offered=self._offer_tickets(seat, self.map.later_deal))
            case Keep():
                self._keep(seat, len(move.tickets), move.tickets)
                return Event(seat, move, len(move.tickets))
            case PayTunnel() | DeclineTunnel():
                self._settle_tunnel(seat, move)
            case BuildStation():
                self._pay(seat, move.pay, station=move.city)
                self.supply.discard(move.pay)
        self._end_turn(passed=type(move) is Pass)
        return self._event(seat, move)

    def _event(
        self, seat: int, move: BoardMove, card: Color | None = None, tunnel_cards: tuple[Color, ...] = ()
    ) -> Event:
        supply = self.supply
        face_up = supply.row if supply.row_changed and UNKNOWN not in supply.row else None
        dealt = supply.dealt if supply.resets and UNKNOWN not in supply.dealt else ()
        return Event(seat, move, 0, card, (), face_up, tunnel_cards, supply.resets, supply.reshuffled, dealt)

    def _note(self, event: Event) -> None:
        seen = public(event)
        for seat, holding in enumerate(self.holdings):
            holding.history.append(event if seat == event.seat else seen)

    def _end_turn(self, passed: bool = False) -> None:
        self.cards_drawn = 0
        self.passes = self.passes + 1 if passed else 0
        seat, seats = self.movers[0], len(self.players)
        if self.turns_left is not None:
            self.turns_left -= 1
        elif self.players[seat].trains <= FINAL_ROUND_TRAINS:
            self.turns_left = seats
        elif self.map.endless_deck and legal.board_is_spent(self.view(seat)):
            # With cards to draw for ever, nobody would come to pass.
            self.turns_left = 0
        self.movers = () if self.turns_left == 0 or self.passes >= seats else ((seat + 1) % seats,)

    def _draw_card(self, seat: int, move: DrawCard) -> Event:
        player, holding, supply = self.players[seat], self.holdings[seat], self.supply
        if move.color is None:
            card, known = supply.draw(), player.known_cards
        else:
            card, known = move.color, with_card(player.known_cards, move.color)
            supply.take(card)
        holding.hand = with_card(holding.hand, card)
        name, trains, routes, stations, hand_size, _, ticket_count, offer_size = player
        self.players[seat] = Player(
            name, trains, routes, stations, hand_size + 1, known, ticket_count, offer_size
        )
        first_of_two = not self.cards_drawn and (move.color is None or legal.may_be_second(card, self.rules))
        if first_of_two and hand_size + 1 < MAX_CARDS and self._has_second_card():
            self.cards_drawn = 1
        else:
            self._end_turn()
        return self._event(seat, move, card if move.color is None and card != UNKNOWN else None)

    def _has_second_card(self) -> bool:
        supply = self.supply
        return supply.cards_left > 0 or any(legal.may_be_second(card, self.rules) for card in supply.row)

    def _claim(self, seat: int, move: Claim) -> Event:
        turned_up: tuple[Color, ...] = ()
        if move.route.tunnel:
            turned_up = tuple(self.supply.draw() for _ in range(min(TUNNEL_CARDS, self.supply.cards_left)))
            if extra := self._tunnel_cost(move.pay, turned_up):
                self.tunnel = Tunnel(move.route, move.pay, turned_up, extra)
        if self.tunnel is None:
            self._build(seat, move.route, move.pay, turned_up)
            self._end_turn()
        return self._event(seat, move, tunnel_cards=() if UNKNOWN in turned_up else turned_up)

    def _tunnel_cost(self, laid: Cards, turned_up: Sequence[Color]) -> int:
        return legal.tunnel_cost(laid, turned_up)

    def _settle_tunnel(self, seat: int, move: PayTunnel | DeclineTunnel) -> None:
        tunnel, self.tunnel = self.tunnel, None
        assert tunnel is not None
        if isinstance(move, PayTunnel):
            whole_price = tuple(laid + extra for laid, extra in zip(tunnel.laid, move.pay, strict=True))
            self._build(seat, tunnel.route, whole_price, tunnel.turned_up)
        else:
            player = self.players[seat]
            self.players[seat] = player._replace(known_cards=tuple(map(max, player.known_cards, tunnel.laid)))
            self.supply.discard(NO_CARDS, tunnel.turned_up)

    def _build(self, seat: int, route: Route, pay: Cards, turned_up: Sequence[Color]) -> None:
        self._pay(seat, pay, route)
        self.owners = self.owners[: route.index] + bytes([seat]) + self.owners[route.index + 1 :]
        self.supply.discard(pay, turned_up)

    def _pay(self, seat: int, pay: Cards, route: Route | None = None, station: str | None = None) -> None:
        """Exchange cards for a route or a station."""
        name, trains, routes, stations, hand_size, known, *tickets = self.players[seat]
        if route:
            trains, routes = trains - route.length, (*routes, route)
        if station:
            stations += (station,)
        known = tuple([left if left > 0 else 0 for left in map(sub, known, pay)])
        self.players[seat] = Player(name, trains, routes, stations, hand_size - sum(pay), known, *tickets)
        self.holdings[seat].hand = tuple(map(sub, self.holdings[seat].hand, pay))

    def _offer_tickets(self, seat: int, deal: TicketDeal) -> tuple[Ticket, ...]:
        player, holding, chance = self.players[seat], self.holdings[seat], self.supply.chance
        regular = min(deal.deal, self.ticket_deck_size)
        self.ticket_deck_size -= regular
        size = deal.long + regular
        holding.offered = (
            *(chance.tickets(deal.long, long=True) if deal.long else ()),
            *chance.tickets(regular),
        )
        holding.min_keep = min(deal.keep, size)
        holding.returned = tuple(ticket for ticket in holding.returned if ticket not in holding.offered)
        self.players[seat] = player._replace(ticket_count=player.ticket_count + size, offer_size=size)
        return holding.offered

    def _keep(self, seat: int, count: int, kept: frozenset[Ticket] | None) -> None:
        """Keep so many of the tickets offered. In a replay, which ones may be unknown."""
        player, holding = self.players[seat], self.holdings[seat]
        returns: tuple[Ticket, ...] = ()
        if kept is not None:
            holding.tickets += tuple(ticket for ticket in holding.offered if ticket in kept)
            returns = tuple(ticket for ticket in holding.offered if ticket not in kept)
        holding.offered, holding.min_keep = (), 0
        given_back = player.offer_size - count
        self.players[seat] = player._replace(ticket_count=player.ticket_count - given_back, offer_size=0)
        if (self.map.opening_deal if self.opening else self.map.later_deal).returns_leave_game:
            holding.discarded += returns
        else:
            holding.returned += returns
            self.ticket_deck_size += given_back
            if not self.opening:
                self.supply.chance.put_under(returns, shuffle=False)
        if not self.opening:
            self._end_turn()
            return
        self.movers = tuple(other for other in self.movers if other != seat)
        if not self.movers:
            # All the opening returns go under together, so the order of choosing changes nothing.
            self.opening, self.movers = False, (0,)
            self.supply.chance.put_under([t for one in self.holdings for t in one.returned], shuffle=True)


def sample_game(view: BoardPosition, seed: int) -> BoardGame:
    """A game that looks like the position from its seat. Every unseen card is equally likely anywhere."""
    unseen = deal_unseen(view, seed)
    chance = SeededChance(view.map, derive_seed(seed, "sampled game"), unseen.deck, unseen.ticket_deck, [])
    game = BoardGame(view.map, view.rules, view.names, chance)
    game.lay_out(view)
    game.has_history = view.history is not None
    game.supply.discards, game.supply.unseen_discards = unseen.discards, 0
    for holding, hand, tickets, offered in zip(
        game.holdings, unseen.hands, unseen.tickets, unseen.offers, strict=True
    ):
        holding.hand, holding.tickets, holding.offered = hand, tickets, offered
    return game
