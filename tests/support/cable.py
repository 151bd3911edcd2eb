"""A USB cable to an emulated board that runs only while the computer waits for it.

So a command meets the same board at the same emulated times, however busy the machine is.
"""

import contextlib

import pytest
import serial
from mpremote import transport_serial

_SLICE_US = 250


class Cable(serial.SerialBase):
    def __init__(self, rig, url, do_not_open=False, **options):
        self._rig = rig
        self._arrived = bytearray()
        super().__init__(**options)
        self.port = url
        if not do_not_open:
            self.open()

    def open(self):
        self._rig.receive_bytes()  # What the board said to a closed port is lost.
        self.is_open = True

    def close(self):
        self.is_open = False

    def _reconfigure_port(self):
        pass

    @property
    def in_waiting(self):
        return len(self._arrived)

    def write(self, data):
        self._rig.send_bytes(data)
        return len(data)

    def read(self, size=1):
        self.await_bytes(size, self.timeout)
        data = bytes(self._arrived[:size])
        del self._arrived[:size]
        return data

    def await_bytes(self, count, limit_s):
        end_us = self._rig.now_us + 1e6 * limit_s
        while len(self._arrived) < count and self._rig.now_us < end_us:
            self._rig.run(_SLICE_US)
            self._arrived += self._rig.receive_bytes()


class _BoardTime:
    """Stands in for mpremote's `time`, so that its waits and timeouts are the board's."""

    def __init__(self, rig):
        self._rig = rig

    def plug_in(self, url, **options):
        self._cable = Cable(self._rig, url, **options)
        return self._cable

    def monotonic(self):
        return self._rig.now_us / 1e6

    def sleep(self, duration_s):
        self._cable.await_bytes(1, duration_s)


@contextlib.contextmanager
def in_step(rig):
    """Switch on, and yield a port for commands that run in this process."""
    time = _BoardTime(rig)
    rig.power(True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(serial, "serial_for_url", time.plug_in)
        patch.setattr(transport_serial, "time", time)
        yield "emulated"
