"""Reads the display's words back from its pixels, with the firmware's own font."""

import numpy as np
from numpy.typing import NDArray

from pitlight.display import COLUMNS, GLYPHS, ROWS

_GLYPH_COLUMNS = 5
_CELL_COLUMNS = 6
_LETTERS = {
    GLYPHS[at : at + _GLYPH_COLUMNS]: chr(32 + at // _GLYPH_COLUMNS)
    for at in range(0, len(GLYPHS), _GLYPH_COLUMNS)
}


def pixels(screen: bytes) -> NDArray[np.uint8]:
    """64 rows of 128, each 0 or 1."""
    pages = np.frombuffer(screen, np.uint8).reshape(ROWS, 1, -1)
    return np.unpackbits(pages, axis=1, bitorder="little").reshape(ROWS * 8, -1)


def _read_row(columns: bytes) -> str:
    highlighted = columns[-1] == 0xFF
    if highlighted:
        columns = bytes(column ^ 0xFF for column in columns)
    starts = range(0, COLUMNS * _CELL_COLUMNS, _CELL_COLUMNS)
    words = "".join(_LETTERS.get(columns[at : at + _GLYPH_COLUMNS], "?") for at in starts).split()
    return " ".join([">", *words] if highlighted and words else words)


def read_text(screen: bytes) -> str:
    """The rows that have letters, with single spaces. A highlighted row starts with `> `."""
    width = len(screen) // ROWS
    rows = (_read_row(screen[at : at + width]) for at in range(0, len(screen), width))
    return "\n".join(row for row in rows if row)
