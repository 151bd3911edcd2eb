"""Pachisi's overlay: a slate track, and each seat's circle, home path and home in its colour."""

from collections.abc import Iterable, Iterator

from pitlight.games.pachisi.layout import (
    CIRCLE_CORNER,
    HOME_CORNER,
    LAYOUT,
    QUARTER_SQUARES,
    TRACK_SQUARES,
)
from pitlight.grid import SIDE
from pitlight_hardware.art.markings import Area, Label, Line, Marking, Point, box

GROUND = "#1a1626"

_TRACK = "#4b4660"
_IVORY = "#efe6cf"
_SEAT_COLOURS = ("#8e2028", "#1f4496", "#1b6b38", "#96740f")
_MIDDLE = 8.5


def _turned(seat: int, points: Iterable[Point]) -> tuple[Point, ...]:
    """Turns points of Red's quarter into those of another seat's."""
    for _ in range(seat):
        points = [(2 * _MIDDLE - y, x) for x, y in points]
    return tuple(points)


def _centre(place: int) -> Point:
    row, column = divmod(LAYOUT.cells[LAYOUT.first_cell[place]], SIDE)
    return column + 0.5, row + 0.5


def _square(centre: Point) -> tuple[Point, ...]:
    return box(centre[0] - 0.47, centre[1] - 0.47, 0.94, 0.94)


def _track() -> Iterator[Marking]:
    centres = [_centre(square) for square in range(TRACK_SQUARES)]
    yield Line((*centres, centres[0]), _TRACK, 0.4)
    for seat in range(4):  # a bridge round each inner corner
        yield Area(_turned(seat, [(6.8, 9.1), (7.9, 10.2), (7.3, 10.4), (6.6, 9.7)]), _TRACK)
    for square, centre in enumerate(centres):
        seat, index = divmod(square, QUARTER_SQUARES)
        yield Area(_square(centre), _TRACK if index else _SEAT_COLOURS[seat], 0.16)


def _quarter(seat: int, colour: str) -> Iterator[Marking]:
    def area(points: Iterable[Point], corner_radius: float = 0.0) -> Area:
        return Area(_turned(seat, points), colour, corner_radius)

    def arrow(*points: Point) -> Line:
        return Line(_turned(seat, points), _IVORY, 0.07, arrow=True)

    def label(text: str, centre: Point) -> Label:
        return Label(text, _turned(seat, [centre])[0], _IVORY, 0.4, 90 * seat)

    yield area(box(8.03, 9.03, 0.94, 6.94), 0.16)
    yield area(box(8.3, 15.8, 0.4, 0.4))
    yield area([(8, 9), (_MIDDLE, _MIDDLE), (9, 9)])

    left, top = CIRCLE_CORNER
    yield area(box(left - 0.33, top - 0.33, 2.66, 2.66), 1.33)
    yield label("START", (left + 0.5, top + 2.75))
    yield arrow((left + 2.3, top + 0.5), (6.98, top + 0.5))

    left, top = HOME_CORNER
    yield area(box(left - 0.1, top + 0.06, 2.04, 2.04), 0.3)
    yield label("HOME", (left + 0.95, top + 2.4))

    yield arrow((4.2, 10.4), (2.5, 10.4))
    yield arrow((9.45, 15.85), (9.45, 15.15))


def _markings() -> Iterator[Marking]:
    # The way from the middle to each home passes under the track.
    for seat, colour in enumerate(_SEAT_COLOURS):
        yield Line(_turned(seat, [(8.3, 8.8), (7.8, 9.2), (6.7, 10.3)]), colour, 0.2)
    yield from _track()
    for seat, colour in enumerate(_SEAT_COLOURS):
        yield from _quarter(seat, colour)
    yield Label("PACHISI", (2.7, 1.5), _IVORY, 0.9)


MARKINGS = tuple(_markings())
