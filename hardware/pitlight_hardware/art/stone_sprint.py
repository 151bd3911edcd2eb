"""The overlay: a garden path that spirals from the start cup to the end cup."""

from collections.abc import Iterator

from pitlight.games.stone_sprint.layout import (
    COLUMNS,
    NAMES,
    PIT_HEIGHT,
    PIT_WIDTH,
    ROWS,
)
from pitlight.games.stone_sprint.rules import END, LAST_SAFE_PIT
from pitlight_hardware.art.markings import Area, Label, Line, Marking, Point, box

GROUND = "#12301f"

_PATH = "#4a3b26"
_CHALK = "#efe3c2"
# A place's floor and its border. Both black and white stones must show on the floor.
_START = ("#4b5866", "#c3ced9")
_SAFE = ("#1f6078", "#7fd6ee")
_OPEN = ("#74502e", "#c79a5f")
_FINISH = ("#80323c", "#f2c84b")


def _centre(step: int) -> Point:
    return COLUMNS[step] + PIT_WIDTH / 2, ROWS[step] + PIT_HEIGHT / 2


def _arrow(step: int) -> Line:
    """Draws an arrow in the gap between this place and the next."""
    (x, y), (next_x, next_y) = _centre(step), _centre(step + 1)
    length = abs(next_x - x) + abs(next_y - y)
    ends = (0.5 - 0.45 / length, 0.5 + 0.45 / length)
    points = tuple((x + (next_x - x) * end, y + (next_y - y) * end) for end in ends)
    return Line(points, _CHALK, width=0.12, arrow=True)


def _place(step: int) -> Iterator[Marking]:
    tones = {0: _START, END: _FINISH}.get(step, _SAFE if step <= LAST_SAFE_PIT else _OPEN)
    for tone, margin in ((tones[1], 0.3), (tones[0], 0.18)):
        width, height = PIT_WIDTH + 2 * margin, PIT_HEIGHT + 2 * margin
        outline = box(COLUMNS[step] - margin, ROWS[step] - margin, width, height)
        yield Area(outline, tone, corner_radius=0.25 + margin)
    text = NAMES[step].upper() + ("  SAFE" if tones is _SAFE else "")
    x, y = _centre(step)
    if COLUMNS[step] in (min(COLUMNS), max(COLUMNS)) and tones is _OPEN:
        spot = (x + (2.5 if COLUMNS[step] else -2.5), y)
    else:
        spot = (x, y + (1.75 if step <= LAST_SAFE_PIT else -1.75))
    yield Label(text, spot, tones[1], height=0.55)


def _markings() -> Iterator[Marking]:
    yield Line(tuple(_centre(step) for step in range(END + 1)), _PATH, width=1.2)
    for step in range(END + 1):
        yield from _place(step)
    for step in range(END):
        yield _arrow(step)
    yield Label("STONE", (6.5, 5.9), _CHALK, height=0.8)
    yield Label("SPRINT", (6.5, 7.1), _CHALK, height=0.8)


MARKINGS = tuple(_markings())
