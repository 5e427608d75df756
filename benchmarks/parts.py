"""`expert` with a part taken out, for `ttrai tournament --bots py:benchmarks/parts.py:EndgameOnly,quick`."""

import ttrai
from ttrai.board.position import BoardPosition
from ttrai.board.rules import FINAL_ROUND_TRAINS
from ttrai_bots import create_bot
from ttrai_bots.board.weights import load_weights


class EndgameOnly(ttrai.Bot):
    """`quick`, until a claim could start the final round."""

    def suggest(self, position: BoardPosition, budget: ttrai.Budget, seed: int) -> ttrai.Advice:
        longest = max(route.length for route in position.map.routes)
        closing = (
            position.turns_left or position.players[position.seat].trains <= longest + FINAL_ROUND_TRAINS
        )
        return create_bot("expert" if closing else "quick").suggest(position, budget, seed)

    def prepare(self) -> None:
        create_bot("expert").prepare()


class NoBeliefs(ttrai.Bot):
    """`expert`, dealing the rivals' tickets and cards blindly. A tournament gives it a process of its own."""

    def suggest(self, position: BoardPosition, budget: ttrai.Budget, seed: int) -> ttrai.Advice:
        return create_bot("expert").suggest(position, budget, seed)

    def prepare(self) -> None:
        for guesser in ("tickets", "cards"):
            load_weights()["beliefs"][guesser]["last"]["weights"] = 0
        create_bot("expert").prepare()
