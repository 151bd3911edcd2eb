"""Position IDs and moves, as GNU Backgammon writes them, and snapshots.

A snapshot is a whole position on one line: `4HPwATDgc/ABMA black playing 2 white 3 1 normal`.
After the Position ID come the side on roll, the phase, the cube, its owner, White's and Black's
points before this game, and whether it is the Crawford game.
"""

from binascii import a2b_base64, b2a_base64

from pitlight.errors import InputError
from pitlight.games.backgammon.moves import DIE_SHIFT, SLOT_SHIFT
from pitlight.games.backgammon.state import BAR, CHECKERS, OFF, SLOTS, TOP_CUBE, TURN, WAITING
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

_ID_LETTERS = const(14)
_KEY_BYTES = const(10)
# The words for each byte from TURN on; a byte with none is written as a number.
_WORDS: "tuple[tuple[str, ...], ...]" = (
    ("white", "black"),
    ("opening", "playing", "doubled", "dropped", "over"),
    (),
    ("white", "black", "centre"),
    (),
    (),
    ("normal", "crawford"),
)


def position_id(state: "bytes | bytearray") -> str:
    """A 1 bit for each checker and a 0 to close each slot, the waiting side first."""
    key = bytearray(_KEY_BYTES + 2)
    bit = 0
    for count in state[WAITING + 1 : SLOTS] + state[1:WAITING]:
        if count:
            run, byte = (1 << count) - 1 << (bit & 7), bit >> 3
            key[byte] |= run & 0xFF
            key[byte + 1] = run >> 8 & 0xFF
            key[byte + 2] = run >> 16
        bit += count + 1
    return b2a_base64(bytes(key))[:_ID_LETTERS].decode()


def read_id(text: str) -> bytearray:
    """Both sides' slots."""
    letters = "".join(text.split())
    if len(letters) != _ID_LETTERS or not all(
        ord(letter) < 128 and (letter.isalpha() or letter in "0123456789+/") for letter in letters
    ):
        raise InputError(
            f"malformed position {text.strip()[:40]!r}: a Position ID is 14 letters, digits, "
            "+ or /, such as 4HPwATDgc/ABMA"
        )
    key = a2b_base64(letters + "==")
    slots = bytearray(SLOTS)
    index = 0
    for bit in range(8 * _KEY_BYTES):
        if not key[bit >> 3] >> (bit & 7) & 1:
            index += 1
        elif index < 50:
            slots[WAITING + 1 + index if index < 25 else index - 24] += 1
    for side in (0, WAITING):
        in_play = sum(slots[side : side + WAITING])
        if in_play > CHECKERS:
            raise InputError(f"impossible position {letters}: a side has more than 15 checkers")
        slots[side + OFF] = CHECKERS - in_play
    if position_id(slots) != letters:
        raise InputError(f"malformed position {letters}: the ID has stray bits at its end")
    fault = _fault(slots)
    if fault:
        raise InputError(f"impossible position {letters}: {fault}")
    return slots


def _fault(slots: bytearray) -> str:
    for point in range(1, BAR):
        if slots[point] and slots[WAITING + BAR - point]:
            return f"both sides are on point {point}"
    if slots[OFF] == slots[WAITING + OFF] == CHECKERS:
        return "neither side has a checker left"
    if all(slots[side + BAR] and min(slots[side + 1 : side + 7]) > 1 for side in (0, WAITING)):
        return "both sides are on the bar against a closed board"
    return ""


def write_snapshot(position: bytes) -> str:
    fields = (words[byte] if words else str(byte) for words, byte in zip(_WORDS, position[TURN:]))
    return position_id(position) + " " + " ".join(fields)


def read_snapshot(line: str) -> bytes:
    fields = line.split()
    try:
        values = bytes(
            [
                words.index(field.lower()) if words else int(field)
                for words, field in zip(_WORDS, fields[1:])
                if words or 0 <= int(field) <= TOP_CUBE
            ]
        )
    except ValueError:
        values = b""
    if not len(values) == len(fields) - 1 == len(_WORDS):
        raise InputError(f"malformed backgammon snapshot {line[:60]!r}")
    return bytes(read_id(fields[0])) + bytes(TURN - SLOTS) + values


def write_move(state: bytes, steps: "Sequence[int]") -> str:
    """Such as `bar/22* 13/7*/4 6/off(2)`: one path for each checker, the rearmost first."""
    hops = []
    for step in steps:
        slot = step >> SLOT_SHIFT
        if slot:
            hops.append((slot, max(OFF, slot - (step >> DIE_SHIFT & 7))))
    hops.sort(reverse=True)
    blots = [point for point in range(1, BAR) if state[WAITING + BAR - point] == 1]
    paths = []
    while hops:
        path = list(hops.pop(0))
        for hop in hops[:]:
            if hop[0] == path[-1]:
                hops.remove(hop)
                if hop[0] not in blots:
                    path.pop()
                path.append(hop[1])
        paths.append(path)
    words = []
    while paths:
        path = paths[0]
        names = ["bar" if path[0] == BAR else str(path[0])]
        for point in path[1:]:
            hits = point in blots
            if hits:
                blots.remove(point)
            names.append(str(point or "off") + "*" * (hits or point != path[-1]))
        times = paths.count(path)
        words.append("/".join(names) + (f"({times})" if times > 1 else ""))
        paths = [other for other in paths if other != path]
    return " ".join(words) or "pass"
