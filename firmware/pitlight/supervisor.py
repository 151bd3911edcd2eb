"""Keeps the app running: an unexpected exception is logged, and the game resumes."""

from pitlight import memory
from pitlight.app import App
from pitlight.ports import since_ms
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pitlight.ports import Board

_QUICK_FAILURE_MS = const(10_000)
_MOST_FAILURES = const(3)


def recover(board: "Board", app: App | None, error: Exception) -> None:
    """Neither step may keep the other from being tried, nor the board from starting again."""
    try:
        if app:
            app.put_game_away()
    except Exception:
        pass
    try:
        memory.end_loading()
        from pitlight.store.faults import log_fault

        log_fault(board.files, error)
    except Exception:
        pass


def run(board: "Board") -> None:
    """Play until the board restarts, or until KeyboardInterrupt, which is how mpremote gets in."""
    failures, patience = 0, _MOST_FAILURES
    while True:
        began_ms = board.ticks_ms()
        app = None
        # A saved game that fails again and again is left as a record. If that does not help it is
        # tried ever more seldom, because each new game wears the flash and pushes a record out.
        resume = failures < patience
        patience *= 1 if resume else 2
        try:
            memory.collect()
            app = App(board, resume)
            while True:
                app.tick()
        except KeyboardInterrupt:
            if app:
                app.put_game_away()
            raise
        except Exception as error:
            lasted = since_ms(board.ticks_ms(), began_ms) >= _QUICK_FAILURE_MS
            if lasted:
                failures, patience = 0, _MOST_FAILURES
            failures += 1
            # A fault that comes back at once must not wear the flash out.
            if failures <= _MOST_FAILURES:
                recover(board, app, error)
            # Only a restart puts the heap back in one piece.
            if lasted and isinstance(error, MemoryError):
                board.restart([])
