"""The knob's menu. Turning moves the bar; the knob's switch or Go changes a line; Back leaves."""

from pitlight.display.screen import ROWS, ends, wrap
from pitlight.lights import signals
from pitlight.ports import BACK, HINT
from pitlight.store.settings import PERSON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable

    from pitlight.app import App
    from pitlight.store.settings import Setting

    Action = tuple[str, str, Callable[[], None]]  # label, question to confirm, what it does

_ASKING = (signals.PUT, signals.TAKE, signals.WRONG, signals.STEADY, signals.AGAIN, signals.CAPTURE)
_MOST_DISPUTED_CELLS = 4


class Dialog:
    """Takes over the display and the controls."""

    closes_at_a_touch = True

    def __init__(self, app: "App") -> None:
        self.app = app

    def press(self, button: int) -> None:
        raise NotImplementedError

    def turn(self, clicks: int) -> None:
        raise NotImplementedError

    def words(self) -> tuple[list[str], int]:
        """The display's rows, and which of them is highlighted."""
        raise NotImplementedError

    def paint(self) -> bool:
        """True if it has drawn the scene itself, in place of the game."""
        return False

    def scanned(self, codes: "array[int]") -> None:
        """Every scan, for a dialog that measures."""


class Menu(Dialog):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._index = 0
        self._confirming = False
        self._actions: list[Action] = [("Close menu", "", lambda: None)]
        self._settings: list[Setting] = app.settings.offered
        self._note = ""
        table = app.host.table if app.host else None
        if table:
            self._actions.append(("New game", "Start a new game?", lambda: table.set_up(True)))
            resigner = table.session.next_person(table.seats.is_person) if table.session else -1
            if resigner >= 0:
                question = f"Does {table.seats.name(resigner)} give up?"
                self._actions.append(("Resign", question, table.resign))
            if self._disputed_cells():
                question = "Are the pieces right where the lights ask for a change?"
                self._actions.append(("Sensor is wrong", question, self._skip_disputed_cells))
            if not table.game.dice:
                self._settings = [each for each in self._settings if each[0] != "dice"]
        # With no game to go back to, a noisy sensor must not keep a builder from these two.
        self.closes_at_a_touch = table is not None
        self._actions.append(("Check board", "", lambda: self._service(False)))
        self._actions.append(("Calibrate", "", lambda: self._service(True)))

    def _service(self, calibrate: bool) -> None:
        from pitlight.service.launch import Launch

        self.app.dialog = Launch(self.app, calibrate)

    def _disputed_cells(self) -> list[int]:
        """The few cells that the lights ask to have changed, if a sensor could be to blame."""
        host, marks = self.app.host, self.app.lamp.scene.marks
        if host is None or host.table.touch_play:
            return []
        cells = [cell for cell in host.table.game.layout.cells if marks[cell] & 15 in _ASKING]
        return cells if len(cells) <= _MOST_DISPUTED_CELLS else []

    def _skip_disputed_cells(self) -> None:
        for cell in self._disputed_cells():
            self.app.classifier.skip(cell)
        self.app.cells_changed(self.app.board.ticks_ms())

    def turn(self, clicks: int) -> None:
        self._confirming, self._note = False, ""
        self._index = (self._index + clicks) % (len(self._actions) + len(self._settings))

    def press(self, button: int) -> None:
        if button == BACK:
            if self._confirming:
                self._confirming = False
            else:
                self.app.dialog = None
        elif button == HINT:
            self.turn(1)
        elif self._index >= len(self._actions):
            self._change(self._settings[self._index - len(self._actions)])
        else:
            _, question, action = self._actions[self._index]
            if question and not self._confirming:
                self._confirming = True
            else:
                self.app.dialog = None
                action()

    def _change(self, setting: "Setting") -> None:
        key, _, values = setting
        app = self.app
        app.change_setting(key, values[(values.index(app.settings.get(key)) + 1) % len(values)])
        rules = app.host.table.game.rules if app.host else {}
        later = key in rules and rules[key] != app.settings.get(key)
        self._note = "From the next game" if later else ""

    def _line(self, index: int) -> str:
        if index < len(self._actions):
            return self._actions[index][0]
        key, label, _ = self._settings[index - len(self._actions)]
        value = self.app.settings.get(key)
        return ends(label, "computer " + value if key[:4] == "seat" and value != PERSON else value)

    def words(self) -> tuple[list[str], int]:
        if self._confirming:
            label, question, _ = self._actions[self._index]
            return [label, ""] + wrap(question) + ["", ends("Go: yes", "Back: no")], 0
        count, shown = len(self._actions) + len(self._settings), ROWS - 1
        first = max(0, min(self._index - shown // 2, count - shown))
        lines = [self._line(index) for index in range(first, min(count, first + shown))]
        title = self._note or ends("Menu", f"{self._index + 1}/{count}")
        return [title] + lines, 1 + self._index - first
