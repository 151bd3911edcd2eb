"""The overlay: six coloured points, and a line between every two neighbouring holes."""

import math
from collections.abc import Iterator

from pitlight.games.chinese_checkers import star
from pitlight_hardware.art.markings import Area, Label, Line, Marking, Point

GROUND = "#10161f"

_FIELD = "#1d2530"
_PAD = "#4a5666"
_LINES = "#c3ccd8"
_LETTERS = "#74808f"
_TITLE = "#d9c58f"
# In the order of the seats: the point's tone, its holes', and a bright one for number and arrow.
_SEAT_TONES = (
    ("#14295e", "#2a52b4", "#6d9bff"),
    ("#0e3f24", "#1f7d49", "#58cf8a"),
    ("#45484e", "#858a93", "#e6e8eb"),
    ("#54440a", "#a08316", "#f0cf45"),
    ("#561318", "#a82a32", "#ff7078"),
    ("#351753", "#6d33a8", "#bd85f5"),
)
_PAD_RADIUS = 0.39
_PAD_TIP = 0.52


def _at(seat: int, out: float, aside: float = 0.0) -> Point:
    """Finds the spot `out` rows from the middle towards a seat, and `aside` holes along."""
    tip_x, tip_y = star.TIPS[seat]
    along_x, along_y = star.DIRECTIONS[seat]
    return (
        8.5 + (tip_x - 8) * out / 8 + along_x * aside,
        8.5 + (tip_y - 8) * out / 8 + along_y * aside,
    )


def _ground() -> Iterator[Marking]:
    for first in (0, 1):
        corners = tuple(_at(seat, 9.2) for seat in range(first, star.SEATS, 2))
        yield Area(corners, _FIELD, corner_radius=0.3)
    for seat, (tone, _, _) in enumerate(_SEAT_TONES):
        corners = (_at(seat, 9.2), _at(seat, 4.6, 2.3), _at(seat, 4.6, -2.3))
        yield Area(corners, tone, corner_radius=0.3)


def _centre(hole: int) -> Point:
    return star.COLUMN[hole] + 0.5, star.ROW[hole] + 0.5


def _lines() -> Iterator[Marking]:
    """Draws one line for each straight run of holes."""
    for direction in range(3):
        for first in range(star.HOLES):
            if star.NEIGHBOURS[6 * first + direction + 3] != star.OFF_STAR:
                continue
            last = first
            while (onward := star.NEIGHBOURS[6 * last + direction]) != star.OFF_STAR:
                last = onward
            if last != first:
                yield Line((_centre(first), _centre(last)), _LINES, width=0.08)


def _pads() -> Iterator[Marking]:
    """A drop shape joins each hole to its light, which would otherwise lie between four holes."""
    tones = {hole: _SEAT_TONES[seat][1] for seat in range(star.SEATS) for hole in star.point(seat)}
    angles = [math.radians(degrees) for degrees in range(90, 361, 15)]
    outline = [(_PAD_RADIUS * math.cos(angle), _PAD_RADIUS * math.sin(angle)) for angle in angles]
    outline += [(_PAD_TIP, 0.36), (0.48, 0.48), (0.36, _PAD_TIP)]
    for hole in range(star.HOLES):
        x, y = _centre(hole)
        yield Area(tuple((x + across, y + down) for across, down in outline), tones.get(hole, _PAD))


def _lettering() -> Iterator[Marking]:
    for seat, (_, _, bright) in enumerate(_SEAT_TONES):
        yield Label(str(seat + 1), _at(seat, 7.4, 2.0), bright, height=0.8)
        yield Line((_at(seat, 7.4, -1.8), _at(seat, 5.9, -2.55)), bright, width=0.1, arrow=True)
    for index in range(star.SPAN):
        yield Label(chr(ord("a") + index), (index + 0.5, -1.3), _LETTERS, height=0.4)
        yield Label(str(index + 1), (-1.4, index + 0.5), _LETTERS, height=0.4)
    yield Label("CHINESE", (14.2, 14.7), _TITLE, height=0.7)
    yield Label("CHECKERS", (14.2, 15.8), _TITLE, height=0.7)


MARKINGS = (*_ground(), *_lines(), *_pads(), *_lettering())
