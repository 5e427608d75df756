"""The clerk of the board game."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from ttrai.board.copies import free_copies
from ttrai.board.legal import has_deck
from ttrai.board.longest_path import networks
from ttrai.board.map import Map, Ticket
from ttrai.board.moves import Claim, DrawCard, DrawTickets
from ttrai.board.notation import read_seen_move, read_tickets
from ttrai.board.position import BoardPosition, Player
from ttrai.board.possible import check_wish as check_wish
from ttrai.board.possible import possible_moves as possible_moves
from ttrai.board.reading.forms import PositionForm
from ttrai.board.reading.pieces import Pieces
from ttrai.board.reading.record import read_record
from ttrai.board.reading.setup import read_setup
from ttrai.board.record import BoardRecord
from ttrai.board.referee import Deal
from ttrai.board.replay import Replay
from ttrai.board.rules import MAX_RESETS, OPENING_HAND, RESET_LOCOMOTIVES, ROW_SIZE, TUNNEL_CARDS, UNKNOWN
from ttrai.board.scoring import ticket_points
from ttrai.board.stations import borrowed_routes
from ttrai.board.supply import loose_cards
from ttrai.board.writing import row_to_json, tickets_to_json
from ttrai.errors import IllegalMove, InvalidInput
from ttrai.following.interview import Interview
from ttrai.game import Json
from ttrai.schema import Faults, check_player_names, salvage


def write_deal(data: Json, seat: int, interview: Interview) -> Json:
    record = read_record(data, None)
    before, opening = record.start, record.map.opening_deal
    if not isinstance(before, Deal):
        raise InvalidInput("this record starts from a position, so it has no deal")
    hand = interview.cards("Your opening cards", OPENING_HAND, row_to_json(loose_cards(before.hands[seat])))
    offer = []
    for text, long, count in (
        (f"Your long ticket{'s' * (opening.long > 1)}", True, opening.long),
        ("The tickets that you were dealt", False, opening.deal),
    ):
        among, given = (
            tickets_to_json(one for one in tickets if one.long == long)
            for tickets in (record.map.tickets, before.tickets[seat])
        )
        offer += interview.tickets(text, count, among, given) if count else []
    known_row = row_to_json([card for card in before.face_up or () if card != UNKNOWN])
    row = interview.cards("The face-up cards", ROW_SIZE, known_row)
    written = record.to_json()
    deal = written["deal"]
    deal["hands"][seat], deal["tickets"][seat] = hand, offer
    if row != known_row:
        written["deal"] = {"hands": deal["hands"], "tickets": deal["tickets"], "face_up": row}
    return written


def write_move(record: BoardRecord, seat: int, move: Any, interview: Interview) -> Json:
    game = Replay.after(record, len(record.history))
    mover, written = game.view(seat).to_move, record.to_json()
    if mover is None:
        raise IllegalMove("the game is over")
    entry: Json = {"player": record.names[mover], "move": move}
    written["history"].append(entry)

    def played() -> Replay:
        return Replay.after(read_record(written, None), len(written["history"]))

    after = played()  # An illegal move is refused before any question is asked.
    match read_seen_move(record.map, move):
        case DrawCard(None) if mover == seat:
            [entry["card"]] = interview.cards("Which card did you draw?", 1)
        case DrawTickets() if mover == seat:
            among = [one for one in _free_tickets(game) if not one.long]
            count = after.players[seat].offer_size
            entry["offered"] = interview.tickets("Which tickets did you draw?", count, tickets_to_json(among))
        case Claim(route) if route.tunnel and game.supply.cards_left:
            count = min(TUNNEL_CARDS, game.supply.cards_left)
            entry["tunnel_cards"] = interview.cards("Which cards were turned up?", count)
    entry.update(_ask_for_row(played(), interview))
    return written


def _ask_for_row(game: Replay, interview: Interview) -> Json:
    """The keys that complete an entry's row, if the move left any of it unknown."""
    gaps = game.supply.row.count(UNKNOWN)
    if not gaps:
        return {}
    text = "Which card took its place?" if gaps == 1 else "Which cards filled the row?"
    dealt = iter(interview.cards(text, gaps))
    row = [next(dealt) if card == UNKNOWN else str(card) for card in game.supply.row]
    resets = game.supply.resets
    may_reset = game.rules.three_locomotive_reset and game.supply.cards_left
    while may_reset and row.count("locomotive") >= RESET_LOCOMOTIVES and resets < MAX_RESETS:
        resets += 1
        row = interview.cards(f"Three locomotives{' again' * (resets > 1)}: what is the new row?", ROW_SIZE)
    return {"face_up": row, "resets": resets}


def _free_tickets(game: Replay, shown: Collection[Ticket] = ()) -> list[Ticket]:
    """Those that are not known to be held, on offer or out of the game."""
    taken = set(game.tickets_out())
    taken.update(free_copies(game.map, shown, taken))
    return [ticket for ticket in game.map.tickets if ticket not in taken]


def write_ending(record: BoardRecord, interview: Interview) -> Json:
    game, written = Replay.after(record, len(record.history)), record.to_json()
    shown: list[Ticket] = []
    written["final_tickets"] = []
    for seat, name in enumerate(record.names):
        picked = []
        if count := game.unknown_tickets(seat):
            among, given = map(tickets_to_json, (_free_tickets(game, shown), game.unplaced_tickets(seat)))
            if len(among) < count:
                raise InvalidInput(f"only {len(among)} tickets are left, and {name} holds {count}")
            text = f"{name}'s {'other ' * bool(game.holdings[seat].tickets)}tickets"
            picked = interview.tickets(text, count, among, given)
            shown += read_tickets(record.map, picked, count)
        written["final_tickets"].append(tickets_to_json(game.holdings[seat].tickets) + picked)
        # Tickets are shown in no order, so any of them may have come with any choice.
        for entry in written["history"]:
            if entry["player"] == name and isinstance(entry["move"].get("keep"), int):
                entry["among"] = picked
    return written


def omissions(position: BoardPosition) -> list[str]:
    rivals = [one.name for seat, one in enumerate(position.players) if seat != position.seat]
    lacking = {
        "your hand is empty": not any(position.hand),
        "you hold no tickets": not position.tickets and not position.offered_tickets,
        f"the row has {len(position.face_up)} of its {ROW_SIZE} cards": (
            len(position.face_up) < ROW_SIZE and has_deck(position)
        ),
        f"{' and '.join(rivals)} {'has' if len(rivals) == 1 else 'have'} no routes": (
            len(position.players[position.seat].routes) > 1
            and not any(one.routes for one in position.players if one.name in rivals)
        ),
    }
    return [words for words, found in lacking.items() if found]


def position_standing(data: Any) -> Json:
    """Only the pieces are read, so a spectator's table will do."""
    faults = Faults()
    form = salvage(PositionForm, data, faults)
    map, rules = read_setup(form, None, faults)
    check_player_names([player.name for player in form.players], map.min_players, map.max_players)
    pieces = Pieces(form, map, rules, (), faults)
    faults.check()
    return _standing(map, pieces.players, pieces.tickets)


def record_standing(record: BoardRecord) -> Json:
    game = Replay.after(record, len(record.history))
    held = [(*one.tickets, *game.unplaced_tickets(seat)) for seat, one in enumerate(game.holdings)]
    return _standing(record.map, game.players, held)


def _standing(map: Map, players: Sequence[Player], held: Iterable[Sequence[Ticket]]) -> Json:
    lines = []
    for seat, (player, tickets) in enumerate(zip(players, held, strict=True)):
        network = networks(player.routes + borrowed_routes(players, seat, tickets))
        worth = [(ticket, ticket_points(network, ticket)) for ticket in tickets]
        lines.append(
            {
                "name": player.name,
                "route_points": sum(route.points for route in player.routes),
                "stations_left": map.stations - len(player.stations),
                "tickets": [
                    {"ticket": one.to_json(), "completed": points > 0, "points": points}
                    for one, points in worth
                ],
            }
        )
    return {"players": lines}
