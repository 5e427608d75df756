"""ActivityService. The activities need NetworkX, which a call imports on its own thread."""

from typing import TYPE_CHECKING

from ttrai.board.map import MAX_CITIES, MAX_TRAINS, Map
from ttrai.board.notation import read_list
from ttrai.cards import PLAIN_COLORS, Color
from ttrai.errors import InvalidInput
from ttrai.game import Json
from ttrai.names import Names
from ttrai_service.calls.call import Call, Calls, brief
from ttrai_service.refusals import within

if TYPE_CHECKING:
    from ttrai.activities.course import Course
    from ttrai.board.directions import Directions

_ENDS = ("from_city", "to_city")
_TRAIN_COLORS = Names("train colour", {str(color): color for color in PLAIN_COLORS})


class ActivityCalls(Calls):
    @brief
    def race(self, call: Call) -> Json:
        from ttrai.activities.race import Race
        from ttrai.activities.race_bots import RACE_BOTS

        bot = RACE_BOTS.find(call.get("bot"), "bot") if call.get("bot") else None
        race = Race.begin(_course(call, call.map()), call.get("turns", []))
        if bot is None or race.winners:
            return race.to_json()
        choice = bot(race.leg, call.seed())
        return race.to_json() | {"suggestion": choice.track.index, "proven": choice.proven}

    @brief
    def lay_line(self, call: Call) -> Json:
        from ttrai.activities.course import read_track
        from ttrai.activities.line import LayingLine, LineStep

        def read_step(step: Json) -> LineStep:
            return LineStep(read_track(board, step.get("track", 0)), _train_color(step.get("color")))

        board = call.map()
        line = LayingLine(_course(call, board), call.get("shortest", False))
        with within("steps"):
            line.take(read_list(call.get("steps", []), read_step, MAX_CITIES))
        if "next_track" in call.request and len(line.steps) == len(call.get("steps", [])):
            with within("next_track"):
                line.try_track(read_track(board, call.get("next_track")))
        return line.to_json()

    @brief
    def say_way(self, call: Call) -> Json:
        from ttrai.activities.saying import Saying

        saying = Saying(_way(call))
        saying.take(call.get("answers", []))
        return saying.to_json()

    @brief
    def follow_pattern(self, call: Call) -> Json:
        from ttrai.activities.patterns import Pattern

        pattern = Pattern(call.get("level", 1), call.get("seed", 0), call.get("copy", False))
        with within("colors"):
            pattern.take(read_list(call.get("colors", []), _train_color, MAX_TRAINS))
        return pattern.to_json()


def _course(call: Call, board: Map) -> "Course":
    from ttrai.activities.course import pick_course, read_course

    if not any(map(call.get, _ENDS)):
        return pick_course(board, call.seed())
    return read_course(board, call.required(_ENDS[0]), call.required(_ENDS[1]), _ENDS)


def _way(call: Call) -> "Directions":
    from ttrai.board.directions import directions_along, find_route

    board = call.map()
    if not call.get("cities"):
        course = _course(call, board)
        return find_route(board, course.start, course.goal)
    with within("cities"):
        if any(map(call.get, _ENDS)):
            raise InvalidInput("give these or from_city and to_city, not both")
        names = read_list(call.get("cities"), lambda city: board.city(city).name, MAX_CITIES)
        if len(names) < 2 or len(set(names)) < len(names):
            raise InvalidInput("a line has two or more cities, and none of them twice")
        return directions_along(board, names)


def _train_color(name: str | None) -> Color:
    if name is None:
        raise InvalidInput("say which colour the trains are")
    return _TRAIN_COLORS.find(name)
