"""GuideService. The call imports the guide on its own thread, since playing one loads Numba."""

import threading
import time
from collections.abc import AsyncGenerator, Callable
from typing import TYPE_CHECKING

from ttrai.errors import InvalidInput
from ttrai.files import parse
from ttrai.game import Json
from ttrai_service.calls.call import Call, Calls

if TYPE_CHECKING:
    from ttrai_bots.guide.results import Guide

_PLAYING_SHARE = 0.8
"""Of the time that the server allows a search. After it the guide is sent as it stands."""
_CHOICES = ("players", "rules", "games", "seed")


class GuideCalls(Calls):
    def get_guide(self, call: Call) -> AsyncGenerator[Json, None]:
        if games := call.get("games"):
            self.check_budget({"playouts": games}, "games")

        def work(stop: threading.Event, send: Callable[[Json], None]) -> None:
            from ttrai_bots.guide.pictures import draw_guide

            guide = _open(call) if "saved" in call.request else self._find(call, stop, send)
            reply: Json = {"done": guide.games, "total": guide.games, "guide": guide.to_json()}
            if call.get("draw"):
                reply["pictures"] = [{"name": name, "svg": svg} for name, svg in draw_guide(guide).items()]
            send(reply)

        return self.workers.stream(1, work)

    def _find(self, call: Call, stop: threading.Event, send: Callable[[Json], None]) -> "Guide":
        from ttrai_bots.guide.library import strategy_guide

        deadline = call.arrived + _PLAYING_SHARE * self.limits.max_search_seconds
        most, played = self.limits.max_playouts, 0

        def progress(done: int, total: int) -> None:
            nonlocal played
            played = done
            send({"done": min(done, most), "total": min(total, most)})

        def is_enough() -> bool:
            return stop.is_set() or time.perf_counter() > deadline or played >= most

        asked = {key: call.get(key) for key in _CHOICES if call.get(key) is not None}
        return strategy_guide(call.map(), **asked, stop=is_enough, progress=progress)


def _open(call: Call) -> "Guide":
    from ttrai_bots.guide.results import read_guide

    for field in ("map", *_CHOICES):
        if field in call.request:
            raise InvalidInput("a saved guide is sent back as it was made, so leave this out", field)
    with call.reading("saved"):
        return read_guide(parse(call.get("saved")))
