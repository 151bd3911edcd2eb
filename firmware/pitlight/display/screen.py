"""Lays text out on the display, with a row of letters on each of its pages."""

from pitlight.display.font import GLYPHS
from pitlight.ports import SCREEN_BYTES, SCREEN_COLUMNS, SCREEN_PAGES
from pitlight.viper import const, micropython, ptr8

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pitlight.ports import Board

_LETTER_WIDTH = const(6)

COLUMNS = SCREEN_COLUMNS // _LETTER_WIDTH
ROWS = SCREEN_PAGES


def ends(left: str, right: str) -> str:
    """One row with a text at each end."""
    room = COLUMNS - len(right) - 1
    return left[:room] + " " * (1 + max(0, room - len(left))) + right


def wrap(text: str) -> list[str]:
    rows = []
    while len(text) > COLUMNS:
        end = text.rfind(" ", 0, COLUMNS + 1)
        rows.append(text[: end if end > 0 else COLUMNS])
        text = text[len(rows[-1]) :].lstrip()
    return rows + [text]


class Screen:
    def __init__(self, board: "Board") -> None:
        self.pixels = bytearray(SCREEN_BYTES)
        self._board = board
        self._shown: list[tuple[str, bool] | None] = [None] * ROWS
        self._unsent = False

    def send(self) -> bool:
        """True while the display has yet to take what was written."""
        if self._unsent:
            self._unsent = not self._board.draw(self.pixels)
        return self._unsent

    def forget(self) -> None:
        """Let go of the rows' texts, which may lie anywhere in the heap."""
        for row in range(ROWS):
            self._shown[row] = None

    def write(self, rows: list[str], highlighted: int = -1) -> None:
        for row in range(ROWS):
            text = rows[row] if row < len(rows) else ""
            if self._shown[row] != (text, row == highlighted):
                self._shown[row], self._unsent = (text, row == highlighted), True
                self._write_row(row, text.encode(), len(text), 0xFF if row == highlighted else 0)

    @micropython.viper
    def _write_row(self, row: int, text: object, length: int, invert: int) -> int:
        pixels = ptr8(self.pixels)
        glyphs = ptr8(GLYPHS)
        at = row * int(SCREEN_COLUMNS)
        end = at + int(SCREEN_COLUMNS)
        index = 0
        while index < length and at + _LETTER_WIDTH <= end:
            letter = ptr8(text)[index]
            glyph = 5 * (letter - 32 if letter >= 32 and letter < 127 else 31)
            column = 0
            while column < _LETTER_WIDTH:
                pixels[at] = (glyphs[glyph + column] if column < 5 else 0) ^ invert
                at += 1
                column += 1
            index += 1
        while at < end:
            pixels[at] = invert
            at += 1
        return 0
