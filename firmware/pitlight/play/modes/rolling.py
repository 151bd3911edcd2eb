"""Until the dice lie still: waiting for Go, a choice in words, a real roll, and the tumble."""

from pitlight import sound
from pitlight.chance import scramble
from pitlight.games.game import ROLL
from pitlight.games.opponent import TOP_LEVEL
from pitlight.play.modes.mode import CHOOSE, Flourish, Mode
from pitlight.play.modes.waiting import Thinking
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pitlight.play.modes.mode import Request
    from pitlight.play.painter import Painter

_PAUSE_BEFORE_ROLL_MS = const(500)


class Choosing(Mode):
    """Go rolls. Where the game offers other choices, the knob picks what Go does."""

    _index = 0
    _hinted = ""

    def begin(self) -> None:
        self.choices = self.game.choices(self.state) or (ROLL,)

    def go(self) -> "Request":
        return CHOOSE, self.choices[self._index]

    def turn(self, clicks: int) -> "Request":
        self._index = (self._index + clicks) % len(self.choices)
        return super().turn(clicks)

    def hint(self) -> None:
        if len(self.choices) > 1 and self.situation.help_for(self.seat) != "none":
            self.think(self.situation.opponent.choice(self.state, TOP_LEVEL))
        else:
            self.refuse()

    def thought(self, answer: str) -> None:
        self._index, self._hinted = self.choices.index(answer), answer

    def paint(self, painter: "Painter") -> None:
        super().paint(painter)
        painter.go()
        # A glowing pip in each empty field asks for the roll.
        for die in range(self.game.dice) if ROLL in self.choices else ():
            painter.glowing_die(die, 1, self.seat)

    def headline(self) -> str:
        if self.thinking:
            return "Thinking"
        if self._hinted:
            return "Hint: " + self._hinted
        assert self.situation.session
        last = self.situation.session.entry
        if last.moves and not last.roll and len(self.choices) == 1:
            return f"{self.situation.name(last.seat)} chose {last.move}"
        return super().headline()

    def advice(self) -> str:
        word = self.choices[self._index]
        others = " or ".join(other for other in self.choices if other != word)
        return f"Press Go to {word}." + (f" Turn the knob to {others}." if others else "")


class Deciding(Thinking):
    """The computer's turn before its roll."""

    def begin(self) -> None:
        self.wake_in(_PAUSE_BEFORE_ROLL_MS)

    def timeout(self) -> "Request":
        situation = self.situation
        if not self.game.choices(self.state):
            return CHOOSE, ROLL
        self.think(situation.opponent.choice(self.state, situation.level(self.seat)))
        return None

    def thought(self, answer: str) -> "Request":
        return CHOOSE, answer

    def go(self) -> "Request":
        return None if self.thinking else self.timeout()


class EnteringRoll(Mode):
    """Real dice: the knob sets each face, and Go takes it."""

    knob_picks_starter = False

    def begin(self) -> None:
        self._faces = [1]

    def turn(self, clicks: int) -> None:
        self._faces[-1] = (self._faces[-1] - 1 + clicks) % 6 + 1

    def go(self) -> "Request":
        if len(self._faces) == self.game.dice:
            return CHOOSE, ROLL, tuple(self._faces)
        self.situation.sound.play(sound.CLICK)
        self._faces.append(1)
        return None

    def back(self) -> "Request":
        if len(self._faces) == 1:
            return super().back()
        self._faces.pop()
        return None

    def paint(self, painter: "Painter") -> None:
        super().paint(painter)
        painter.dice(self._faces, self.seat)
        painter.glowing_die(len(self._faces) - 1, self._faces[-1], self.seat)
        painter.go()

    def headline(self) -> str:
        return self.situation.name(self.seat) + " rolls " + " ".join(map(str, self._faces))

    def advice(self) -> str:
        return f"Turn the knob to match die {len(self._faces)}, then press Go."


class Tumble(Flourish):
    pictures = 10
    headline = "Rolling"
    hides_roll = True

    def __init__(self, dice: int, seat: int, seed: int) -> None:
        self._dice = dice
        self._seat = seat
        self._seed = seed

    def paint(self, painter: "Painter", picture: int) -> None:
        slowed = (self.pictures - picture) ** 2 // 12
        bits = scramble(self._seed, slowed)
        faces = tuple(1 + (bits >> 8 * die) % 6 for die in range(self._dice))
        painter.dice(faces, self._seat)
        painter.turn(self._seat)
