"""RulesService: the referee, for callers who keep the game themselves."""

from ttrai.errors import InvalidInput
from ttrai.game import Json
from ttrai.games import score
from ttrai_service.calls.call import Call, Calls, brief
from ttrai_service.deals import check_seat, seat_view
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
        with within("position"):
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
