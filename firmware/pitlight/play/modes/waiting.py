"""Modes in which people only watch: a pass, the computer's thinking, and the end of the game."""

from pitlight import sound
from pitlight.colours import WHITE
from pitlight.games.game import DONE, NOBODY
from pitlight.games.layout import NOWHERE
from pitlight.lights.signals import AGAIN, STEADY
from pitlight.play.modes.mode import OVER, Mode
from pitlight.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pitlight.games.game import State
    from pitlight.play.painter import Painter
    from pitlight.play.table import Table

_PASS_SHOWN_MS = const(2400)
_CELEBRATION_MS = const(6400)
_PAUSE_BEFORE_ROLL_MS = const(500)


def outcome(table: "Table") -> str:
    """Of its session, which must be over."""
    session = table.session
    assert session
    if session.winner == NOBODY:
        return "A draw" if session.resigned == NOBODY else "Game over"
    ending = " wins this game" if table.openings.in_match() else " wins!"
    return table.seats.name(session.winner) + ending


def final_score(table: "Table") -> "State | None":
    """A state with the score of a session that is over. A resignation may leave none."""
    session = table.session
    assert session
    return session.position if session.resigned == NOBODY else table.openings.in_match()


class Passing(Mode):
    def begin(self) -> None:
        self.table.wake_in(_PASS_SHOWN_MS)

    def timeout(self) -> None:
        self.table.sound.play(sound.NO_MOVE)
        self.table.commit([DONE], self.table.game.play(self.state, DONE))

    def go(self) -> None:
        self.table.commit([DONE], self.table.game.play(self.state, DONE), then_roll=True)

    def paint(self, painter: "Painter") -> None:
        super().paint(painter)
        session = self.table.session
        if session:
            painter.dice(session.roll, painter.seat_colour(self.seat), used=-1)
        obstacle = self.table.game.obstacle(self.state)
        if obstacle != NOWHERE:
            painter.obstacle(obstacle)

    def headline(self) -> str:
        game = self.table.game
        if game.mover(game.play(self.state, DONE)) == self.seat:
            return "Roll again"
        return self.table.seats.name(self.seat) + " cannot move"


class Thinking(Mode):
    """The computer picks its move, which people then make."""

    def begin(self) -> None:
        table = self.table
        self.thinking = table.opponent().move(
            self.state, table.seats.level(self.seat), table.chance()
        )

    def thought(self, answer: list[int]) -> None:
        self.table.follow(answer)

    def paint(self, painter: "Painter") -> None:
        super().paint(painter)
        painter.turn(self.seat, AGAIN)

    def headline(self) -> str:
        return self.table.seats.name(self.seat) + " is thinking"


class Deciding(Thinking):
    """The computer's turn before its roll."""

    def begin(self) -> None:
        self.table.wake_in(_PAUSE_BEFORE_ROLL_MS)

    def timeout(self) -> None:
        table = self.table
        if table.game.choices(self.state):
            self.thinking = table.opponent().choice(self.state, table.seats.level(self.seat))
        else:
            table.roll()

    def thought(self, answer: str) -> None:  # type: ignore[override]
        self.table.choose(answer)

    def go(self) -> None:
        if not self.thinking:
            self.timeout()


class Over(Mode):
    """Moving any piece, or Go, begins the set-up of a rematch."""

    def __init__(self, table: "Table", state: "State") -> None:
        super().__init__(table, state)
        assert table.session
        self.seat = NOBODY
        self._winner = table.session.winner
        self._resigned = table.session.resigned
        self._celebrating = False

    def celebrate(self) -> None:
        self._celebrating = True
        self.table.sound.play(sound.FANFARE)
        self.table.wake_in(_CELEBRATION_MS)

    def timeout(self) -> None:
        self._celebrating = False

    def condition(self) -> str:
        return OVER

    def pieces_moved(self) -> None:
        if not self.table.reading.matches(self.counts):
            self.go()

    def settled(self) -> None:
        if not self._celebrating:
            self.pieces_moved()

    def go(self) -> None:
        self.table.set_up()

    def paint(self, painter: "Painter") -> None:
        self.paint_position(painter, self.state, self.counts)
        colour = WHITE if self._winner == NOBODY else painter.seat_colour(self._winner)
        if self._celebrating:
            painter.celebrate(colour)
        else:
            painter.go()
        if self._winner != NOBODY:
            painter.turn(self._winner, STEADY)

    def shown_state(self) -> "State | None":
        return final_score(self.table)

    def headline(self) -> str:
        return outcome(self.table)

    def advice(self) -> str:
        again = "Press Go" if self.table.touch_play else "Set the pieces up"
        resigned = (
            self.table.seats.name(self._resigned) + " resigned. " if self._resigned >= 0 else ""
        )
        return (
            resigned
            + again
            + (" to play on." if self.table.openings.in_match() else " to play again.")
        )
