"""Reads position texts, such as `4,4,4,4,4,4p/0/4,4,4,4,4,4p/0 A`.

The rules import this only when they need it, so that the chip's heap has it on loan.
"""

from pitlight.errors import InputError
from pitlight.games.mancala.sowing import OVER, STORE
from pitlight.viper import const

_MOVERS = "AB-"
_LONGEST_TEXT = const(400)
_PLACES = const(14)
_STORE_B = const(13)


def _malformed(why: str) -> InputError:
    return InputError("malformed mancala position: " + why)


def _impossible(why: str) -> InputError:
    return InputError("impossible mancala position: " + why)


def _split(text: str) -> tuple[list[str], int]:
    """A word for each place, and the mover."""
    if len(text) > _LONGEST_TEXT:
        raise _malformed(f"it is longer than {_LONGEST_TEXT} letters")
    text = text.strip().upper()
    if not text or text[-1] not in _MOVERS:
        raise _malformed("it must end with the player to move: A, B or -")
    groups = [group.split(",") for group in text[:-1].split("/")]
    if [len(group) for group in groups] != [6, 1, 6, 1]:
        raise _malformed("expected six bins/store/six bins/store, as 4,4,4,4,4,4/0/4,4,4,4,4,4/0 A")
    return [word.strip().lower() for group in groups for word in group], _MOVERS.index(text[-1])


def _white_and_purple(word: str) -> list[int]:
    digits = word.rstrip("p")
    if not digits or digits.strip("0123456789"):
        raise _malformed(f"{word[:20]!r} is not a number of stones")
    purple = len(word) - len(digits)
    if purple > int(digits):
        raise _impossible(f"{word[:20]!r} has more purple stones than stones")
    return [int(digits) - purple, purple]


def read(text: str, total: int, purple: int, sweeps: bool) -> bytes:
    """The position, in a game with `total` stones of which `purple` are purple."""
    words, mover = _split(text)
    pieces = [count for word in words for count in _white_and_purple(word)]
    if sum(pieces) != total:
        held = sum(pieces) if sum(pieces) < 1000 else "too many"
        raise _impossible(f"it has {held} stones, and stones={total // 12} has {total}")
    marked = sum(pieces[2 * place + 1] for place in range(_PLACES))
    if marked != purple:
        rule = "purple=yes has 2" if purple else "purple=no has none"
        raise _impossible(f"it has {marked} purple, and {rule}")
    near, far = sum(pieces[: 2 * STORE]), sum(pieces[2 * STORE + 2 : 2 * _STORE_B])
    if mover != OVER and not (near and far):
        raise _impossible("one side's bins are empty, so the game is over and the player is -")
    if mover == OVER and near and far:
        raise _impossible("both sides have stones in their bins, so the game is not over")
    if mover == OVER and sweeps and near + far:
        raise _impossible("a finished game has every stone in a store, unless sweep=no")
    return bytes(pieces + [mover])
