"""CoachService. The caller keeps the notebook, and sends what each call needs of it."""

import threading
from collections.abc import AsyncGenerator, Callable

from ttrai.bot import Budget
from ttrai.game import Json
from ttrai.schema import validate
from ttrai_service.calls.call import Call, Calls, brief, opened, search
from ttrai_service.refusals import within


class CoachCalls(Calls):
    def judge_game(self, call: Call) -> AsyncGenerator[Json, None]:
        threads = self.threads(call)

        def work(stop: threading.Event, send: Callable[[Json], None]) -> None:
            from ttrai_bots.coach.games import Coach, game_id
            from ttrai_bots.judging.review import default_budget

            record, player = call.record(), call.required("player")
            coach = Coach(budget=self.budget(call, stop, Budget(playouts=default_budget("board").playouts)))
            found: Json = {"id": game_id(record, player), "judge": coach.name}
            if found not in call.get("judged", []):
                game, puzzles = coach.judge_game(
                    record,
                    player,
                    call.get("name", ""),
                    lambda done, total: send({"done": done, "total": total}),
                )
                found["game"] = game.model_dump(mode="json")
                found["puzzles"] = [puzzle.to_json() for puzzle in puzzles]
            send(found)

        return self.workers.stream(threads, work)

    @brief
    def report_progress(self, call: Call) -> Json:
        from ttrai_bots.coach.games import JudgedGame
        from ttrai_bots.coach.progress import ProgressReport

        games = [validate(JudgedGame, game, f"games[{at}]") for at, game in enumerate(call.get("games", []))]
        return ProgressReport(tuple(games)).to_json()

    @search
    def make_puzzle(self, call: Call, stop: threading.Event) -> Json:
        from ttrai_bots.coach.puzzles import bot_puzzle

        puzzle = bot_puzzle(call.seed(), call.get("players", 2), stop=stop, map=call.map())
        return {"puzzle": puzzle.to_json()}

    @search
    def answer_puzzle(self, call: Call, stop: threading.Event) -> Json:
        from ttrai_bots.coach.puzzles import Puzzle, mark_answer

        given, typed = call.required("puzzle"), call.required("move")
        with call.reading("puzzle"):
            puzzle = validate(Puzzle, given | {"position": opened(given.get("position"), "position")})
            position = puzzle.read_position()
        with within("move"):
            move = position.read_move(typed)
        with within("puzzle"):
            return mark_answer(puzzle, move).to_json()
