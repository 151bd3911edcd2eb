"""Green felt in a walnut frame, with each side's way home marked in its own colour."""

from pitlight.games.backgammon.layout import (
    BAR_COLUMN,
    NEAR_ROW,
    OFF_COLUMN,
    POINT_ROWS,
    column_of,
)
from pitlight_hardware.art.markings import Area, Label, Line, Marking, box

GROUND = "#3a2418"
_FELT = "#12402f"
_HOME_FELT = "#0d3326"
_POINT_COLOURS = ("#a5793d", "#7c2226")
_WHITE = "#efe6d2"
_STONE = "#7d7260"
_BLACK = "#0b0b0d"
_TRIM = "#c9a25e"

_DEPTH = NEAR_ROW + 1
_LEFT = column_of(12)
_MIDDLE = _DEPTH / 2


def _triangle(point: int) -> Area:
    left = column_of(point)
    base, tip = (_DEPTH, _DEPTH - POINT_ROWS + 0.3) if point <= 12 else (0, POINT_ROWS - 0.3)
    return Area(((left, base), (left + 1, base), (left + 0.5, tip)), _POINT_COLOURS[point % 2])


def _way_home(y: float, colour: str) -> list[Marking]:
    spans = ((_LEFT + 0.5, BAR_COLUMN - 0.5), (BAR_COLUMN + 1.5, OFF_COLUMN - 0.5))
    return [Line(((start, y), (end, y)), colour, 0.09, arrow=True) for start, end in spans]


def _corner(near: bool) -> list[Marking]:
    """Draws the corner where both sides turn from one half of the board to the other."""
    shapes: list[Marking] = [Area(box(0.3, _DEPTH - 4 if near else 0, 2.4, 4), _STONE, 0.4)]
    for inset, colour in ((0.0, _WHITE), (0.7, _BLACK)):
        inward = ((2.4, 0.7 + inset), (0.9 + inset, 0.7 + inset), (0.9 + inset, 3.6))
        points = tuple((x, _DEPTH - y if near else y) for x, y in inward)
        arrives_here = near == (colour == _WHITE)
        shapes.append(Line(points[::-1] if arrives_here else points, colour, 0.09, arrow=True))
    return shapes


MARKINGS: list[Marking] = [
    Area(box(_LEFT, 0, 6, _DEPTH), _FELT),
    Area(box(BAR_COLUMN + 1, 0, 6, _DEPTH), _HOME_FELT),
    *(_triangle(point) for point in range(1, 25)),
    Area(box(_LEFT, _MIDDLE - 0.5, 6, 1), _STONE),
    Area(box(BAR_COLUMN + 1, _MIDDLE - 0.5, 6, 1), _STONE),
    *_way_home(_MIDDLE + 0.23, _WHITE),
    *_way_home(_MIDDLE - 0.23, _BLACK),
    Area(box(OFF_COLUMN + 0.04, _MIDDLE + 0.5, 1.96, POINT_ROWS), _STONE, 0.25),
    Area(box(OFF_COLUMN + 0.04, 0, 1.96, POINT_ROWS), _BLACK, 0.25),
    Label("OFF", (OFF_COLUMN + 1, _MIDDLE), _TRIM),
    Label("WHITE", (19, 13), _WHITE, 0.7, -90),
    Label("BLACK", (19, 4), _TRIM, 0.7, -90),
    *_corner(near=False),
    *_corner(near=True),
    Label("BACKGAMMON", (-1, _MIDDLE), _TRIM, 0.8, -90),
]
