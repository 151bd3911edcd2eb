"""The opponent's files. `python -m pitlight_tools.games.mancala` makes them."""

from pitlight import games

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pitlight.games.mancala.rules import Rules

VERSION = b"\x01"  # each file's first byte


def path(kind: str, game: "Rules") -> str:
    """A kind of table differs by the two rules that change what a position is worth."""
    variant = ("-no-empty" if game.least_captured else "") + ("" if game.sweeps else "-no-sweep")
    return games.table_path(game.name, f"{kind}{variant}.bin")


class Table:
    """Stays open, because opening a file takes the chip longer than a slice of thinking may."""

    def __init__(self, kind: str, game: "Rules") -> None:
        self._file = open(path(kind, game), "rb")  # noqa: SIM115
        if self._file.read(1) != VERSION:
            raise ValueError(f"{path(kind, game)} is from another version: flash the board again")
        self.size = self._file.seek(0, 2) - len(VERSION)

    def __del__(self) -> None:
        if hasattr(self, "_file"):
            self._file.close()

    def read(self, offset: int, size: int) -> bytes:
        self._file.seek(len(VERSION) + offset)
        content: bytes = self._file.read(size)
        return content

    def read_into(self, offset: int, buffer: memoryview) -> None:
        self._file.seek(len(VERSION) + offset)
        self._file.readinto(buffer)
