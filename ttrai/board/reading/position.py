"""Reading a position. It is checked for names, ownership and conservation, not for how play got there."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any, NamedTuple

from ttrai.board.copies import free_copies
from ttrai.board.map import Map
from ttrai.board.maps.notes import collect_notes
from ttrai.board.notation import read_row
from ttrai.board.position import BoardPosition, Event
from ttrai.board.reading import counts, turn
from ttrai.board.reading.allowed import read_allowed
from ttrai.board.reading.forms import PositionForm
from ttrai.board.reading.history import as_seen_from, read_history
from ttrai.board.reading.pieces import Pieces
from ttrai.board.reading.setup import read_setup
from ttrai.board.referee import public, sample_game
from ttrai.board.rules import ROW_SIZE, UNCLAIMED, Rules
from ttrai.board.scoring import BoardScore, score_players
from ttrai.bot import Budget
from ttrai.cards import NO_CARDS
from ttrai.schema import Faults, check_player_names, salvage


class _Named(NamedTuple):
    """A position whose names have all been looked up."""

    form: PositionForm
    map: Map
    rules: Rules
    history: list[Event]
    pieces: Pieces


def read_position(data: Any, folder: Path | None, to_play: bool) -> BoardPosition:
    faults, notes = Faults(), list[str]()
    # Whoever sends a position that is in no file sees no log, so its map's notes go among its warnings.
    with nullcontext() if folder else collect_notes(notes):
        named = _read_names(data, folder, faults)
    seats = turn.read_seats(named.form, to_play, faults)
    view = _assemble(named, *seats, faults, notes) if seats else None
    if view is None:
        faults.attempt("face_up", read_row, named.form.face_up or [], ROW_SIZE)
    elif to_play:
        _require(named.form.players[view.seat].hand, f"players[{view.seat}].hand", "a move", faults)
        _require(named.form.face_up, "face_up", "a move", faults)
    faults.check()
    assert view is not None
    if to_play:
        turn.check_to_play(view)
    if named.form.legal_moves or (to_play and named.form.legal_moves is not None):
        view.allowed = read_allowed(view, named.form.legal_moves, faults)
    view.warnings = (
        *notes,
        *_short_row(view, named.form),
        *_unused(named, view.seat, bool(view.turns_left)),
    )
    return view


def read_score(data: Any, folder: Path | None) -> BoardScore:
    faults = Faults()
    named = _read_names(data, folder, faults)
    form = named.form
    for seat, player in enumerate(form.players):
        _require(player.tickets, f"players[{seat}].tickets", "the score", faults)
    # A score needs no mover, but whatever else is given must still make sense.
    names_a_seat = form.seat is not None or form.to_move is not None
    seats = turn.read_seats(form, False, faults if names_a_seat else Faults())
    _assemble(named, *(seats or (0, 0)), faults, [])
    faults.check()
    return score_players(named.map, named.pieces.players, named.pieces.tickets)


def _require(value: object, field: str, purpose: str, faults: Faults) -> None:
    if value is None and not faults.mentions(field):
        faults.add(field, f"this key is required for {purpose}")


def _read_names(data: Any, folder: Path | None, faults: Faults) -> _Named:
    form = salvage(PositionForm, data, faults)
    map, rules = read_setup(form, folder, faults)
    names = [player.name for player in form.players]
    faults.attempt("", check_player_names, names, map.min_players, map.max_players)
    if not 0 < len(names) <= 2 * map.max_players:
        faults.check()
    faults.attempt("", Budget.from_json, form.budget)
    history = read_history(map, names, form.history or (), faults)
    return _Named(form, map, rules, history, Pieces(form, map, rules, history, faults))


def _assemble(named: _Named, seat: int, mover: int, faults: Faults, notes: list[str]) -> BoardPosition:
    view = _outline(named, seat, mover, faults)
    form = named.form
    view.min_keep = turn.read_min_keep(view, form, faults, notes)
    if form.tunnel is not None:
        view.tunnel = faults.attempt("tunnel", turn.read_tunnel, view.map, form.tunnel, view)
    counts.check_colors(view, form, faults)
    for ticket in view.returned_tickets:
        if ticket.long or ticket in (*view.tickets, *view.offered_tickets, *view.discarded_tickets):
            faults.add("returned_tickets", f"the ticket {ticket} cannot be under the deck")
    # Totals would be wrong for want of whatever is at fault, and would only add noise.
    if not faults.mentions_any("hand", "face_up", "discards", "tunnel", "cards", "deck_size"):
        counts.count_cards(view, form, faults, notes)
    if not faults.mentions_any("ticket", "offer"):
        counts.count_tickets(view, form, faults, notes)
    if not faults.mentions_any("ticket", "offer"):
        turn.check_turn(view, faults)
    return view


def _outline(named: _Named, seat: int, mover: int, faults: Faults) -> BoardPosition:
    """The position as it is stated, before any count is worked out."""
    form, map, rules, history, pieces = named
    hand = form.players[seat].hand
    opening = form.opening
    if opening is None:
        untouched = not pieces.tickets[seat] and set(pieces.owners) <= {UNCLAIMED}
        opening = bool(pieces.offered) and untouched and not form.turns_left
    turns_left = turn.read_turns_left(form, pieces.players, mover, faults)
    over = turns_left == 0 or form.passes >= len(form.players)
    own_tickets = (*pieces.tickets[seat], *pieces.offered, *pieces.discarded)
    return BoardPosition(
        map=map,
        rules=rules,
        players=tuple(
            player._replace(known_cards=NO_CARDS if place == seat and hand is None else given.known_cards)
            for place, (player, given) in enumerate(zip(pieces.players, form.players, strict=True))
        ),
        seat=seat,
        to_move=None if over else seat if opening and pieces.offered else mover,
        opening=opening,
        owners=bytes(pieces.owners),
        hand=hand or NO_CARDS,
        tickets=pieces.tickets[seat],
        offered_tickets=pieces.offered,
        min_keep=0,
        returned_tickets=free_copies(map, pieces.returned, own_tickets),
        discarded_tickets=pieces.discarded,
        face_up=faults.attempt("face_up", read_row, form.face_up or [], ROW_SIZE) or (),
        discards=form.discards or NO_CARDS,
        unseen_discards=0,
        deck_size=0,
        ticket_deck_size=0,
        cards_drawn=form.cards_drawn,
        tunnel=None,
        turns_left=turns_left,
        passes=form.passes,
        history=None if form.history is None else tuple(as_seen_from(seat, event) for event in history),
        _sample=sample_game,
    )


def _short_row(view: BoardPosition, form: PositionForm) -> list[str]:
    """The row has gaps only while there is nothing to fill them from."""
    to_deal = view.deck_size + view.unseen_discards + sum(view.discards)
    if form.face_up is None or len(view.face_up) == ROW_SIZE or not to_deal:
        return []
    return [
        f"the row shows {len(view.face_up)} of its {ROW_SIZE} cards, though the deck is not empty; "
        "one may have been left out"
    ]


def _unused(named: _Named, seat: int, final_round: bool) -> list[str]:
    """Warnings about what the seat should not know, and about tickets that it should."""
    notes = []
    for place, player in enumerate(named.form.players):
        if place == seat:
            if player.tickets is None and not named.pieces.offered:
                notes.append(f"{player.name}'s tickets are not given; assuming none")
            if player.hand is None and final_round:
                notes.append(f"{player.name}'s hand is not given; assuming no cards for the last turn")
        elif hidden := [key for key in ("hand", "tickets") if getattr(player, key) is not None]:
            notes.append(f"advice uses only the count of {player.name}'s {' and '.join(hidden)}")
    if any(event.seat != seat and public(event) is not event for event in named.history):
        notes.append("advice does not use the rivals' blind draws and tickets that the history shows")
    return notes
