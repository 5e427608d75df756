"""Which map a log was played on."""

from collections.abc import Sequence

from ttrai.board.importing.lines import LogLine, Says
from ttrai.board.importing.log import Log
from ttrai.board.map import Map
from ttrai.board.maps import builtin_map
from ttrai.board.notation import read_ticket
from ttrai.errors import InvalidInput
from ttrai.names import quote

USA_MAPS = ("usa", "usa-1910", "usa-mega", "usa-big-cities", "usa-2025")
_ONLY_USA = "and only USA games can be imported"
_CITY_WORDS = {
    Says.CLAIM: slice(2, 4),
    Says.REVEAL: slice(1, 3),
    Says.TUNNEL_OR_STATION: slice(None),
}


def refuse_other_maps(lines: Sequence[LogLine], expected: Map) -> None:
    """A misspelt city is reported where it stands. When most are strange, the map is another one."""
    cities = list(
        dict.fromkeys(city for line in lines for city in line.words[_CITY_WORDS.get(line.says, slice(0))])
    )

    def strangers(map: Map) -> list[str]:
        return [city for city in cities if map.city_names.get(city) is None]

    if 2 * len(strangers(builtin_map("europe"))) < len(cities):
        raise InvalidInput(f"this is a game of Ticket to Ride: Europe, {_ONLY_USA}")
    if 2 * len(unknown := strangers(expected)) > len(cities):
        named = ", ".join(map(quote, unknown[:3]))
        raise InvalidInput(f"this game was played on another map, with cities such as {named}, {_ONLY_USA}")
    if any(line.says is Says.TUNNEL_OR_STATION for line in lines):
        raise InvalidInput(f"this is a game with tunnels or stations, {_ONLY_USA}")


def fitting_map(log: Log) -> Map:
    """The first USA ticket set that has the log's tickets, bonuses and opening choices."""
    opening_keeps = {one.player: one.count for one in reversed(log.actions) if one.kind is Says.KEEP}
    named = [(text, points) for _, text, points in log.shown]
    named += [(text, None) for action in log.actions for text in action.completed]

    def fits(map: Map) -> bool:
        bonuses = {"longest": map.longest_path_bonus, "globetrotter": map.globetrotter_bonus}
        if log.ended and log.shown and {name for name, points in bonuses.items() if points} != log.bonuses:
            return False
        try:
            priced = all(points in (None, read_ticket(map, text).points) for text, points in named)
        except InvalidInput:
            return False
        return priced and all(
            map.opening_deal.keep <= n <= map.opening_deal.deal for n in opening_keeps.values()
        )

    return next(filter(fits, (builtin_map(name) for name in USA_MAPS)), builtin_map(USA_MAPS[0]))
