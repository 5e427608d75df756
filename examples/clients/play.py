"""Play a hosted game to its end from Python. Start `ttrai serve`, then:

python examples/clients/play.py [ADDRESS] [BOT]
"""

import sys
import uuid

from ttrai_service import Client


def main(address: str = "127.0.0.1:50051", bot: str = "quick") -> None:
    with Client(address) as client:
        seats = [{"name": "You"}, {"name": "Robot", "bot": bot}]
        game = client.call("CreateGame", seats=seats, request_id=str(uuid.uuid4()))
        seat = {"game_id": game["game_id"], "token": game["seat_tokens"][0]}

        moved_at = 0
        for news in client.stream("WatchGame", **seat):
            view = news["view"]
            # A view can cross with our own move, and is then out of date.
            if view["position"]["legal_moves"] and view["version"] >= moved_at:
                # A frontend would let its player pick from the legal moves. Here a hint picks.
                hint = client.call("GetHint", **seat, bot=bot)["suggestions"][0]
                print(hint["move"], hint["reason"])
                reply = client.call("SubmitMove", **seat, move=hint["move"], version=view["version"])
                moved_at = reply["event_number"]

        for player in view["score"]["players"]:
            print(f"{player['name']}: {player['total']}")
        print("Winner:", " and ".join(view["score"]["winners"]))


if __name__ == "__main__":
    main(*sys.argv[1:])
