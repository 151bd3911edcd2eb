"""Explains dead and shorted cells by the fewest causes: cables, then tiles, wires and sensors.

Rows pass through the tiles from left to right and columns from far to near, so a break darkens
all that lies beyond it.
"""

from pitlight.board.full import TILE_SIDE
from pitlight.grid import SIDE, block, cell
from pitlight.service.findings import TILES_A_SIDE, Finding, by_tile, feed, tile_name, tile_of
from pitlight.service.survey import Survey
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    Area = tuple[int, int, int, int]  # These are its column, row, width and height.

_RESOLDER = "Resolder the sensor and check which way round it is; then replace it."
_FIRST_LINE_PIN = 2


class _Unexplained:
    """A set of cells, as one bit mask a row."""

    def __init__(self, cells: list[int]) -> None:
        self._cells = cells
        self._all = [0] * SIDE
        for each in cells:
            self._all[each // SIDE] |= 1 << each % SIDE
        self._left = self._all[:]

    def covers(self, area: "Area") -> bool:
        column, row, width, height = area
        mask = (1 << width) - 1 << column
        return all(bits & mask == mask for bits in self._all[row : row + height])

    def explain(self, area: "Area") -> bool:
        """True if all of the area is in the set, and it accounts for something new."""
        if not self.covers(area):
            return False
        column, row, width, height = area
        mask = (1 << width) - 1 << column
        new = 0
        for each in range(row, row + height):
            new |= self._left[each] & mask
            self._left[each] &= ~mask
        return new != 0

    def rest(self) -> list[int]:
        return [each for each in self._cells if self._left[each // SIDE] >> each % SIDE & 1]


def _strips(side: int, width: int, to_the_edge: bool) -> "Iterator[tuple[bool, Area]]":
    """Whether each is of rows, and its area. They start at a tile's edge; the longest are first."""
    for start in range(0, side, TILE_SIDE):
        length = side - start if to_the_edge else TILE_SIDE
        for line in range(0, side, width):
            yield True, (start, line, length, width)
            yield False, (line, start, width, length)


def _line_name(rows: bool, area: "Area") -> str:
    return f"row {area[1] + 1}" if rows else f"column {chr(65 + area[0])}"


def _dead_cable(rows: bool, area: "Area") -> Finding:
    tile = tile_of(cell(area[0], area[1]))
    cables, beyond = feed(tile, rows), ""
    if area[2] != area[3]:
        beyond = " and all to its right" if rows else " and all nearer"
    elif tile[0] == tile[1]:  # It ends both a row and a column.
        cables += " and " + feed(tile, not rows)
    advice = f"Check {cables}: pushed home, and in the right headers."
    return Finding(f"Dead tile: {tile_name(tile)}{beyond}.", advice, block(*area))


def _dead_tile(area: "Area") -> Finding:
    return Finding(
        f"Dead tile: {tile_name(tile_of(cell(area[0], area[1])))}.",
        "It may be turned a quarter: rows go in LEFT and RIGHT, columns in FAR and NEAR. "
        "If not, resolder pins 8 and 9 of its headers.",
        block(*area),
    )


def _dead_line(rows: bool, area: "Area", to_the_edge: bool) -> Finding:
    tile = tile_of(cell(area[0], area[1]))
    where = f"{'from' if to_the_edge else 'on'} {tile_name(tile)}"
    advice = "Look for a cut track on that tile, and for unsoldered sensors."
    if to_the_edge:
        pin = _FIRST_LINE_PIN + area[rows] % TILE_SIDE
        advice = f"Check wire {pin} of {feed(tile, rows)}, and pin {pin} of both headers."
        if pin == _FIRST_LINE_PIN:
            advice += " A backwards plug does this too."
    return Finding(f"Dead {_line_name(rows, area)}, {where}.", advice, block(*area))


def fatal(survey: Survey, side: int) -> list[Finding]:
    """Faults after which nothing else is worth checking."""
    if len(survey.dead) == side * side:
        advice = f"Check {feed((0, 0), True)}, {feed((0, 0), False)}, and 3.3 V on their pin 8."
        return [Finding("No sensor answers.", advice)]
    if survey.is_one_tile():
        advice = "If it is alone, use --tiles 1. If not, check the cables of the other tiles."
        return [Finding("Only the far left tile answers.", advice)]
    # Such a plug ties the cable's first line to ground and its second to 3.3 V.
    dead, shorted = _Unexplained(survey.dead), _Unexplained(survey.shorted)
    return [
        Finding(
            f"Backwards plug or header: on the cables of COLUMNS {socket + 1}.",
            "Unplug USB now. Each plug's triangle must be at the striped edge, "
            "and each header's notch as the silkscreen draws it.",
        )
        for socket in range(TILES_A_SIDE)
        if dead.covers((socket * TILE_SIDE, 0, 1, side))
        and shorted.covers((socket * TILE_SIDE + 1, 0, 1, side))
    ]


def _dead(cells: list[int], side: int) -> list[Finding]:
    dead = _Unexplained(cells)
    found = [_dead_cable(*s) for s in _strips(side, TILE_SIDE, True) if dead.explain(s[1])]
    found += [_dead_tile(area) for _, area in _strips(side, TILE_SIDE, False) if dead.explain(area)]
    for to_the_edge in (True, False):
        for rows, area in _strips(side, 1, to_the_edge):
            if dead.explain(area):
                found.append(_dead_line(rows, area, to_the_edge))
    return found + by_tile("Dead sensor", "U", _RESOLDER, dead.rest())


def _along_columns(what: str, cells: list[int], side: int, advice: str) -> list[Finding]:
    """A column is one wire from end to end, so a fault that is on it shows in all its cells."""
    unexplained, found = _Unexplained(cells), []
    for column in range(side):
        area = (column, 0, 1, side)
        if unexplained.explain(area):
            wire = f"wire {_FIRST_LINE_PIN + column % TILE_SIDE}"
            wire += f" of the cables of COLUMNS {column // TILE_SIDE + 1}"
            name = _line_name(False, area)
            found.append(Finding(f"{what} {name}.", f"{advice} {wire}.", block(*area)))
    return found + by_tile(what + " sensor", "U", _RESOLDER, unexplained.rest())


def explain(survey: Survey, side: int) -> list[Finding]:
    found = _dead(survey.dead, side) if survey.dead else []
    found += _along_columns("Shorted", survey.shorted, side, "Look for a bridge from a supply to")
    if len(survey.noisy) > len(survey.working):
        advice = "Keep magnets still and away, try another USB supply, and check the 3.3 V."
        found.append(Finding("Most sensors are noisy.", advice))
    else:
        found += _along_columns("Noisy", survey.noisy, side, "Look for a poor joint along")
    return found + stuck(survey.stuck)


def stuck(cells: list[int]) -> list[Finding]:
    return by_tile("Stuck sensor", "U", _RESOLDER, cells)
