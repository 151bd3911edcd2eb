"""A game's overlay as flat shapes in millimetres, for the page, the pictures and the print.

Shapes come in painting order. Each has a `role`: ground, marking, status, dice, tray, dimple
or window. x and y are those of dimensions.py, so the rim has negative coordinates.
"""

from collections.abc import Iterator

from pitlight import games, grid
from pitlight.board import full
from pitlight.games.layout import Layout
from pitlight_hardware import art, drawing
from pitlight_hardware import dimensions as size
from pitlight_hardware.art import markings
from pitlight_hardware.drawing import (
    Box,
    Disc,
    Point,
    Polygon,
    Shape,
    Stroke,
    Text,
    rounded,
    rounded_box,
)

EDGE_MM = -size.RIM_CELLS * size.PITCH_MM
SIDE_MM = (grid.SIDE + 2 * size.RIM_CELLS) * size.PITCH_MM
OUTLINE_MM = (EDGE_MM, EDGE_MM, SIDE_MM, SIDE_MM)
CORNER_RADIUS_MM = 8.0
DIMPLE_DIAMETER_MM = size.PIECE_DIAMETER_MM + 2 * size.DIMPLE_TOLERANCE_MM

_INK = "#e9e2d0"
_DARK = "#0d0f13"
_UNLIT = "#24262c"


def cell_centre_mm(cell: int) -> Point:
    row, column = divmod(cell, grid.SIDE)
    return (column + 0.5) * size.PITCH_MM, (row + 0.5) * size.PITCH_MM


def window_centre_mm(cell: int) -> Point:
    x, y = cell_centre_mm(cell)
    return x + size.LED_OFFSET_MM[0], y + size.LED_OFFSET_MM[1]


def tray_mm(tray: Box) -> Box:
    left, top, width, height = (length * size.PITCH_MM for length in tray)
    return left, top, width, height


def dice_cells(layout: Layout) -> list[tuple[int, ...]]:
    corners = (divmod(corner, grid.SIDE) for corner in layout.dice_corners)
    return [grid.block(column, row, 3, 3) for row, column in corners]


def window_cells(name: str | None) -> list[int]:
    """Lists the cells whose light gets through the overlay. With no overlay, all do."""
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
    tile_mm = full.TILE_SIDE * size.PITCH_MM
    for row in range(grid.SIDE // full.TILE_SIDE):
        for column in range(grid.SIDE // full.TILE_SIDE):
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
        yield Disc("dimple", "#000000", cell_centre_mm(cell), DIMPLE_DIAMETER_MM, 0.3)


def shapes(name: str | None) -> list[Shape]:
    """Lists the shapes of a game's overlay, or with None those of the bare tiles."""
    ground = "#1b1d21" if name is None else art.of(name).GROUND
    outline = rounded_box(OUTLINE_MM, CORNER_RADIUS_MM)
    windows = (
        Disc("window", _UNLIT, window_centre_mm(cell), size.LIGHT_WINDOW_DIAMETER_MM)
        for cell in window_cells(name)
    )
    return [
        Polygon("ground", ground, outline),
        *(_printed(name) if name else _bare_tiles()),
        *windows,
    ]


def svg(name: str | None) -> str:
    return drawing.svg(shapes(name), OUTLINE_MM)
