"""One game's file: sealed lines that are only ever appended. docs/formats.md describes them.

Every move points at the one before it, so resuming reads the last lines and taking back reads
one more, however long the game is. Lines wait in memory until `flush`, while hands are still.
"""

from pitlight.errors import InputError
from pitlight.notation import pairs_text, parse_pairs, roll_text
from pitlight.store import game_files
from pitlight.store.seal import is_newer, seal, unseal
from pitlight.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from pitlight.ports import Files

FORMAT = game_files.GAME_FORMAT
FIRST = const(-1)

_MOST_MOVES = const(10_000_000)
_MOST_WAITING_BYTES = const(1024)  # a crowded heap may have no larger block
_LONG_BYTES = const(32768)
_CHECK_BYTES = const(8192)  # finding the free room takes longer than a save
_ROOM_FOR_OTHERS_BYTES = const(65536)


def _roll(text: str) -> tuple[int, ...]:
    roll = tuple(map(int, text.split(","))) if text else ()
    if any(not 1 <= face <= 6 for face in roll):
        raise ValueError
    return roll


class Entry:
    """A move and the position after it. A game's first entry has no move."""

    def __init__(
        self, snapshot: str, seat: int = -1, roll: tuple[int, ...] = (), move: str = ""
    ) -> None:
        self.snapshot = snapshot
        self.seat = seat
        self.roll = roll
        self.move = move
        self.moves = 0
        self.rolls = 0
        self.offset = FIRST
        self.previous = FIRST

    def line(self) -> str:
        counts = f"{self.previous}\t{self.moves}\t{self.rolls}\t{self.seat}"
        return f"m\t{counts}\t{roll_text(self.roll)}\t{self.move}\t{self.snapshot}"


class Journal:
    def __init__(self, files: "Files", game_name: str, file_name: str = "") -> None:
        """Without a file name it is a new game, which gets one at its first flush."""
        self.game_name = game_name
        self.file_name = file_name
        self.rules: dict[str, str] | None = None  # None if the header is lost
        self.seed = 0
        self.waiting = b""
        self.waiting_moves = 0
        self.outgrown = False  # it leaves other games too little room
        self._files = files
        self._size = 0
        self._moves_end = 0  # in `waiting`: only rolls and take-backs follow
        self._unplayed_file = ""
        self._prepared: Any = None
        if file_name:
            self._open()

    def _open(self) -> None:
        header = game_files.header(self._files, self.file_name)
        if is_newer(header, FORMAT):
            raise InputError(f"it is not in the format {FORMAT}: update Pitlight")
        with self._files.open(self.file_name, "rb") as file:
            self._size = file.seek(0, 2)
        fields = header.split("\t")
        if len(fields) == 4 and fields[0] == FORMAT and fields[3].isdigit():
            try:
                self.rules, self.seed = parse_pairs(fields[2].split()), int(fields[3])
            except ValueError:
                pass

    def begin(self, rules: dict[str, str], seed: int, unplayed: "Journal | None") -> None:
        """`unplayed` is a game without a move, which is not worth keeping once this is saved."""
        self.rules, self.seed = rules, seed
        if unplayed:
            self._unplayed_file = unplayed.file_name or unplayed._unplayed_file
        self._append(self._header())

    def _header(self) -> str:
        return f"{FORMAT}\t{self.game_name}\t{pairs_text(self.rules or {})}\t{self.seed}"

    def _append(self, text: str) -> int:
        if not self.waiting and self._size:
            # In case the last write was cut short. Readers pass over an empty line.
            self.waiting = b"\n"
        offset = self._size + len(self.waiting)
        self.waiting += seal(text)
        return offset

    def add(self, entry: Entry) -> None:
        if len(self.waiting) > _MOST_WAITING_BYTES:
            # The disk is full. Keep the position, and let the unsaved past go.
            self.waiting = b""
            entry.previous = FIRST
            if not self._size:
                self._append(self._header())
        entry.offset = self._append(entry.line())
        self.waiting_moves += 1
        self._moves_end = len(self.waiting)

    def add_roll(self, roll: tuple[int, ...]) -> None:
        self._append("r\t" + roll_text(roll))

    def return_to(self, entry: Entry) -> None:
        # This outdates the rolls and take-backs before it, which must not pile up on a full disk.
        self.waiting = self.waiting[: self._moves_end]
        self._append(f"b\t{entry.offset}")

    def prepare(self) -> None:
        """Do the slow part of the next flush now: littlefs erases a block at the first byte.

        Nothing counts until the file is closed, so a power cut meanwhile changes nothing.
        """
        if self._size and self._prepared is None:
            try:
                self._prepared = self._files.open(self.file_name, "r+b")
                self._prepared.seek(self._size)
                self._prepared.write(b"\n")
            except (OSError, MemoryError):
                self.close()

    def close(self, last_bytes: bytes = b"") -> bool:
        """Let go of a prepared file. True if the bytes went into it."""
        file, self._prepared = self._prepared, None
        if file is None:
            return False
        try:
            with file:
                file.write(last_bytes)
        except OSError:
            return False
        return True

    def flush(self) -> None:
        """Raises OSError if the disk is full even of nothing but games in play."""
        if self._size:
            if not self.close(self.waiting[1:]):
                game_files.write_at(self._files, self.file_name, self._size, [self.waiting])
        else:
            name = game_files.new_file(self._files, self.game_name)
            game_files.write_whole(self._files, name, [self.waiting])
            self.file_name = name
        before, self._size = self._size, self._size + len(self.waiting)
        self.waiting, self.waiting_moves, self._moves_end = b"", 0, 0
        unplayed, self._unplayed_file = self._unplayed_file, ""
        if unplayed and unplayed in self._files.names():
            self._files.remove(unplayed)
        if self._size >= _LONG_BYTES and self._size // _CHECK_BYTES > before // _CHECK_BYTES:
            self.outgrown = not game_files.make_room(self._files, _ROOM_FOR_OTHERS_BYTES)

    def sequel(self) -> "Journal":
        """For the rest of a game that has outgrown the disk. This file becomes a record."""
        self.close()
        journal = Journal(self._files, self.game_name)
        journal.begin(self.rules or {}, self.seed, None)
        return journal

    def _read(self, offset: int, length: int) -> bytes:
        if offset >= self._size:
            return self.waiting[offset - self._size :][:length]
        with self._files.open(self.file_name, "rb") as file:
            file.seek(offset)
            content: bytes = file.read(length)
            return content

    def entry_at(self, offset: int) -> Entry | None:
        """None if there is no good entry there."""
        if not 0 <= offset < self._size + len(self.waiting):
            return None
        line = self._read(offset, game_files.LONGEST_LINE_BYTES).split(b"\n")[0]
        try:
            kind, previous, moves, rolls, seat, roll, move, snapshot = (unseal(line) or "").split(
                "\t"
            )
            entry = Entry(snapshot, int(seat), _roll(roll), move)
            entry.previous, entry.moves, entry.rolls = int(previous), int(moves), int(rolls)
        except ValueError:
            return None
        entry.offset = offset
        counted = 0 <= entry.rolls <= entry.moves < _MOST_MOVES
        return entry if kind == "m" and counted and entry.previous < offset else None

    def latest(self, most_lines: int = -1) -> "Iterator[tuple[Entry, tuple[int, ...], bool]]":
        """The saved situations, newest first, passing over damage.

        Each is an entry, the roll made since, and whether it was reached by taking back.
        """
        roll: tuple[int, ...] = ()
        end = self._size
        while end > 0 and most_lines:
            most_lines -= 1
            start = max(0, end - game_files.LONGEST_LINE_BYTES)
            chunk = self._read(start, end - start).rstrip(b"\r\n")
            cut = chunk.rfind(b"\n") + 1
            end = start + cut
            text = unseal(chunk[cut:]) or ""
            try:
                if text.startswith("r\t"):
                    roll = roll or _roll(text[2:])
                    continue
                taken_back = text.startswith("b\t")
                entry = text and self.entry_at(int(text[2:]) if taken_back else end)
                if entry:
                    yield entry, roll, taken_back
            except ValueError:
                pass
            roll = ()
