"""A starter bot as a program. It needs no library and no rules, and plays both games.

ttrai tournament --bots "cmd:python3 examples/bots/line_bot.py,random"
"""

import json
import random
import sys
from typing import Any


def cards_spent(move: dict[str, Any]) -> int:
    return sum(move.get("pay", move.get("cards", {})).values())


for line in sys.stdin:
    message = json.loads(line)
    if "hello" in message:
        print(json.dumps({"name": "Big spender", "version": "1"}), flush=True)
    elif "legal_moves" in message:
        moves = message["legal_moves"]
        # With the seed that it is sent, the tournament can be repeated exactly.
        random.Random(message["seed"]).shuffle(moves)
        print(json.dumps({"suggestions": [{"move": max(moves, key=cards_spent)}]}), flush=True)
    # Any other line, such as a game's result, needs no answer.
