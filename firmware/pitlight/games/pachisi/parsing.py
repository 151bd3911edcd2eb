"""Reads position texts, such as `R:-,-,5,71/G:-,0,0,40 G 1`.

The rules import this only when they need it, so that the chip's heap has it on loan.
"""

from pitlight.errors import InputError
from pitlight.games.pachisi.layout import SEAT_LETTERS, TRACK_SQUARES
from pitlight.games.pachisi.moves import (
    CIRCLE,
    DOUBLES,
    HOME,
    MOVER,
    OVER,
    PLACES,
    PROGRESSES,
    SEATED,
    SEATED_BY_PLAYERS,
    START,
    seats_of,
)

_MOVER_LETTERS = SEAT_LETTERS + "-"


def read(text: str, position: bytearray) -> None:
    """Fill in an empty state's tokens, seats, mover and doubles."""
    words = text.upper().split()
    if len(words) < 3:
        raise InputError(
            "malformed position: expected tokens, player and doubles, as in R:-,-,-,5/G:-,-,-,- R 0"
        )
    mover, doubles = words[-2:]
    if len(mover) != 1 or mover not in _MOVER_LETTERS:
        raise InputError(f"malformed position: the player is R, B, G, Y or -, not {mover[:20]!r}")
    position[MOVER] = _MOVER_LETTERS.index(mover)
    position[DOUBLES] = _number(doubles, 2, "the count of doubles")
    for colour in " ".join(words[:-2]).split("/"):
        _read_colour(colour, position)
    _check(position)


def _number(word: str, most: int, what: str) -> int:
    if not word or word.strip("0123456789"):
        raise InputError(f"malformed position: {what} is a number, not {word[:20]!r}")
    if len(word) > 9 or int(word) > most:
        raise InputError(f"impossible position: {what} is at most {most}, not {word[:20]}")
    return int(word)


def _read_colour(text: str, position: bytearray) -> None:
    parts = [part.strip() for part in text.split(":")]
    letter = parts[0]
    if len(parts) != 2 or len(letter) != 1 or letter not in SEAT_LETTERS:
        raise InputError(f"malformed position: expected R:, B:, G: or Y: at {text[:20]!r}")
    seat = SEAT_LETTERS.index(letter)
    if position[SEATED] >> seat & 1:
        raise InputError(f"malformed position: {letter} is given twice")
    position[SEATED] |= 1 << seat
    words = [word.strip() for word in parts[1].split(",")]
    if len(words) != 4:
        raise InputError(f"malformed position: {letter} needs 4 tokens, not {len(words)}")
    position[4 * seat : 4 * seat + 4] = bytes(
        sorted(
            CIRCLE if word == "-" else START + _number(word, HOME - START, "a step")
            for word in words
        )
    )


def _check(position: bytearray) -> None:
    if position[SEATED] not in SEATED_BY_PLAYERS.values():
        raise InputError("impossible position: the colours are R and G, R, B and G, or all four")
    seats = seats_of(position)
    owners: dict[int, int] = {}
    for index in range(16):
        seat = index >> 2
        place = PLACES[PROGRESSES * seat + position[index]]
        if place < TRACK_SQUARES and owners.setdefault(place, seat) != seat:
            both = f"{SEAT_LETTERS[owners[place]]} and {SEAT_LETTERS[seat]}"
            raise InputError(f"impossible position: {both} are both on track square {place}")

    finished = [SEAT_LETTERS[seat] for seat in seats if position[4 * seat] == HOME]
    mover = position[MOVER]
    if len(finished) > 1:
        raise InputError(f"impossible position: {' and '.join(finished)} cannot both have won")
    if finished and (mover != OVER or position[DOUBLES]):
        raise InputError(f"impossible position: {finished[0]} has won, so it must end in - 0")
    if not finished and mover == OVER:
        raise InputError("impossible position: the game is not over until four tokens are home")
    if not finished and mover not in seats:
        raise InputError(f"impossible position: {SEAT_LETTERS[mover]} is not in this game")
