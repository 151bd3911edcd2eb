"""The log of unexpected exceptions, which `pitlight doctor` shows."""

import io
import sys

from pitlight import VERSION
from pitlight.store import game_files
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pitlight.ports import Files

FAULTS = "faults.log"
_LONGEST_BYTES = 6000


def log_fault(files: "Files", error: Exception) -> None:
    """A fault that is in the log already is not written again."""
    report = io.StringIO()
    report.write(f"pitlight-fault 1 firmware {VERSION}\n")
    if sys.implementation.name == "micropython":
        sys.print_exception(error, report)
    else:
        __import__("traceback").print_exception(error, file=report)
    try:
        with files.open(FAULTS, "rb") as file:
            logged = file.read(_LONGEST_BYTES)
    except OSError:
        logged = b""
    entry = report.getvalue().encode()[:_LONGEST_BYTES]
    if entry in logged:
        return
    if len(logged) + len(entry) > _LONGEST_BYTES:
        files.rename(FAULTS, FAULTS + ".old")
        logged = b""
    game_files.write_at(files, FAULTS, len(logged), [entry])
