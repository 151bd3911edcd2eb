"""Writes whatever has changed. An erase stops the chip for 50 ms or more, so callers pick when."""

from pitlight.sensing.calibration import Calibration
from pitlight.store.document import CALIBRATION, SETTINGS, read_document, write_document
from pitlight.store.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pitlight.ports import Files
    from pitlight.store.journal import Journal


class Storage:
    def __init__(self, files: "Files", board_name: str) -> None:
        self._files = files
        self.settings = Settings(read_document(files, SETTINGS))
        self.calibration = Calibration(board_name)
        self.calibration.adopt(read_document(files, CALIBRATION))
        self._refused = b""  # the game's lines that the disk last had no room for
        self._put_off = False  # it was the heap that had none
        # Documents to try again after the next move. True: the disk had no room. False: the heap.
        self._unsaved: dict[str, bool] = {}

    @property
    def disk_full(self) -> bool:
        return bool(self._refused and not self._put_off) or any(self._unsaved.values())

    def is_new(self, journal: "Journal") -> bool:
        """After a failure, only something new is worth another try."""
        return journal.waiting != self._refused

    def save_game(self, journal: "Journal") -> None:
        put_off, self._put_off = self._put_off, False
        try:
            journal.flush()
        except OSError:
            journal.waiting_moves = 0
        except MemoryError:
            # The heap clears when the move in hand ends, so one more try is worth waiting for.
            if put_off:
                raise
            self._put_off = True
        self._refused = journal.waiting
        if self._unsaved and not self._refused:
            self.settings.changed |= SETTINGS in self._unsaved
            self.calibration.changed |= CALIBRATION in self._unsaved
            self._unsaved = {}

    def save_settings(self) -> None:
        self.settings.changed = False
        self._save(SETTINGS)

    def save_calibration(self) -> None:
        self.calibration.changed = False
        self._save(CALIBRATION)

    def _save(self, name: str) -> None:
        self._unsaved.pop(name, None)
        try:
            content = self.settings.stored if name == SETTINGS else self.calibration.as_stored()
            write_document(self._files, name, content)
        except (OSError, MemoryError) as error:
            self._unsaved[name] = isinstance(error, OSError)
