"""Before the dice are on the table: waiting for Go, a choice in words, or a real roll."""

from pitlight import sound
from pitlight.games.game import ROLL
from pitlight.games.opponent import TOP_LEVEL
from pitlight.lights.signals import BREATHE, mark
from pitlight.play.modes.mode import Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pitlight.games.game import State
    from pitlight.play.painter import Painter
    from pitlight.play.table import Table


class Choosing(Mode):
    """Go rolls. Where the game offers other choices, the knob picks what Go does."""

    def __init__(self, table: "Table", state: "State") -> None:
        super().__init__(table, state)
        self.words = table.game.choices(state) or (ROLL,)
        self._index = 0
        self._hinted = ""

    def go(self) -> None:
        self.table.choose(self.words[self._index])

    def turn(self, clicks: int) -> None:
        if self.table.openings.can_change_starter():
            super().turn(clicks)
        else:
            self._index = (self._index + clicks) % len(self.words)

    def hint(self) -> None:
        if len(self.words) > 1 and self.table.seats.help_for(self.seat) != "none":
            self.thinking = self.table.opponent().choice(self.state, TOP_LEVEL)
        else:
            super().hint()

    def thought(self, answer: str) -> None:
        self._index, self._hinted = self.words.index(answer), answer

    def paint(self, painter: "Painter") -> None:
        super().paint(painter)
        painter.go()
        # A glowing pip in each empty field asks for the roll.
        for corner in self.table.game.layout.dice_corners if ROLL in self.words else ():
            painter.scene.die(corner, 1, mark(BREATHE, painter.seat_colour(self.seat)))

    def headline(self) -> str:
        table = self.table
        if self.thinking:
            return "Thinking"
        if self._hinted:
            return "Hint: " + self._hinted
        assert table.session
        last = table.session.entry
        if last.moves and not last.roll and len(self.words) == 1:
            return f"{table.seats.name(last.seat)} chose {last.move}"
        return super().headline()

    def advice(self) -> str:
        word = self.words[self._index]
        others = " or ".join(other for other in self.words if other != word)
        return f"Press Go to {word}." + (f" Turn the knob to {others}." if others else "")


class EnteringRoll(Mode):
    """Real dice: the knob sets each face, and Go takes it."""

    knob_picks_starter = False

    def __init__(self, table: "Table", state: "State") -> None:
        super().__init__(table, state)
        self._faces = [1]

    def turn(self, clicks: int) -> None:
        self._faces[-1] = (self._faces[-1] - 1 + clicks) % 6 + 1

    def go(self) -> None:
        if len(self._faces) == self.table.game.dice:
            self.table.roll(tuple(self._faces))
        else:
            self.table.sound.play(sound.CLICK)
            self._faces.append(1)

    def back(self) -> None:
        if len(self._faces) > 1:
            self._faces.pop()
        else:
            super().back()

    def paint(self, painter: "Painter") -> None:
        super().paint(painter)
        colour = painter.seat_colour(self.seat)
        painter.dice(tuple(self._faces), colour)
        corner = self.table.game.layout.dice_corners[len(self._faces) - 1]
        painter.scene.die(corner, self._faces[-1], mark(BREATHE, colour))
        painter.go()

    def headline(self) -> str:
        return self.table.seats.name(self.seat) + " rolls " + " ".join(map(str, self._faces))

    def advice(self) -> str:
        return f"Turn the knob to match die {len(self._faces)}, then press Go."
