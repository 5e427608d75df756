"""The calibration plot of the manual."""

import numpy as np

SIZE, EDGE = 300, 50


def plot(points: list[tuple[float, float]]) -> str:
    def at(x: float, y: float) -> tuple[float, float]:
        return round(EDGE + SIZE * x, 1), round(EDGE / 2 + SIZE * (1 - y), 1)

    def line(start: tuple[float, float], end: tuple[float, float], color: str) -> str:
        return '<path d="M{} {}L{} {}" stroke="{}"/>'.format(*at(*start), *at(*end), color)

    def text(x: float, y: float, words: str, turn: int = 0) -> str:
        return '<text transform="translate({} {}) rotate({})">{}</text>'.format(*at(x, y), turn, words)

    parts = ['<rect width="100%" height="100%" fill="white"/>', line((0, 0), (1, 1), "#666")]
    for tick in np.linspace(0, 1, 6).tolist():
        parts += [line((tick, 0), (tick, 1), "#ddd"), line((0, tick), (1, tick), "#ddd")]
        parts += [text(tick, -0.06, f"{tick:.0%}"), text(-0.06, tick - 0.012, f"{tick:.0%}")]
    parts += [text(0.5, -0.13, "estimated chance of winning"), text(-0.13, 0.5, "games won", -90)]
    parts += ['<circle cx="{}" cy="{}" r="4" fill="#0b5cad"/>'.format(*at(*point)) for point in points]
    side = SIZE + 1.5 * EDGE
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}" text-anchor="middle"'
    return "\n".join([f'{opening} font-family="sans-serif" font-size="11">', *parts, "</svg>\n"])
