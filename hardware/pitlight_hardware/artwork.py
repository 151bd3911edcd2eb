"""A game's overlay as flat shapes in millimetres, for the page, the pictures and the print.

Shapes come in painting order. Each has a `role`: ground, marking, status, dice, tray, dimple
or window. x and y are those of dimensions.py, so the rim has negative coordinates.
"""

import math
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from pitlight import games, grid
from pitlight.games.layout import Layout
from pitlight_hardware import art
from pitlight_hardware import dimensions as size
from pitlight_hardware.art import markings

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, width, height

EDGE_MM = -size.RIM_CELLS * size.PITCH_MM
SIDE_MM = (grid.SIDE + 2 * size.RIM_CELLS) * size.PITCH_MM
CORNER_RADIUS_MM = 8.0
DIMPLE_DIAMETER_MM = size.PIECE_DIAMETER_MM + 2 * size.DIMPLE_TOLERANCE_MM
CAPITAL_HEIGHT_EM = 0.72

_INK = "#e9e2d0"
_DARK = "#0d0f13"
_UNLIT = "#24262c"
_ARC_SEGMENTS = 8


class Polygon(NamedTuple):
    role: str
    colour: str
    points: tuple[Point, ...]
    opacity: float = 1.0


class Disc(NamedTuple):
    role: str
    colour: str
    centre: Point
    diameter_mm: float
    cell: int
    opacity: float = 1.0


class Stroke(NamedTuple):
    """Round at its ends and joints."""

    role: str
    colour: str
    points: tuple[Point, ...]
    width_mm: float
    opacity: float = 1.0


class Text(NamedTuple):
    """`height_mm` is the font's size; it turns clockwise about its centre."""

    role: str
    colour: str
    text: str
    centre: Point
    height_mm: float
    turn_degrees: float = 0.0
    opacity: float = 1.0


Shape = Polygon | Disc | Stroke | Text


def cell_centre_mm(cell: int) -> Point:
    row, column = divmod(cell, grid.SIDE)
    return (column + 0.5) * size.PITCH_MM, (row + 0.5) * size.PITCH_MM


def window_centre_mm(cell: int) -> Point:
    x, y = cell_centre_mm(cell)
    return x + size.LED_OFFSET_MM[0], y + size.LED_OFFSET_MM[1]


def tray_mm(tray: Box) -> Box:
    left, top, width, height = (length * size.PITCH_MM for length in tray)
    return left, top, width, height


def rounded(points: tuple[Point, ...], radius_mm: float) -> tuple[Point, ...]:
    """The polygon with an arc at each corner, smaller where a side is too short for it."""
    outline: list[Point] = []
    corners = [complex(*point) for point in points]
    for index, corner in enumerate(corners):
        back, ahead = corners[index - 1] - corner, corners[(index + 1) % len(corners)] - corner
        turn = ahead / back if back else 0j
        angle = math.atan2(turn.imag, turn.real)
        if radius_mm <= 0 or abs(math.sin(angle)) < 1e-6:
            outline.append(points[index])
            continue
        slope = math.tan(abs(angle) / 2)
        reach = min(radius_mm / slope, abs(back) / 2, abs(ahead) / 2)
        start = corner + back / abs(back) * reach
        centre = start + back / abs(back) * math.copysign(reach * slope, angle) * 1j
        sweep = -math.copysign(math.pi - abs(angle), angle)
        for step in range(_ARC_SEGMENTS + 1):
            swept = sweep * step / _ARC_SEGMENTS
            point = centre + (start - centre) * complex(math.cos(swept), math.sin(swept))
            outline.append((point.real, point.imag))
    return tuple(outline)


def rounded_box(box: Box, radius_mm: float) -> tuple[Point, ...]:
    return rounded(markings.box(*box), radius_mm)


def dice_cells(layout: Layout) -> list[tuple[int, ...]]:
    corners = (divmod(corner, grid.SIDE) for corner in layout.dice_corners)
    return [grid.block(column, row, 3, 3) for row, column in corners]


def window_cells(name: str | None) -> list[int]:
    """The cells whose light gets through the overlay. With no overlay, that is all of them."""
    if name is None:
        return list(range(grid.CELLS))
    layout: Layout = games.module(name, "layout").LAYOUT
    groups = (*dice_cells(layout), *layout.score_bars, grid.TURN_CELLS, grid.GO_CELLS)
    return sorted({*layout.cells, *(cell for group in groups for cell in group)})


def _in_mm(points: tuple[Point, ...]) -> tuple[Point, ...]:
    return tuple((x * size.PITCH_MM, y * size.PITCH_MM) for x, y in points)


def _line(line: markings.Line) -> Iterator[Shape]:
    points, width_mm = _in_mm(line.points), line.width * size.PITCH_MM
    if line.arrow:
        tip = complex(*points[-1])
        shaft = tip - complex(*points[-2])
        head = shaft / abs(shaft) * min(max(3.0, 3.5 * width_mm), abs(shaft))
        base = tip - head
        barbs = (tip, base + 0.5j * head, base - 0.5j * head)
        yield Polygon("marking", line.colour, tuple((barb.real, barb.imag) for barb in barbs))
        points = (*points[:-1], (base.real, base.imag))
    yield Stroke("marking", line.colour, points, width_mm)


def _marking(marking: markings.Marking) -> Iterator[Shape]:
    if isinstance(marking, markings.Area):
        outline = rounded(_in_mm(marking.points), marking.corner_radius * size.PITCH_MM)
        yield Polygon("marking", marking.colour, outline)
    elif isinstance(marking, markings.Line):
        yield from _line(marking)
    else:
        (centre,), height_mm = _in_mm((marking.centre,)), marking.height * size.PITCH_MM
        yield Text("marking", marking.colour, marking.text, centre, height_mm, marking.turn_degrees)


def _around_windows(role: str, cells: tuple[int, ...], margin_mm: float) -> Polygon:
    (left, top), (right, bottom) = window_centre_mm(cells[0]), window_centre_mm(cells[-1])
    box = (left - margin_mm, top - margin_mm, right - left + 2 * margin_mm)
    return Polygon(role, _DARK, rounded_box((*box, bottom - top + 2 * margin_mm), 5.0), 0.8)


def _status_row() -> Iterator[Shape]:
    for cells, word, width_mm in ((grid.TURN_CELLS, "TURN", 27.0), (grid.GO_CELLS, "GO", 18.0)):
        (left, y), (right, _) = window_centre_mm(cells[0]), window_centre_mm(cells[-1])
        box = (left - 6 - width_mm, y - 5, right - left + 12 + width_mm, 10.0)
        yield Polygon("status", _DARK, rounded_box(box, 5.0), 0.8)
        yield Text("status", _INK, word, (left - 4.5 - width_mm / 2, y), 5.5)


def _bare_tiles() -> Iterator[Shape]:
    tile_mm = grid.TILE_SIDE * size.PITCH_MM
    for row in range(grid.SIDE // grid.TILE_SIDE):
        for column in range(grid.SIDE // grid.TILE_SIDE):
            box = (column * tile_mm + 0.4, row * tile_mm + 0.4, tile_mm - 0.8, tile_mm - 0.8)
            yield Polygon("marking", "#12402a", rounded_box(box, 1.5))
    for x, y in map(cell_centre_mm, range(grid.CELLS)):
        yield Polygon("marking", _DARK, markings.box(x - 1.5, y - 0.8, 3.0, 1.6))


def _printed(name: str) -> Iterator[Shape]:
    layout: Layout = games.module(name, "layout").LAYOUT
    for marking in art.of(name).MARKINGS:
        yield from _marking(marking)
    yield from _status_row()
    for cells in dice_cells(layout):
        yield _around_windows("dice", cells, 5.0)
    for place in layout.places():
        if place.tray is not None:
            yield Polygon("tray", "#000000", rounded_box(tray_mm(place.tray), 6.0), 0.3)
    for cell in layout.cells:
        yield Disc("dimple", "#000000", cell_centre_mm(cell), DIMPLE_DIAMETER_MM, cell, 0.3)


def shapes(name: str | None) -> list[Shape]:
    """A game's overlay, or with None the bare tiles."""
    ground = "#1b1d21" if name is None else art.of(name).GROUND
    outline = rounded_box((EDGE_MM, EDGE_MM, SIDE_MM, SIDE_MM), CORNER_RADIUS_MM)
    windows = (
        Disc("window", _UNLIT, window_centre_mm(cell), size.LIGHT_WINDOW_DIAMETER_MM, cell)
        for cell in window_cells(name)
    )
    return [
        Polygon("ground", ground, outline),
        *(_printed(name) if name else _bare_tiles()),
        *windows,
    ]


def _element(shape: Shape) -> str:
    common = f'class="{shape.role}"' + (f' opacity="{shape.opacity}"' if shape.opacity < 1 else "")
    colour = escape(shape.colour)
    if isinstance(shape, Disc):
        (x, y), radius = shape.centre, shape.diameter_mm / 2
        return f'<circle {common} cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{colour}"/>'
    if isinstance(shape, Text):
        (x, y), baseline = shape.centre, shape.height_mm * CAPITAL_HEIGHT_EM / 2
        return (
            f'<text {common} transform="translate({x:g} {y:g}) rotate({shape.turn_degrees:g})" '
            f'y="{baseline:g}" font-size="{shape.height_mm:g}" fill="{colour}">'
            f"{escape(shape.text)}</text>"
        )
    points = " ".join(f"{x:.2f},{y:.2f}" for x, y in shape.points)
    if isinstance(shape, Polygon):
        return f'<polygon {common} points="{points}" fill="{colour}"/>'
    return (
        f'<polyline {common} points="{points}" fill="none" stroke="{colour}" '
        f'stroke-width="{shape.width_mm:g}"/>'
    )


def svg(name: str | None) -> str:
    """At true scale when printed at 100 %."""
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{SIDE_MM:g}mm" height="{SIDE_MM:g}mm" '
            f'viewBox="{EDGE_MM:g} {EDGE_MM:g} {SIDE_MM:g} {SIDE_MM:g}" text-anchor="middle" '
            'font-family="Helvetica, Arial, sans-serif" font-weight="bold" '
            'stroke-linecap="round" stroke-linejoin="round">',
            *map(_element, shapes(name)),
            "</svg>\n",
        ]
    )
