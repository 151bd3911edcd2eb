"""The base of every mode: a position at rest, with the way back lit if pieces stray from it."""

from pitlight import sound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from pitlight.games.game import State
    from pitlight.play.painter import Painter
    from pitlight.play.table import Table

READY = "ready"
MOVING = "moving"
WRONG = "wrong"
OVER = "over"

WAY_BACK = "Take away what blinks. Put pieces where lights fill up."


class Mode:
    # A long computation, run a slice at a time; its answer goes to `thought`.
    thinking: "Generator[None, None, Any] | None" = None
    words: tuple[str, ...] = ()  # what Go can do before a roll
    knob_picks_starter = True

    def __init__(self, table: "Table", state: "State") -> None:
        self.table = table
        self.state = state
        self.counts = table.game.arrange(state)
        self.seat = table.game.mover(state)

    def begin(self) -> None:
        """The table has entered this mode."""

    def condition(self) -> str:
        return READY if self.table.reading.matches(self.counts) else WRONG

    def is_in_hand(self) -> bool:
        """True if a piece is about to land, so that the lights must not be held up."""
        return False

    def pieces_moved(self) -> None:
        """The lights are waiting: do only what they need."""

    def work(self) -> bool:
        """A slice of what could wait until after the lights. False if there was nothing to do."""
        return False

    def settled(self) -> None:
        """Hands have been still for a moment."""

    def timeout(self) -> None:
        """The time given to `table.wake_in` has passed."""

    def thought(self, answer: "Any") -> None:  # noqa: ANN401
        pass

    def touched(self, place: int) -> None:
        """In touch play, the magnet has been set down on a place."""

    def go(self) -> None:
        self.table.sound.play(sound.NO_MOVE)

    def back(self) -> None:
        self.table.take_back(self.state)

    def hint(self) -> None:
        self.table.sound.play(sound.NO_MOVE)

    def turn(self, clicks: int) -> None:
        self.table.change_starter(clicks)

    def paint(self, painter: "Painter") -> None:
        self.paint_position(painter, self.state, self.counts)
        painter.tasks(self.state, self.counts, self.counts)

    def paint_position(self, painter: "Painter", state: "State", counts: bytearray) -> None:
        """All that is on show whatever hands are doing."""
        table = self.table
        if table.touch_play:
            painter.pieces(state, counts)
        painter.unseen(state, counts)
        painter.scores(state)
        if self.seat >= 0:
            painter.turn(self.seat)
            if table.session and table.session.roll:
                used = table.game.dice_used(state)
                painter.dice(table.session.roll, painter.seat_colour(self.seat), used)

    def shown_state(self) -> "State | None":
        """The state whose scores and remark belong on the display."""
        return self.state

    def headline(self) -> str:
        return self.table.seats.name(self.seat) + " to play"

    def advice(self) -> str:
        return ""
