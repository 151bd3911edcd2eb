"""Runs a simulation against the wall clock on a thread of its own, as a server.Source."""

import functools
import queue
import time
import traceback
from collections.abc import Callable

from pitlight.errors import InputError
from pitlight.lights.signals import PHASE_MS
from pitlight_sim.page import messages
from pitlight_sim.page.playing import Playing
from pitlight_sim.page.server import Publish
from pitlight_sim.page.setting_up import UnconfirmedError
from pitlight_sim.simulation import Simulation

_MOST_WAITING_MESSAGES = 200
_MOST_CATCH_UP_MS = 2 * PHASE_MS  # A slow rig runs late, rather than ever further behind.
_SAVING_MS = 1200  # With hands still for this long the firmware saves, even in mid-move.
_SLICE_MS = 5  # This is shorter than any note of the piezo.
_LONGEST_SILENCE_S = 0.15  # A longer job, as on the emulated chip, is shown under way.


class LiveBoard:
    """Time stands still while no page is open. `on_rest` is called as it stops, with all saved."""

    def __init__(
        self,
        simulation: Simulation,
        name: str,
        on_overlay: Callable[[str], None] = lambda _: None,
        on_rest: Callable[[], None] = lambda: None,
    ) -> None:
        self._on_rest = on_rest
        self._simulation = simulation
        self._playing = Playing(simulation, on_overlay)
        self._name = name
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._watched = False
        self._publish: Publish
        self._published_s = 0.0
        simulation.on_wait, simulation.slice_ms = self._look_in, _SLICE_MS

    def receive(self, text: str) -> None:
        message = messages.parse(text)
        if self._jobs.qsize() >= _MOST_WAITING_MESSAGES:
            raise InputError("the board is still busy with earlier actions")
        self._jobs.put(lambda: self._playing.handle(message))

    def set_watched(self, watched: bool) -> None:
        self._watched = watched
        self._jobs.put(self._playing.let_go if watched else self._come_to_rest)

    def stop(self) -> None:
        self._jobs.put(self._come_to_rest)
        self._jobs.put(None)

    def run(self, publish: Publish) -> None:
        self._publish = publish
        self._simulation.table.lay(self._name)
        self._publish_changes()
        self._attempt(functools.partial(self._playing.open, self._name))
        last_s = time.monotonic()
        while True:
            self._publish_changes()
            rest_s = max(0, last_s + PHASE_MS / 1000 - time.monotonic())
            try:
                job = self._jobs.get(timeout=rest_s if self._watched else None)
            except queue.Empty:
                now_s = time.monotonic()
                passed_ms, last_s = min((now_s - last_s) * 1000, _MOST_CATCH_UP_MS), now_s
                self._attempt(functools.partial(self._pass_time, passed_ms))
                continue
            if job is None:
                return
            self._attempt(job)
            # The job has moved the clock on. Resting now lets the server's thread send its reply.
            last_s = time.monotonic()

    def _pass_time(self, duration_ms: float) -> None:
        """Stop once a page asks for something, for time is costly while a computer thinks."""
        while duration_ms > 0 and self._jobs.empty():
            self._playing.pass_time(min(duration_ms, _SLICE_MS))
            duration_ms -= _SLICE_MS

    def _publish_changes(self) -> None:
        self._publish(self._playing.changes())
        self._published_s = time.monotonic()

    def _look_in(self) -> None:
        self._playing.listen()
        if time.monotonic() - self._published_s > _LONGEST_SILENCE_S:
            self._publish_changes()

    def _come_to_rest(self) -> None:
        self._playing.come_to_rest()
        self._simulation.wait(_SAVING_MS)
        self._on_rest()

    def _attempt(self, job: Callable[[], None]) -> None:
        try:
            job()
        except UnconfirmedError as question:
            self._publish({"question": {"text": str(question), "players": question.players}})
        except InputError as error:
            self._publish({"notice": {"text": str(error)}})
        except Exception as error:
            # As on the chip, a fault in the firmware is logged and the saved game resumes.
            traceback.print_exc()
            self._playing.restart()
            self._publish({"notice": {"text": f"the board restarted after a fault: {error!r}"}})
