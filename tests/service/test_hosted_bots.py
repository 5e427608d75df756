"""A hosted bot that fails, and one whose game no longer needs it."""

import asyncio
import threading
from contextlib import aclosing, closing

import pytest

from ttrai.bot import Advice, Suggestion
from ttrai.pile.moves import Pass
from ttrai_service.deals import DealSpec
from ttrai_service.hosting import bots
from ttrai_service.hosting.database import open_database
from ttrai_service.hosting.game import HostedSetup
from ttrai_service.hosting.host import Host
from ttrai_service.hosting.live import LiveGames
from ttrai_service.hosting.store import Store
from ttrai_service.settings import ServerSettings


@pytest.fixture
def store(tmp_path):
    with closing(Store(open_database(str(tmp_path / "games.sqlite")))) as opened:
        yield opened


def with_game(store, bot, then):
    async def main():
        games = LiveGames(store, ServerSettings())
        try:
            setup = HostedSetup.new(DealSpec("pile", ("Ann", "Bob"), {}, 1), [bot, ""], True, "")
            return await then(games, await games.create(setup, None))
        finally:
            games.stop()
            games.close()

    return asyncio.run(asyncio.wait_for(main(), 120))


async def until_it_moves(games, keys):
    events = []
    async with aclosing(games.watch(keys["game_id"], keys["seat_tokens"][1], 0)) as watching:
        async for news in watching:
            events += news["events"]
            if news["view"]["movers"] == [1]:
                return events, news["view"]
    raise AssertionError("the game ended")


@pytest.mark.parametrize(
    "fault", [lambda: 1 / 0, lambda: Advice([Suggestion(Pass())])], ids=["crash", "illegal"]
)
@pytest.mark.parametrize(("failures", "playing"), [(2, "planner"), (3, "greedy"), (6, "random")])
def test_a_failing_bot_is_tried_again_and_then_a_named_one_stands_in(
    store, monkeypatch, fault, failures, playing
):
    ask, faults = bots.ask, [fault] * failures
    monkeypatch.setattr(bots, "ask", lambda *arguments: faults.pop()() if faults else ask(*arguments))
    (*changes, move), view = with_game(store, "planner", until_it_moves)
    told = [(event["failed_bot"], event["assigned_bot"]) for event in changes]
    assert told == [("planner", "greedy"), ("greedy", "random")][: failures // bots.ATTEMPTS]
    assert "played" in move
    assert (view["seats"][0]["bot"], view["seats"][0]["failed_bot"]) == (playing, "planner" if told else "")
    assert Host(store, 1, print).view(view["game_id"], "")["seats"] == view["seats"]


def test_a_bot_stops_thinking_when_its_game_is_deleted(store, monkeypatch):
    thinking, stopped = threading.Event(), threading.Event()

    def think(bot, position, budget, seed):
        thinking.set()
        if budget.stop.wait(60):
            stopped.set()

    async def delete(games, keys):
        await asyncio.to_thread(thinking.wait, 60)
        await games.run(games.host.delete, keys["game_id"], keys["owner_token"])
        return await asyncio.to_thread(stopped.wait, 30)

    monkeypatch.setattr(bots, "ask", think)
    assert with_game(store, "random", delete)
