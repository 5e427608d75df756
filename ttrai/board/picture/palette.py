"""The colours of the picture. Nothing is told by colour alone: each has a symbol, a number or a pattern."""

from ttrai.cards import Color

INK = "#2b2118"
FAINT_INK = "#8a7a62"
PAPER = "#fbf6e9"
LAND = "#f2e7cb"
COAST = "#c4b184"
SHALLOWS = "#d5e7e6"
SEA = "#c3dde0"
FERRY_WAKE = "#2f7fa8"
CITY = "#b5482f"
BORDER_END = "#4d6076"

PLAN = "#ffd43b"
THREAT = "#d11a2a"
SUGGESTION = "#19c37d"
PLAYED = "#b9a2f2"
HEAT = "#e8590c"

ROUTE_FILLS = {
    Color.RED: "#ea6a5e",
    Color.ORANGE: "#f6a54c",
    Color.YELLOW: "#f7e163",
    Color.GREEN: "#7cc572",
    Color.BLUE: "#6cb2ea",
    Color.PURPLE: "#d596d8",
    Color.BLACK: "#5c5c63",
    Color.WHITE: "#ffffff",
    Color.GRAY: "#cbc6bb",
}
SEAT_COLORS = ("#1259b5", "#c81e4b", "#0a7d5a", "#a85a00", "#5b34a8", "#0b6f85")

# Path data, drawn from the middle of a space. Gray routes bear none.
ROUTE_SYMBOLS = {
    Color.RED: "m-3.4 0a3.4 3.4 0 1 0 6.8 0a3.4 3.4 0 1 0-6.8 0z",
    Color.ORANGE: "m0-4.3l4.2 7.3h-8.4z",
    Color.YELLOW: "m0-5l1.3 3.3 3.5.2-2.7 2.2.9 3.4-3-1.9-3 1.9.9-3.4-2.7-2.2 3.5-.2z",
    Color.GREEN: "m-1.2-4.2h2.4v3h3v2.4h-3v3h-2.4v-3h-3v-2.4h3z",
    Color.BLUE: "m-3.2-3.2h6.4v6.4h-6.4z",
    Color.PURPLE: "m0-4.8l3.6 4.8-3.6 4.8-3.6-4.8z",
    Color.BLACK: "m0-2l2-2 2 2-2 2 2 2-2 2-2-2-2 2-2-2 2-2-2-2 2-2z",
    Color.WHITE: "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0zm1.5 0a2.5 2.5 0 1 1 5 0a2.5 2.5 0 1 1-5 0z",
    Color.GRAY: "",
}
LOCOMOTIVE_SYMBOL = "m-8-4.5h5.5v3h5v-3h2.5v3h1.5v3l2 2h-3a1.6 1.6 0 0 1-3.2 0h-4.6a2.2 2.2 0 0 1-4.4 0h-1.3z"
STATION_SYMBOL = "m0-15l13 10h-2.5v15h-21v-15h-2.5z"
