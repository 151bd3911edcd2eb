"""The interface of every game's computer player.

Thinking is a generator that yields at least every 2.5 ms of chip time, so that scanning and lights
go on, and returns its answer. It may be dropped at any yield. A level is a fixed amount of work:
the same state, level and Chance give the same answer on the desktop and the chip.
"""

import sys

from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any, TypeVar

    from pitlight.chance import Chance
    from pitlight.games.game import Game, State

    Answer = TypeVar("Answer")
    Think = TypeVar("Think", bound=Callable[..., Generator[None, None, Any]])

TOP_LEVEL = const(5)

GOOD = const(0)
FAIR = const(1)
POOR = const(2)

_HALF_A_SLICE_US = const(1200)
_CLOCK_MASK = const(0x3FFFFFFF)


class Thinker:
    """Constructed with the game. Its long-lived buffers are allocated then."""

    def __init__(self, game: "Game") -> None:
        pass

    def under(self, game: "Game") -> "Thinker":
        """Its successor for other rule options. One with large buffers should hand them on."""
        return type(self)(game)

    def move(
        self, state: "State", level: int, chance: "Chance"
    ) -> "Generator[None, None, list[int]]":
        """The steps that finish the move from this state, which may be in mid-move."""
        raise NotImplementedError

    def grades(self, state: "State") -> "Generator[None, None, dict[int, int]]":
        """GOOD, FAIR or POOR for each of the state's steps, by the best move it leads to."""
        raise NotImplementedError

    def choice(self, position: "State", level: int) -> "Generator[None, None, str]":
        """One of the game's `choices`. Only games that offer any write this."""
        raise NotImplementedError


class TableFile:
    """Stays open, because opening a file takes the chip longer than a slice of thinking may."""

    def __init__(self, path: str, header: bytes) -> None:
        self._file = open(path, "rb")  # noqa: SIM115
        if self._file.read(len(header)) != header:
            raise ValueError(f"{path} is from another version: flash the board again")

    def __del__(self) -> None:
        if hasattr(self, "_file"):
            self._file.close()

    def read_into(self, offset: int, buffer: "Any") -> None:  # noqa: ANN401
        """The offset counts the header. Read at most a kilobyte between two yields."""
        self._file.seek(offset)
        self._file.readinto(buffer)


def grade(loss: int, good_within: int, fair_within: int) -> int:
    return GOOD if loss <= good_within else FAIR if loss <= fair_within else POOR


def in_slices(
    thinking: "Generator[None, None, Answer]", now_us: "Callable[[], int]"
) -> "Generator[None, None, Answer]":
    """Join short pieces of thinking until the clock says that one more might overrun a slice."""
    try:
        while True:
            start_us = now_us()
            next(thinking)
            while (now_us() - start_us) & _CLOCK_MASK < _HALF_A_SLICE_US:
                next(thinking)
            yield
    except StopIteration as stop:
        answer: Answer = stop.value
        return answer


def paced(think: "Think") -> "Think":
    """Decorates a method whose pieces, from one yield to the next, take at most half a slice.

    Each pause cools the chip's flash cache, so there the pieces are joined by the clock. Elsewhere
    each piece is a slice, which keeps the simulator deterministic.
    """
    if sys.platform == "rp2":
        from time import ticks_us

        return lambda *arguments: in_slices(think(*arguments), ticks_us)
    return think


def conclude(thinking: "Generator[None, None, Answer]") -> "Answer":
    """Think to the end without a pause."""
    try:
        while True:
            next(thinking)
    except StopIteration as stop:
        answer: Answer = stop.value
        return answer
