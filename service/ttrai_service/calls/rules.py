"""RulesService: the referee, for callers who keep the game themselves."""

from contextlib import suppress

from ttrai.board import map as board_map
from ttrai.errors import IllegalMove, InvalidInput
from ttrai.following.clerks import CLERKS
from ttrai.following.interview import Interview, Unanswered
from ttrai.game import Json, Position, Record
from ttrai.games import game_of, read_record, score
from ttrai.pile import rules as pile_rules
from ttrai_service.calls.call import Call, Calls, brief
from ttrai_service.deals import check_seat, seat_view
from ttrai_service.file_kinds import identify
from ttrai_service.refusals import within
from ttrai_service.settings import Limits
from ttrai_service.states import State, States
from ttrai_service.workers import Workers


class RulesCalls(Calls):
    def __init__(self, limits: Limits, workers: Workers) -> None:
        super().__init__(limits, workers)
        self._states = States()

    @brief
    def list_legal_moves(self, call: Call) -> Json:
        position = call.position()
        return {
            "moves": [move.to_json() for move in position.legal_moves],
            "warnings": list(position.warnings),
            "position": position.to_json(),
        }

    @brief
    def score(self, call: Call) -> Json:
        data = call.position_json
        with call.reading("position"):
            return score(data).to_json()

    @brief
    def deal_game(self, call: Call) -> Json:
        deal = call.deal(call.get("players", []), "players")
        return self._told(State(deal, (), deal.start()))

    @brief
    def apply_move(self, call: Call) -> Json:
        state = self._states.read(call.required("state")).after(call.required("move"), call.get("seat"))
        game = state.game
        return self._told(state) | {
            "over": game.over,
            "score": game.score().to_json() if game.over else None,
            "record": game.record().to_json() if game.over else None,
        }

    def _told(self, state: State) -> Json:
        return {
            "state": self._states.write(state),
            "movers": list(state.game.movers),
            "table": state.game.table(),
        }

    @brief
    def get_view(self, call: Call) -> Json:
        game = self._states.read(call.required("state")).game
        return {"position": seat_view(game.position(check_seat(call.required("seat"), game.names)))}

    @brief
    def replay_record(self, call: Call) -> Json:
        record = call.record()
        written = record.to_json()
        count = len(written["history"])
        if (moves := call.get("moves", count)) > count:
            raise InvalidInput(f"the record has {count} moves, not {moves}", "moves")
        position = None
        if (seat := call.get("seat")) is not None:
            check_seat(seat, record.names)
            with within("record"):
                position = record.position(seat, moves)
        for seat in dict.fromkeys(call.get("try_seats", ())):
            check_seat(seat, record.names)
            with suppress(InvalidInput):
                position = position or record.position(seat, moves)
        return {
            "record": written,
            "move_count": count,
            "table": record.table(moves),
            "position": position and seat_view(position),
            "warnings": list(position.warnings) if position else [],
        }

    @brief
    def import_log(self, call: Call) -> Json:
        from ttrai.board.importing import import_log

        board = call.map() if call.get("map") else None
        imported = import_log(call.required("log"), call.get("offers"), map=board)
        return {"record": imported.record.to_json(), "warnings": list(imported.warnings)}

    @brief
    def list_games(self, call: Call) -> Json:
        limits = {
            "board": (board_map.MIN_PLAYERS, board_map.MAX_PLAYERS),
            "pile": (pile_rules.MIN_PLAYERS, pile_rules.MAX_PLAYERS),
        }
        games = [
            {"name": name, "min_players": few, "max_players": many} for name, (few, many) in limits.items()
        ]
        return {"games": games}

    @brief
    def check_position(self, call: Call) -> Json:
        position = call.position(to_play=False)
        return {
            "position": position.to_json(),
            "warnings": list(position.warnings),
            "omissions": CLERKS[position.game].omissions(position),
        }

    @brief
    def follow_game(self, call: Call) -> Json:
        seat, interview = call.required("seat"), Interview(call.get("answers", ()))
        try:
            record = _with_step(call, seat, interview)
        except Unanswered as unanswered:
            return {"question": unanswered.question}
        interview.finish()
        with within("record"):
            position = record.position(seat)
        return {
            "record": record.to_json(),
            "position": position.to_json(),
            "possible_moves": CLERKS[record.game].possible_moves(position),
            "score": _final_score(record),
            "warnings": _doubts(record, position),
        }

    @brief
    def explain_move(self, call: Call) -> Json:
        position, move = call.position(to_play=False), call.required("move")
        seat = check_seat(call.get("seat", position.seat), position.names)
        try:
            with within("move"):
                CLERKS[position.game].check_wish(position, seat, move)
        except IllegalMove as error:
            return {"possible": False, "reason": "; ".join(fault.message for fault in error.faults)}
        return {"possible": True, "reason": ""}

    @brief
    def get_standing(self, call: Call) -> Json:
        if call.get("record") is not None:
            record = call.record()
            return CLERKS[record.game].record_standing(record)
        data = call.position_json
        with call.reading("position"):
            return CLERKS[game_of(data).name].position_standing(data)

    @brief
    def identify_file(self, call: Call) -> Json:
        return identify(call.get("text", ""))


def _with_step(call: Call, seat: int, interview: Interview) -> Record:
    if call.get("deal"):
        data = call.required("record")
        with within("record"):
            clerk, names = CLERKS[game_of(data).name], data.get("players")
        check_seat(seat, names if isinstance(names, list) and names else call.record().names)
        with call.reading("record"):
            return read_record(clerk.write_deal(data, seat, interview))
    record = call.record()
    clerk = CLERKS[record.game]
    check_seat(seat, record.names)
    if call.get("ending"):
        return read_record(clerk.write_ending(record, interview))
    if call.get("move") is not None:
        return read_record(clerk.write_move(record, seat, call.get("move"), interview))
    return record


def _final_score(record: Record) -> Json | None:
    if record.table()["to_move"] is None:
        with suppress(InvalidInput):  # The rivals' tickets have yet to be shown.
            return record.score().to_json()
    return None


def _doubts(record: Record, position: Position) -> list[str]:
    """What was left out of the start is worth saying for as long as it still seems to be."""
    omissions = CLERKS[record.game].omissions
    with suppress(InvalidInput):
        at_start = omissions(record.position(position.seat, 0))
        return [*position.warnings, *(words for words in omissions(position) if words in at_start)]
    return list(position.warnings)
