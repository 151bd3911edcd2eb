"""The shapes that a game's art draws on its overlay.

Lengths are in cells: cell (x, y) spans x to x + 1, and the rim runs from -2 to 20. Colours are
"#rrggbb". Dimples, light windows, trays and the status row are drawn for every game alike.
"""

from typing import NamedTuple

Point = tuple[float, float]


class Area(NamedTuple):
    points: tuple[Point, ...]
    colour: str
    corner_radius: float = 0.0


class Line(NamedTuple):
    points: tuple[Point, ...]
    colour: str
    width: float = 0.06
    arrow: bool = False


class Label(NamedTuple):
    text: str
    centre: Point
    colour: str
    height: float = 0.5
    turn_degrees: float = 0.0


Marking = Area | Line | Label


def box(left: float, top: float, width: float, height: float) -> tuple[Point, ...]:
    right, bottom = left + width, top + height
    return ((left, top), (right, top), (right, bottom), (left, bottom))
