"""Exchanges lines with the running firmware over its USB link. Play goes on meanwhile."""

import contextlib
import time
from collections import deque
from collections.abc import Iterator

import serial

from pitlight.errors import InputError
from pitlight_host.link_fields import parse_fields
from pitlight_tools.device import DeviceError, ports

REPLY_WAIT_S = 10.0
_POLL_S = 0.05
_LONGEST_LINE_BYTES = 65536


class Link:
    def __init__(self, connection: serial.Serial) -> None:
        self._connection = connection
        self._partial = b""
        self._unasked: deque[str] = deque()

    @contextlib.contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            port = self._connection.port
            raise DeviceError(f"lost the board on {port}: check its cable") from error

    def _next_line(self, deadline: float) -> str | None:
        while not self._partial.endswith(b"\n"):
            with self._guarded():
                self._partial += self._connection.readline(_LONGEST_LINE_BYTES)
            self._partial = self._partial[-_LONGEST_LINE_BYTES:]
            if time.monotonic() >= deadline and not self._partial.endswith(b"\n"):
                return None
        line, self._partial = self._partial, b""
        return line.decode(errors="replace").rstrip("\r\n")

    def receive(self, wait_s: float) -> str | None:
        """Returns the next line that was not a reply, such as `state`, or None if none comes."""
        if self._unasked:
            return self._unasked.popleft()
        return self._next_line(time.monotonic() + wait_s)

    def ask(self, request: str, wait_s: float = REPLY_WAIT_S) -> dict[str, str]:
        """Returns the fields of the board's `ok`. Its `error` is raised as an InputError."""
        # A control character would stop the firmware, or start a second request.
        if not (request.isascii() and request.isprintable()):
            raise InputError(f"the board takes only plain ASCII text, not {request[:40]!r}")
        with self._guarded():
            self._connection.write(request.encode() + b"\n")
        deadline = time.monotonic() + wait_s
        while time.monotonic() < deadline and (line := self._next_line(deadline)) is not None:
            if line.partition("\t")[0] == "ok":
                return parse_fields(line)
            if line.startswith("error "):
                raise InputError(line.removeprefix("error "))
            self._unasked.append(line)
        raise DeviceError(
            f"Pitlight does not answer on {self._connection.port}: plug the board in again, "
            "or install the firmware with `pitlight flash`"
        )


@contextlib.contextmanager
def connect(port: str | None = None) -> Iterator[Link]:
    with ports.open_port(ports.find(port), _POLL_S) as connection:
        yield Link(connection)
