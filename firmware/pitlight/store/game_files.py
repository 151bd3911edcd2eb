"""The game files, named NUMBER-GAME.game, and the room that the old ones give up.

Each game's newest file is the one in play or parked. The others are its records.
"""

from pitlight.store.seal import GAME_FORMAT, LONGEST_LINE_BYTES, is_newer, unseal
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pitlight.ports import Files

_SUFFIX = ".game"
_DRAFT = "draft"
_DIGITS = const(6)
_LAST_NUMBER = const(999_999)
_MOST_FILES = const(100)
_ROOM_FOR_A_GAME_BYTES = const(32768)
_NO_SPACE = const(28)  # This is ENOSPC, which MicroPython's errno does not name.


def game_of(file_name: str) -> str:
    return file_name[_DIGITS + 1 : -len(_SUFFIX)]


def number_of(file_name: str) -> int:
    return int(file_name[:_DIGITS])


def _name(number: int, game_name: str) -> str:
    return f"{number:06d}-{game_name}{_SUFFIX}"


def _is_game_file(name: str) -> bool:
    return (
        name.endswith(_SUFFIX) and name.find("-") == _DIGITS and name[:_DIGITS].encode().isdigit()
    )


def oldest_first(files: "Files") -> list[str]:
    """Oldest first."""
    return sorted(filter(_is_game_file, files.names()))


def header(files: "Files", file_name: str) -> str:
    """Empty if it is damaged."""
    with files.open(file_name, "rb") as file:
        return unseal(file.readline(LONGEST_LINE_BYTES)) or ""


def _next_name(files: "Files", game_name: str) -> str:
    names = oldest_first(files)
    if names and number_of(names[-1]) == _LAST_NUMBER:
        # Closing the gaps from the oldest up keeps the order, wherever the power is cut.
        for number, name in enumerate(names, 1):
            if number < number_of(name):
                files.rename(name, _name(number, game_of(name)))
        names = oldest_first(files)
    return _name(number_of(names[-1]) + 1 if names else 1, game_name)


def create(files: "Files", game_name: str, lines: bytes) -> str:
    """Make room for a new game, and write its first lines. Returns the file's name."""
    if len(oldest_first(files)) >= _MOST_FILES:
        drop_oldest(files)
    make_room(files, _ROOM_FOR_A_GAME_BYTES)
    name = _next_name(files, game_name)
    write_whole(files, name, [lines])
    return name


def make_room(files: "Files", wanted_bytes: int) -> bool:
    """False if there is less even once every record has gone."""
    while files.free_bytes() < wanted_bytes:
        if not drop_oldest(files):
            return False
    return True


def bring_forward(files: "Files", file_name: str) -> str:
    """Make a record the game in play again, so that it never gives way. Returns its new name."""
    place = oldest_first(files).index(file_name)
    name = _next_name(files, game_of(file_name))
    files.rename(oldest_first(files)[place], name)
    return name


def _may_go(files: "Files", file_name: str) -> bool:
    try:
        return not is_newer(header(files, file_name), GAME_FORMAT)
    except OSError:
        return False


def drop_oldest(files: "Files") -> bool:
    """Remove the oldest record, never a game in play or parked. False if there is none."""
    names = oldest_first(files)
    newest = {game_of(name): name for name in names}
    for name in names:
        if newest[game_of(name)] != name and _may_go(files, name):
            files.remove(name)
            return True
    return False


def write_at(files: "Files", name: str, offset: int, parts: list[bytes]) -> None:
    """At offset 0 the file starts afresh. Records give way if the disk is full, and only then."""
    while True:
        try:
            # Writing at the known end, not appending, mends a write that failed part-way.
            with files.open(name, "r+b" if offset else "wb") as file:
                file.seek(offset)
                for part in parts:
                    file.write(part)
            return
        except OSError as error:
            if error.errno != _NO_SPACE or not drop_oldest(files):
                raise


def write_whole(files: "Files", name: str, parts: list[bytes]) -> None:
    """By a rename, because littlefs leaves a new file empty if the power is cut in mid-write."""
    write_at(files, _DRAFT, 0, parts)
    files.rename(_DRAFT, name)
