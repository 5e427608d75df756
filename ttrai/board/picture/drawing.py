"""The board as SVG, from the sea up: land, marks, routes, cities and the legend.

A picture has no ids, styles or scripts, so any number of them can stand in one page.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ttrai.board.map import Map, Route
from ttrai.board.picture import palette, pieces, sizes
from ttrai.board.picture.geometry import Layout, Point, layout
from ttrai.board.picture.labels import Label
from ttrai.board.picture.legend import CLOSED_OPACITY, draw_legend
from ttrai.board.picture.marks import Marks, Owner
from ttrai.board.picture.palette import INK, PAPER
from ttrai.board.picture.svg import badge, element, line, text, tooltip
from ttrai.board.position import BoardPosition
from ttrai.board.rules import STANDARD, Rules

NO_MARKS = Marks()

_FONTS = "'Segoe UI', 'Helvetica Neue', Arial, 'Liberation Sans', sans-serif"
_LAND_WIDTH = 92
_LEADER_FROM = 30
"""A label further than this from its city is tied to it by a line."""


def draw_map(board: Map, marks: Marks = NO_MARKS, *, legend: bool = True) -> str:
    """The bare board."""
    return draw_table(board, (), marks, legend=legend)


def draw_position(position: BoardPosition, marks: Marks = NO_MARKS, *, legend: bool = True) -> str:
    """The board as one seat sees it, with that seat's tickets unless the marks name others."""
    if marks.tickets is None:
        marks = replace(marks, tickets=(*position.tickets, *position.offered_tickets))
    return draw_table(position.map, position.players, marks, rules=position.rules, legend=legend)


def draw_table(
    board: Map,
    players: Sequence[Owner],
    marks: Marks = NO_MARKS,
    *,
    rules: Rules = STANDARD,
    legend: bool = True,
) -> str:
    """The board as a spectator sees it, with every player's routes and stations."""
    places = layout(board)
    owners = {route.index: seat for seat, player in enumerate(players) for route in player.routes}
    closed = (
        set() if board.doubles_open(rules, len(players)) else {board.routes[index].twin for index in owners}
    )
    closed -= {None, *owners}
    key, key_height = (
        draw_legend(board, players, marks, bool(closed), places.height, places.width) if legend else ("", 0)
    )
    routes = (
        _route(route, places, owners.get(route.index), players, route.index in closed, marks)
        for route in board.routes
    )
    layers = [
        element("g", _scenery(board, places), class_="scenery", stroke_linecap="round"),
        element("g", _under_routes(places, marks), class_="marks"),
        element("g", routes, class_="routes"),
        element("g", _cities(board, places, players, marks), class_="cities"),
        element("g", _signs(places, marks), class_="signs", pointer_events="none"),
        key,
    ]
    return element(
        "svg",
        layers,
        xmlns="http://www.w3.org/2000/svg",
        class_="board",
        viewBox=f"0 0 {places.width:.0f} {places.height + key_height:.0f}",
        role="img",
        aria_label=marks.title or f"The board of the map {board.name}",
        font_family=_FONTS,
        font_weight=700,
        text_anchor="middle",
        fill=INK,
        stroke_linejoin="round",
    )


def _scenery(board: Map, places: Layout) -> Iterator[str]:
    links = {places.tracks[route.index].link.path: None for route in board.routes}
    dry = {places.tracks[route.index].link.path for route in board.routes if not route.ferry_locomotives}
    overland = [path for path in links if path in dry]
    towns = [f"M{x} {y}h0" for x, y in places.cities.values()]
    rings = [
        "M" + " ".join("{} {}".format(*places.cities[city]) for city in ring) + "z" for ring in places.land
    ]
    shores = "".join(overland + towns)
    yield element("rect", width=places.width, height=places.height, fill=palette.SEA)
    yield line(shores, palette.SHALLOWS, _LAND_WIDTH + 28)
    yield line(shores, palette.COAST, _LAND_WIDTH + 4)
    yield line(shores, palette.LAND, _LAND_WIDTH)
    if rings:
        yield element(
            "path", d="".join(rings), fill=palette.LAND, stroke=palette.LAND, stroke_width=_LAND_WIDTH / 2
        )
    yield line("".join(links), palette.FAINT_INK, 2, class_="rails")


def _under_routes(places: Layout, marks: Marks) -> Iterator[str]:
    hottest = max(marks.heat.values(), default=0)
    for route, heat in marks.heat.items():
        if heat > 0:
            yield pieces.glow(places.tracks[route.index].curve.path, heat / hottest)
    for highlight in marks.highlights():
        paths = [places.tracks[route.index].curve.path for route in highlight.routes]
        paths += ["M{} {}h0".format(*places.cities[city]) for city in highlight.cities]
        if paths:
            yield pieces.halo("".join(paths), highlight)


def _route(
    route: Route, places: Layout, owner: int | None, players: Sequence[Owner], closed: bool, marks: Marks
) -> str:
    track = places.tracks[route.index]
    facts = [f"{route}: {route.length} {route.color}", route.kind]
    facts += [f"any {route.stand_in} cards stand in for one"] * (route.stand_in > 0)
    if owner is None:
        body = pieces.open_track(track, route.color, route.tunnel, route.ferry_locomotives)
    else:
        body = pieces.train(track, owner)
        facts.append(f"claimed by {players[owner].name}")
    facts += ["closed"] * closed + [marks.notes.get(route, "")]
    return element(
        "g",
        [
            tooltip(", ".join(filter(None, facts))),
            line(track.curve.path, "none", pieces.HALO_WIDTH, class_="halo", stroke_linecap="round"),
            *body,
            line(track.curve.path, "transparent", sizes.TRACK_SPACING, class_="track"),
        ],
        class_="route closed" if closed else "route",
        opacity=CLOSED_OPACITY if closed else None,
        data_route=route.index,
        data_a=route.a,
        data_b=route.b,
        data_color=str(route.color),
        data_length=route.length,
        data_owner=owner,
    )


def _cities(board: Map, places: Layout, players: Sequence[Owner], marks: Marks) -> Iterator[str]:
    stations: dict[str, int | None] = {city: None for one in marks.highlights() for city in one.cities}
    stations |= {city: seat for seat, player in enumerate(players) for city in player.stations}
    lettered = marks.lettered_tickets()
    for city in board.cities:
        (x, y), label = places.cities[city.name], places.labels[city.name]
        parts = [
            tooltip(f"{city.name}, {city.region}" if city.region and not city.border else city.name),
            *_label(label, (x, y)),
            pieces.border_end((x, y)) if city.border else pieces.city((x, y)),
        ]
        if city.name in stations:
            parts.append(pieces.station((x, y), stations[city.name]))
        if letters := "".join(
            letter for ticket, letter in lettered.items() if city.name in (*ticket.starts, ticket.b)
        ):
            at, radius = (_beside((x, y), label), 10) if city.name in stations else ((x, y), 14)
            parts.append(element("g", [badge(letters, *at, PAPER, radius=radius)], class_="ticket"))
        parts.append(
            element("circle", class_="hit", cx=x, cy=y, r=sizes.CITY_CLEARANCE + 1, fill="transparent")
        )
        yield element("g", parts, class_="city", data_city=city.name)


def _label(label: Label, city: Point) -> Iterator[str]:
    nearest = (
        min(max(city[0], label.x - label.width / 2), label.x + label.width / 2),
        min(max(city[1], label.y - label.height / 2), label.y + label.height / 2),
    )
    if math.dist(city, nearest) > _LEADER_FROM:
        yield line(
            "M{} {}L{:.1f} {:.1f}".format(*city, *nearest), INK, 1.5, class_="leader", stroke_dasharray="2 3"
        )
    for row, words in enumerate(label.lines):
        y = label.y + (row - (len(label.lines) - 1) / 2) * sizes.LINE_HEIGHT
        yield text(
            words,
            label.x,
            y,
            sizes.FONT_SIZE,
            class_="label",
            stroke=palette.LAND,
            stroke_width=3,
            paint_order="stroke",
        )


def _beside(city: Point, label: Label, turn: float = 0) -> Point:
    """A spot next to a city, on the side away from its name."""
    angle = math.atan2(city[1] - label.y, city[0] - label.x) + turn
    return city[0] + 19 * math.cos(angle), city[1] + 19 * math.sin(angle)


def _signs(places: Layout, marks: Marks) -> Iterator[str]:
    """The signs of one route stand side by side at its middle."""
    signed = [highlight for highlight in marks.highlights() if highlight.sign]
    for route in dict.fromkeys(route for highlight in signed for route in highlight.routes):
        track = places.tracks[route.index]
        (x, y), angle = track.curve.middle, math.radians(track.spaces[route.length // 2].angle)
        here = [highlight for highlight in signed if route in highlight.routes]
        for place, highlight in enumerate(here):
            along = 23 * (place - (len(here) - 1) / 2)
            yield pieces.sign(highlight, (x + along * math.cos(angle), y + along * math.sin(angle)))
    for place, highlight in enumerate(one for one in signed if one.cities):
        for city in highlight.cities:
            yield pieces.sign(
                highlight, _beside(places.cities[city], places.labels[city], turn=1.1 - 2.2 * place)
            )
