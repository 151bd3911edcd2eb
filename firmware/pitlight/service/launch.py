"""Makes room for a procedure by parking the game, then loads it."""

from pitlight.grid import CODE_CELLS
from pitlight.menu import Dialog
from pitlight.packing import Packed, unload
from pitlight.ports import since_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from pitlight.app import App

_FORGETTING_MS = 150  # the app takes less to see that its overlay has gone


class Blindfold(Dialog):
    """The app goes on seeing one scan, with no overlay in it, so test pieces start no game.

    Afterwards it finds the overlay anew, and brings its game back.
    """

    closes_at_a_touch = False
    still_scan: "array[int] | None" = None

    def scanned(self, codes: "array[int]") -> None:
        if self.still_scan is None:
            self.still_scan = codes[:]
            for cell in CODE_CELLS:
                self.still_scan[cell] = 0  # as from a dead sensor, whose zero is never learned
        codes[:] = self.still_scan


class Launch(Blindfold):
    def __init__(self, app: "App", calibrate: bool) -> None:
        super().__init__(app)
        self._calibrate = calibrate
        self._began_ms = 0
        app.park()
        app.refresh()

    def press(self, button: int) -> None:
        pass

    def turn(self, clicks: int) -> None:
        pass

    def words(self) -> tuple[list[str], int]:
        return ["One moment"], -1

    def paint(self) -> bool:
        return True

    def scanned(self, codes: "array[int]") -> None:
        """Loading waits until now, when nothing on the stack still holds the game."""
        app = self.app
        if self.still_scan is None:
            self._began_ms = app.board.ticks_ms()
        super().scanned(codes)
        if since_ms(app.board.ticks_ms(), self._began_ms) >= _FORGETTING_MS:
            with Packed():
                app.dialog = self._load()
            # Only the dialog now holds the code, so the heap gets it back when the dialog closes.
            unload("pitlight.service")

    def _load(self) -> Dialog:
        from pitlight.service.dialog import ServiceDialog

        app = self.app
        if self._calibrate:
            from pitlight.service.calibrate import Calibrate

            dialog = ServiceDialog(app, Calibrate(app.storage.calibration, app.board.files))
        else:
            from pitlight.service.check import Check

            dialog = ServiceDialog(app, Check())
        dialog.still_scan = self.still_scan
        return dialog
