"""The clerk of the pile game."""

from collections.abc import Mapping
from typing import Any

from ttrai.cards import NO_CARDS, Cards, cards_to_json
from ttrai.errors import IllegalMove, InvalidInput
from ttrai.following.interview import Interview
from ttrai.game import Json
from ttrai.pile.events import RoundDeal
from ttrai.pile.moves import Pass, Pile, Play, legal_moves
from ttrai.pile.position import PilePosition
from ttrai.pile.read_history import check_copies
from ttrai.pile.read_record import possible_scores, read_record
from ttrai.pile.record import PileRecord
from ttrai.pile.rules import (
    ALL_CARDS,
    MAX_PLAYERS,
    MIN_PLAYERS,
    SMALLEST_SET,
    TURNED_UP,
    dealt_hand_size,
    hand_score,
    loose_cards,
    together,
)
from ttrai.pile.shapes import read_move
from ttrai.pile.table import Table
from ttrai.pile.validator import read_position
from ttrai.schema import check_player_names, read_cards


def write_deal(data: Json, seat: int, interview: Interview) -> Json:
    if data.get("deal") is None and data.get("start") is None:
        players = len(check_player_names(data.get("players", ()), MIN_PLAYERS, MAX_PLAYERS))
        blank = RoundDeal((), (NO_CARDS,) * players)
        return {"version": 1} | data | {"deal": _ask_for_deal(blank, seat, interview)}
    record = read_record(data)
    if not isinstance(record.start, RoundDeal):
        raise InvalidInput("this record starts from a position, so it has no deal")
    return record.to_json() | {"deal": _ask_for_deal(record.start, seat, interview)}


def _ask_for_deal(before: RoundDeal, seat: int, interview: Interview) -> Json:
    deal, size = before.to_json(), dealt_hand_size(len(before.hands))
    held = [str(card) for card in loose_cards(before.hands[seat])]
    deal["hands"][seat] = interview.cards("The hand that you were dealt", size, held)
    deal["turned_up"] = interview.cards("The three cards turned up", TURNED_UP, deal["turned_up"])
    return deal


def write_move(record: PileRecord, seat: int, move: Any, interview: Interview) -> Json:
    table, played, written = record.tables[-1], read_move(move), record.to_json()
    mover = table.mover
    table.check(played, mover)
    entry: Json = {"player": record.names[mover], "move": played.to_json()}
    draws, ending = table.outcome(played)
    if draws and mover == seat:
        entry["drawn"] = interview.cards(f"Which card{'s' * (draws > 1)} did you draw?", draws)
    if ending:
        last = table.after(played, NO_CARDS)
        check_copies(last.seen or NO_CARDS, *last.hands)  # Before the scores, which it would be blamed on.
        entry["round_end"] = {
            "scores": [_ask_for_score(last, one, interview) for one in range(len(last.names))]
        }
        if table.rounds_left > 1:
            entry["deal"] = _ask_for_deal(RoundDeal((), (NO_CARDS,) * len(last.names)), seat, interview)
    written["history"].append(entry)
    return written


def _ask_for_score(table: Table, seat: int, interview: Interview) -> int:
    least, most = possible_scores(table, seat)
    return least if least == most else interview.number(f"{table.names[seat]}'s score", least, most)


def write_ending(record: PileRecord, interview: Interview) -> Json:
    """Each round is scored as it ends, so nothing is left to ask."""
    return record.to_json()


def possible_moves(position: PilePosition) -> list[Json]:
    table = position.table
    if table.over or table.mover == position.seat:
        return [move.to_json() for move in position.legal_moves]
    size = table.hand_sizes[table.mover]
    plays = [move for move in legal_moves(position.unseen) if isinstance(move, Play) and move.size <= size]
    return [move.to_json() for move in (plays if size >= SMALLEST_SET else [Pass()])]


def check_wish(position: PilePosition, seat: int, wish: Json) -> None:
    """A wish is a move that may leave out its pile."""
    if wish.get("play") or "cards" not in wish:
        move = read_move(wish)
    else:
        move = _play_of(read_cards(wish["cards"] or {}))
    position.table.check(move, seat)
    if isinstance(move, Play) and seat != position.seat:
        accounted_for = tuple(
            every - unseen for every, unseen in zip(ALL_CARDS, position.unseen, strict=True)
        )
        try:
            check_copies(together(accounted_for, move.cards))
        except InvalidInput as error:
            raise IllegalMove(error.faults) from None


def _play_of(cards: Cards) -> Play:
    if 1 < max(cards) < sum(cards):
        raise IllegalMove("these cards fit no pile: a play is all one colour, or has no two alike")
    return Play(Pile.SAME if max(cards) > 1 else Pile.DIFFERENT, cards)


def omissions(position: PilePosition) -> list[str]:
    lacking = {
        "your hand is empty": not any(position.hand),
        "no cards lie on the same pile": not position.table.piles[Pile.SAME],
    }
    return [words for words, found in lacking.items() if found]


def position_standing(data: Any) -> Json:
    """A spectator's table has no hand to score."""
    players = data.get("players")
    if isinstance(players, list) and all(isinstance(one, Mapping) and "hand" not in one for one in players):
        names = check_player_names([one.get("name") for one in players], MIN_PLAYERS, MAX_PLAYERS)
        return {"players": [{"name": name} for name in names]}
    position = read_position(data, to_play=False)
    counted = position.table.seen is not None
    return _standing(position.table) | {"unseen": cards_to_json(position.unseen) if counted else None}


def record_standing(record: PileRecord) -> Json:
    return _standing(record.tables[-1])


def _standing(table: Table) -> Json:
    lines = [
        {"name": name, "hand_score": None if table.unknown(seat) else hand_score(table.hands[seat])}
        for seat, name in enumerate(table.names)
    ]
    return {"players": lines}
