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
EUROPE = "europe"


def board_played_on(lines: Sequence[LogLine], named: Map | None) -> Map:
    """The named map, or else the USA's or Europe's.

    A misspelt city is reported where it stands. When most are strange, the map is another one.
    """
    cities = list(dict.fromkeys(city for line in lines for city in line.cities))

    def strangers(map: Map) -> list[str]:
        return [city for city in cities if map.city_names.get(city) is None]

    board = named or min(builtin_map(USA_MAPS[0]), builtin_map(EUROPE), key=lambda map: len(strangers(map)))
    if 2 * len(unknown := strangers(board)) > len(cities):
        found = (
            f"this game was played on another map, with cities such as {', '.join(map(quote, unknown[:3]))}"
        )
        reason = f"which {named.name} lacks" if named else "and only USA and Europe games can be imported"
        raise InvalidInput(f"{found}, {reason}")
    return board


def fitting_map(log: Log, board: Map) -> Map:
    """The board's first ticket set that has the log's tickets, bonuses and opening choices."""
    opening_keeps = {one.player: one.count for one in reversed(log.actions) if one.kind is Says.KEEP}
    named = [(text, points) for _, text, points in log.shown]
    named += [(text, None) for action in log.actions for text in action.completed]
    if board.name == EUROPE:
        _refuse_expansion(board, [text for text, _ in named])
        return board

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

    return next(filter(fits, (builtin_map(name) for name in USA_MAPS)), board)


def _refuse_expansion(europe: Map, tickets: Sequence[str]) -> None:
    for text in tickets:
        if all(europe.city_names.get(city) for city in text.split(" - ")):
            try:
                read_ticket(europe, text)
            except InvalidInput:
                problem = (
                    f"the ticket {text} is not one of Europe's own, so this may be a game of Europa 1912"
                )
                raise InvalidInput(f"{problem}, which is not built in; name a map file that has it") from None
