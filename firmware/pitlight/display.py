"""Lays text out on the display, with a row of letters on each of its pages."""

from pitlight.ports import SCREEN_BYTES, SCREEN_COLUMNS, SCREEN_PAGES
from pitlight.viper import const, micropython, ptr8

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pitlight.ports import Board

_LETTER_WIDTH = const(6)

COLUMNS = SCREEN_COLUMNS // _LETTER_WIDTH
ROWS = SCREEN_PAGES

# ASCII 32 to 126 have five columns each, with bit 0 on top.
GLYPHS = (
    b"\x00\x00\x00\x00\x00\x00\x00\x5f\x00\x00\x00\x03\x00\x03\x00\x14\x3e\x14\x3e\x14"  # !"#
    b"\x24\x2a\x7f\x2a\x12\x63\x13\x08\x64\x63\x36\x49\x56\x20\x50\x00\x00\x03\x00\x00"  # $%&'
    b"\x00\x00\x3e\x41\x00\x00\x41\x3e\x00\x00\x0a\x04\x1f\x04\x0a\x08\x08\x3e\x08\x08"  # ()*+
    b"\x00\x80\x60\x00\x00\x00\x08\x08\x08\x00\x00\x00\x40\x00\x00\x40\x30\x08\x06\x01"  # ,-./
    b"\x3e\x41\x49\x41\x3e\x44\x42\x7f\x40\x40\x62\x51\x49\x49\x46\x41\x49\x49\x49\x36"  # 0123
    b"\x0f\x08\x08\x7f\x08\x4f\x49\x49\x49\x31\x3e\x49\x49\x49\x30\x01\x01\x71\x0d\x03"  # 4567
    b"\x36\x49\x49\x49\x36\x06\x49\x49\x49\x3e\x00\x00\x24\x00\x00\x00\x40\x24\x00\x00"  # 89:;
    b"\x00\x08\x14\x22\x00\x14\x14\x14\x14\x14\x00\x22\x14\x08\x00\x02\x01\x59\x09\x06"  # <=>?
    b"\x3e\x41\x5d\x55\x5e\x7c\x12\x11\x12\x7c\x7f\x49\x49\x4e\x30\x3e\x41\x41\x41\x41"  # @ABC
    b"\x7f\x41\x41\x41\x3e\x7f\x49\x49\x41\x41\x7f\x09\x09\x01\x01\x3e\x41\x41\x49\x79"  # DEFG
    b"\x7f\x08\x08\x08\x7f\x41\x41\x7f\x41\x41\x20\x40\x40\x40\x3f\x7f\x08\x08\x14\x63"  # HIJK
    b"\x7f\x40\x40\x40\x40\x7f\x02\x04\x02\x7f\x7f\x06\x08\x30\x7f\x3e\x41\x41\x41\x3e"  # LMNO
    b"\x7f\x11\x11\x11\x0e\x3e\x41\x61\xc1\xbe\x7f\x09\x09\x19\x66\x26\x49\x49\x49\x32"  # PQRS
    b"\x01\x01\x7f\x01\x01\x3f\x40\x40\x40\x3f\x07\x18\x60\x18\x07\x7f\x20\x10\x20\x7f"  # TUVW
    b"\x41\x36\x08\x36\x41\x03\x04\x78\x04\x03\x61\x51\x49\x45\x43\x00\x00\x7f\x41\x00"  # XYZ[
    b"\x01\x06\x08\x30\x40\x00\x41\x7f\x00\x00\x00\x02\x01\x02\x00\x80\x80\x80\x80\x80"  # \]^_
    b"\x00\x01\x02\x00\x00\x38\x44\x44\x24\x7c\x7f\x44\x44\x44\x38\x38\x44\x44\x44\x44"  # `abc
    b"\x38\x44\x44\x44\x7f\x38\x54\x54\x54\x58\x04\x7e\x05\x05\x01\x98\xa4\xa4\xa4\x7c"  # defg
    b"\x7f\x04\x04\x04\x78\x00\x44\x7d\x40\x00\x80\x80\x84\x7d\x00\x7f\x10\x10\x28\x44"  # hijk
    b"\x00\x01\x3f\x40\x40\x7c\x04\x7c\x04\x78\x7c\x04\x04\x04\x78\x38\x44\x44\x44\x38"  # lmno
    b"\xfc\x24\x24\x24\x18\x18\x24\x24\x24\xfc\x7c\x08\x04\x04\x04\x48\x54\x54\x54\x24"  # pqrs
    b"\x04\x3f\x44\x44\x40\x3c\x40\x40\x40\x7c\x0c\x30\x40\x30\x0c\x3c\x40\x38\x40\x3c"  # tuvw
    b"\x44\x28\x10\x28\x44\x1c\xa0\xa0\xa0\x7c\x44\x64\x54\x4c\x44\x00\x08\x36\x41\x41"  # xyz{
    b"\x00\x00\xff\x00\x00\x41\x41\x36\x08\x00\x08\x04\x08\x10\x08"  # |}~
)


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
