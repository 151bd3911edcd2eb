"""The interface of every game's computer player.

Thinking is a generator that yields at least every 2 ms of chip time, so that scanning and lights
go on, and returns its answer. It may be dropped at any yield. A level is a fixed amount of work:
the same state, level and Chance give the same answer on the desktop and the chip.
"""

from pitlight.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import TypeVar

    from pitlight.chance import Chance
    from pitlight.games.game import Game, State

    Answer = TypeVar("Answer")

TOP_LEVEL = const(5)

GOOD = const(0)
FAIR = const(1)
POOR = const(2)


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


def conclude(thinking: "Generator[None, None, Answer]") -> "Answer":
    """Think to the end without a pause."""
    try:
        while True:
            next(thinking)
    except StopIteration as stop:
        answer: Answer = stop.value
        return answer
