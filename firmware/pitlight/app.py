"""The one loop: sensors, then lights, then one slice of whatever else is most pressing."""

from pitlight import games, sound
from pitlight.buttons import Buttons
from pitlight.colours import WHITE
from pitlight.display.screen import Screen, wrap
from pitlight.grid import CODE_CELLS, cell_name
from pitlight.lights import signals
from pitlight.lights.lamp import Lamp
from pitlight.packing import Packed, forget, load_packed
from pitlight.play.host import SETTLE_MS, Host
from pitlight.play.table import Table
from pitlight.ports import KNOB, TICKS_MASK, since_ms
from pitlight.sensing.classifier import Classifier
from pitlight.sensing.overlay import OverlayReader
from pitlight.store.storage import Storage
from pitlight.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from pitlight.link import Link
    from pitlight.menu import Dialog
    from pitlight.ports import Board

_CHORES_EVERY_MS = const(10)
_TEND_EVERY_MS = const(20)
_SAVE_CALIBRATION_MS = const(15_000)


class App:
    def __init__(self, board: "Board", resume: bool = True) -> None:
        self.board = board
        self.storage = Storage(board.files, board.description.NAME)
        self.settings = self.storage.settings
        self.classifier = Classifier(self.storage.calibration)
        self.lamp = Lamp(board)
        self.sound = sound.Sound(board)
        self.host: Host | None = None
        self.dialog: Dialog | None = None
        self.busy = True  # the next tick has something to do
        self._resume = resume
        self._screen = Screen(board)
        self._buttons = Buttons()
        self._overlay = OverlayReader(self.classifier.cells, board.ticks_ms())
        self._link: Link | None = None
        self._codes: array[int] | None = None
        self._chores_ms = self._tended_ms = self._touched_ms = board.ticks_ms()
        self._chores_due = self._stale_scene = self._stale_words = True
        self._untidy = self._words_hidden = False
        self._apply_settings()

    def tick(self) -> None:
        """Most ticks only take a scan and think: a call costs the chip 12 us, so few are made."""
        now_ms = self.board.ticks_ms()
        codes = self.board.scan()
        classifier = self.classifier
        if codes is not None:
            self._codes = codes
            if self.dialog:
                self.dialog.scanned(codes)
            if classifier.update(codes, now_ms):
                self._touch(now_ms)
                self.cells_changed(now_ms)
                self._light(now_ms)
                self.busy = self._chores_due = True
                return
        overdue = (now_ms - self._chores_ms) & TICKS_MASK >= _CHORES_EVERY_MS
        if classifier.debouncing and not overdue:
            self.busy = True  # only the next scan matters now
        elif overdue or self._chores_due:
            self._chores_ms = now_ms
            self._chores_due = self._chores(now_ms)
            thinking = self.host is not None and self.host.table.mode.thinking is not None
            self.busy = self._chores_due or (thinking and not self.dialog) or classifier.debouncing
        elif self.busy and self.host and not self.dialog:
            self._chores_due = not self.host.think()

    def refresh(self) -> None:
        self._stale_scene = self._chores_due = True

    # Input

    def cells_changed(self, now_ms: int) -> None:
        self._overlay.notice(now_ms)
        if self.host:
            self.host.cells_changed(now_ms)
        self._stale_words = True

    def _touch(self, now_ms: int) -> None:
        self._touched_ms = now_ms
        self.lamp.wake(now_ms)
        if self.dialog and self.dialog.closes_at_a_touch:
            self.dialog = None

    def _take_controls(self, now_ms: int) -> None:
        button = self._buttons.pressed(self.board.buttons(), now_ms)
        clicks = self.board.knob_clicks()
        if not (button or clicks):
            return
        asleep = self.lamp.asleep
        self.lamp.wake(now_ms)
        if asleep:
            return
        self._stale_words = True
        listener = self.dialog or self.host
        if self.dialog or clicks or button == KNOB:
            self.sound.play(sound.CLICK)
        if button == KNOB and not self.dialog:
            load_packed("pitlight.menu")
            from pitlight.menu import Menu

            self.dialog = Menu(self)
            forget("pitlight.menu")
        elif listener:
            if clicks:
                listener.turn(clicks)
            if button:
                listener.press(button)

    def change_setting(self, key: str, value: str) -> None:
        if self.settings.get(key) != value:
            self.settings.set(key, value)
            self._apply_settings()
            if self.host:
                self.host.settings_changed(key)
            self.refresh()

    def _apply_settings(self) -> None:
        self.lamp.level = int(self.settings.get("brightness"))
        self.sound.enabled = self.settings.get("sound") == "on"

    # Output

    def _light(self, now_ms: int) -> bool:
        """True if the lights have changed, or are waiting to."""
        host, lamp = self.host, self.lamp
        stale = self._stale_scene or (host is not None and host.table.stale)
        if stale:
            lamp.scene.clear()
            self._stale_scene = False
            if host:
                host.table.stale = False
            if not (self.dialog and self.dialog.paint()):
                if host:
                    host.paint()
                elif not self._overlay.unsure:
                    lamp.scene.light(CODE_CELLS, signals.mark(signals.PUT, WHITE))
            lamp.restart(now_ms)
            self._stale_words = self._untidy = True
        return not lamp.tick(now_ms) or stale

    def _write_words(self) -> None:
        self._stale_words, self._words_hidden = False, self.lamp.asleep
        if self._words_hidden:
            self._screen.write([])
        elif self.dialog:
            self._screen.write(*self.dialog.words())
        elif self.host:
            self._screen.write([self.host.title, self._warning()] + self.host.words())
        else:
            advice = "" if self._overlay.unsure else "Lay an overlay on the board to choose a game."
            self._screen.write(["Pitlight", self._warning()] + wrap(advice))

    def _warning(self) -> str:
        if self.storage.disk_full:
            return "Disk full: not saved"
        cell = self.classifier.first_blind()
        return f"Sensor {cell_name(cell)} is out" if cell >= 0 else ""

    # Chores

    def _chores(self, now_ms: int) -> bool:
        """Controls, time and lights, then one slice of work. True if more may be waiting."""
        self._take_controls(now_ms)
        self.sound.tick(now_ms)
        host = self.host
        if host:
            host.keep_time(now_ms, paused=self.dialog is not None)
        if self._light(now_ms):
            return True
        if self._overlay.unsure:
            if self._overlay.settle(now_ms):
                self._change_game()
            if not self._overlay.unsure:
                self.refresh()
            return True
        if host and (host.work(now_ms) or self._save_game(host, now_ms)):
            return True
        if self._stale_words or self._words_hidden != self.lamp.asleep:
            self._write_words()
            if self._link:
                self._link.report()
            return True
        unsent = self._screen.send()
        return self._serve_link() or self._tidy(now_ms) or unsent

    def park(self) -> None:
        """Save the game, and give its memory back."""
        if self.host:
            self.save()
            parked = self.host.table.game.name
            self.host = self.dialog = None
            self.settings.use(None)
            games.unload(parked)

    def _change_game(self) -> None:
        self.park()
        self._screen.forget()
        with Packed():
            for name in games.names():
                if self._overlay.code == games.module(name).OVERLAY_CODE:
                    cells = self.classifier.cells
                    table = Table(self.board, name, self.settings, self.sound, cells)
                    table.open(self._resume)
                    self.host, self._resume = Host(table, self.lamp.scene), True
                    return

    def _serve_link(self) -> bool:
        line = self.board.read_line()
        if line is None:
            return False
        if self._link is None:
            with Packed():
                from pitlight.link import Link

                self._link = Link(self)
        self._link.serve(line)
        return True

    def save(self) -> None:
        """Write the game now, whatever hands are doing."""
        if self.host:
            for journal in self.host.table.take_unsaved():
                self.storage.save_game(journal)

    def _save_game(self, host: Host, now_ms: int) -> bool:
        session = host.table.session
        if session and host.first_landing():
            session.journal.prepare()
            return True
        if not (session and session.journal.waiting and self.storage.is_new(session.journal)):
            return False
        # Wait for a pause between moves, unless a second move would then be at risk.
        if session.journal.waiting_moves < 2 and not host.is_resting(now_ms):
            return False
        was_full = self.storage.disk_full
        self.save()
        self._stale_words = self._stale_words or was_full != self.storage.disk_full
        return True

    def _tidy(self, now_ms: int) -> bool:
        still_ms = since_ms(now_ms, self._touched_ms)
        if self._untidy:
            # Just after one lift or drop is the least likely time for the next.
            self._untidy = False
            self.board.tidy_heap()
        elif self.settings.changed and still_ms >= SETTLE_MS:
            self.storage.save_settings()
        elif self.storage.calibration.changed and still_ms >= _SAVE_CALIBRATION_MS:
            self.storage.save_calibration()
        elif self._codes and since_ms(now_ms, self._tended_ms) >= _TEND_EVERY_MS:
            self._tended_ms = now_ms
            if not self.classifier.tend(self._codes):
                return False
            self.cells_changed(now_ms)
        else:
            return False
        return True
