"""How many cards and tickets lie where: what a position states is checked, and the rest worked out.

Each function completes a position in place, and adds to `notes` whatever it had to assume.
"""

from collections.abc import Mapping

from ttrai.board.map import MAX_CARDS
from ttrai.board.position import BoardPosition
from ttrai.board.reading.forms import PositionForm
from ttrai.board.rules import OPENING_HAND, ROW_SIZE
from ttrai.board.sampling import unseen_cards
from ttrai.board.view import cards_seen_held
from ttrai.cards import CARD_COLORS, NO_CARDS, describe_cards
from ttrai.schema import Faults

USUAL_HAND_SIZE = 8
USUAL_TICKET_COUNT = 3


def check_colors(view: BoardPosition, form: PositionForm, faults: Faults) -> None:
    """No colour may have more cards than exist, counting any rival's hand that is given."""
    spare = list(unseen_cards(view))
    for seat, given in enumerate(form.players):
        field, seen = f"players[{seat}]", cards_seen_held(view, seat)
        if given.hand is None:
            if given.hand_size is not None and sum(seen) > given.hand_size:
                problem = f"{sum(seen)} cards are known, but the hand holds {given.hand_size}"
                faults.add(f"{field}.known_cards", problem)
            continue
        if given.hand_size not in (None, sum(given.hand)):
            faults.add(f"{field}.hand_size", f"the hand holds {sum(given.hand)} cards, not {given.hand_size}")
        known = given.known_cards if seat == view.seat else seen
        lacking = [max(0, known[color] - given.hand[color]) for color in CARD_COLORS]
        if any(lacking):
            faults.add(f"{field}.known_cards", f"the hand lacks {describe_cards(lacking)} of these")
        for color in CARD_COLORS:
            spare[color] -= max(0, given.hand[color] - seen[color])
    for color, exist in zip(CARD_COLORS, view.map.deck, strict=True):
        if spare[color] < 0 and not view.map.endless_deck:
            found = f"the hands, the row and the discards hold {exist - spare[color]} {color} cards"
            faults.add("", f"{found}, and only {exist} exist")


def _share(least: Mapping[int, int], usual: Mapping[int, int], room: int, exact: bool) -> dict[int, int]:
    """Counts as near the usual ones as can be, which add up to at most `room`, or exactly if `exact`."""
    counts = {seat: max(least[seat], usual[seat]) for seat in least}
    while sum(counts.values()) > room and (above := [seat for seat in counts if counts[seat] > least[seat]]):
        counts[max(above, key=counts.__getitem__)] -= 1
    while exact and counts and sum(counts.values()) < room:
        counts[min(counts, key=counts.__getitem__)] += 1
    return counts


def count_cards(view: BoardPosition, form: PositionForm, faults: Faults, notes: list[str]) -> None:
    sizes = {
        seat: given.hand_size if given.hand is None else sum(given.hand)
        for seat, given in enumerate(form.players)
    }
    stated = {seat: size for seat, size in sizes.items() if size is not None}
    turned_up = len(view.tunnel.turned_up) if view.tunnel else 0
    placed = sum(stated.values()) + len(view.face_up) + turned_up + sum(view.discards)
    total, endless = sum(view.map.deck), view.map.endless_deck
    room = total - placed - (form.deck_size or 0) - (form.unseen_discards or 0)
    discards_counted = form.discards is not None or form.unseen_discards is not None
    exact = form.deck_size is not None and discards_counted and not endless
    hidden_row = ROW_SIZE if form.face_up is None else 0

    least = {seat: sum(cards_seen_held(view, seat)) for seat in sizes if seat not in stated}
    usual = dict.fromkeys(least, OPENING_HAND if view.opening else USUAL_HAND_SIZE)
    assumed = _share(least, usual, len(sizes) * MAX_CARDS if endless else room - hidden_row, exact)
    room -= sum(assumed.values())
    if endless and (most := max((stated | assumed).values())) > MAX_CARDS:
        faults.add("players", f"a hand holds at most {MAX_CARDS:,} cards, not {most:,}")
        return
    if not endless and (room < 0 or (exact and room > hidden_row)):
        found = f"the hands, the row, the discards and the deck hold {total - room} cards"
        faults.add("" if form.deck_size is None else "deck_size", f"{found}, and the game has {total}")
        return
    if len(assumed) > 1 or not exact:
        rivals = [seat for seat in assumed if seat != view.seat]
        notes += [
            f"{view.names[seat]}'s number of cards is not given; assuming {assumed[seat]}" for seat in rivals
        ]

    # Cards that the position does not place, such as an own hand that it leaves out, count as unseen.
    sizes_found = stated | assumed
    room += sizes_found[view.seat] - sum(view.hand)
    sizes_found[view.seat] = sum(view.hand)
    view.players = tuple(
        player._replace(hand_size=sizes_found[seat]) for seat, player in enumerate(view.players)
    )
    if endless:
        if form.deck_size not in (None, total) or any(view.discards) or form.unseen_discards:
            notes.append("the deck is endless, so its size and the discards are not used")
        view.deck_size, view.discards = total, NO_CARDS
    else:
        view.deck_size = room if form.deck_size is None else form.deck_size
        view.unseen_discards = (form.unseen_discards or 0) + (0 if form.deck_size is None else room)


def count_tickets(view: BoardPosition, form: PositionForm, faults: Faults, notes: list[str]) -> None:
    deal, faults_before = view.map.opening_deal, len(faults)
    offers = [_offer_size(view, form, seat, faults) for seat in range(len(form.players))]
    stated = {
        seat: count
        for seat in range(len(form.players))
        if (count := _ticket_count(view, form, seat, offers[seat], faults)) is not None
    }
    if len(faults) > faults_before:
        return
    loses_tickets = (
        deal.returns_leave_game
        or view.map.later_deal.returns_leave_game
        or any(ticket.long for ticket in view.map.tickets)
    )
    exact = form.ticket_deck_size is not None and not loses_tickets
    own = {*view.tickets, *view.offered_tickets, *view.discarded_tickets}
    unseen = [ticket for ticket in view.map.tickets if ticket not in own]
    rivals = [seat for seat in range(len(form.players)) if seat != view.seat]
    room = len(unseen) - sum(stated.get(seat, 0) for seat in rivals) - (form.ticket_deck_size or 0)

    least = {seat: offers[seat] for seat in rivals if seat not in stated}
    usual = {seat: offers[seat] + max(USUAL_TICKET_COUNT, deal.keep) * (not view.opening) for seat in least}
    assumed = _share(least, {seat: usual[seat] or deal.keep for seat in least}, room, exact)
    room -= sum(assumed.values())
    if room < 0 or (exact and room):
        found = f"the players and the deck hold {len(view.map.tickets) - room} tickets"
        field = "ticket_count" if form.ticket_deck_size is None else "ticket_deck_size"
        faults.add(field, f"{found}, and the map has {len(view.map.tickets)}")
        return
    if len(assumed) > 1 or not exact:
        notes += [
            f"{view.names[seat]}'s number of tickets is not given; assuming {assumed[seat]}"
            for seat in assumed
        ]
    counts = stated | assumed
    view.players = tuple(
        player._replace(ticket_count=counts[seat], offer_size=offers[seat])
        for seat, player in enumerate(view.players)
    )

    # Only regular tickets make up the deck, and each rival can hold only so many long ones in their place.
    long_unseen = sum(ticket.long for ticket in unseen)
    long_held = min(long_unseen, sum(min(deal.long, counts[seat]) for seat in rivals))
    most = max(0, len(unseen) - long_unseen - sum(counts[seat] for seat in rivals) + long_held)
    view.ticket_deck_size = most if form.ticket_deck_size is None else form.ticket_deck_size
    if view.ticket_deck_size > most:
        faults.add("ticket_deck_size", f"at most {most} tickets can be left, not {view.ticket_deck_size}")
    elif form.ticket_deck_size is None and deal.returns_leave_game:
        view.ticket_deck_size = min(most, _likely_ticket_deck(view))
        if not view.opening:
            notes.append(f"the size of the ticket deck is not given; assuming {view.ticket_deck_size}")


def _likely_ticket_deck(view: BoardPosition) -> int:
    """Where the opening returns leave the game, the counts do not say how many tickets were drawn later."""
    deal = view.map.opening_deal
    usually_kept = deal.long + deal.deal if view.opening else max(USUAL_TICKET_COUNT, deal.keep)
    drawn = sum(deal.deal + max(0, player.ticket_count - usually_kept) for player in view.players)
    return max(0, sum(not ticket.long for ticket in view.map.tickets) - drawn)


def _offer_size(view: BoardPosition, form: PositionForm, seat: int, faults: Faults) -> int:
    given, field = form.players[seat], f"players[{seat}].offer_size"
    if seat == view.seat:
        if given.offer_size not in (None, len(view.offered_tickets)):
            faults.add(field, f"{len(view.offered_tickets)} tickets are on offer, not {given.offer_size}")
        return len(view.offered_tickets)
    deal = view.map.opening_deal if view.opening else view.map.later_deal
    dealt = deal.long + deal.deal
    if given.offer_size is None:
        yet_to_choose = seat == view.to_move or (seat > view.seat and bool(view.offered_tickets))
        undecided = given.ticket_count in (None, dealt) and given.tickets is None
        return dealt if view.opening and yet_to_choose and undecided else 0
    if given.offer_size > dealt:
        faults.add(field, f"an offer has at most {dealt} tickets, not {given.offer_size}")
    elif given.offer_size and not view.opening and seat != view.to_move:
        faults.add(field, f"{given.name} cannot be choosing tickets out of turn")
    return given.offer_size


def _ticket_count(
    view: BoardPosition, form: PositionForm, seat: int, offer: int, faults: Faults
) -> int | None:
    given, field = form.players[seat], f"players[{seat}].ticket_count"
    if given.tickets is None and seat != view.seat:
        if given.ticket_count is not None and given.ticket_count < offer:
            faults.add(field, f"it includes the {offer} on offer, so it cannot be {given.ticket_count}")
        return given.ticket_count
    count = len(given.tickets or ()) + offer
    if given.ticket_count not in (None, count):
        faults.add(
            field, f"{given.name}'s tickets, with any on offer, number {count}, not {given.ticket_count}"
        )
    return count
