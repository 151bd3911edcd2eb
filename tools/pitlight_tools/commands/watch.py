"""`pitlight watch`: mirror a connected board in a browser."""

import argparse
import contextlib
import sys
import threading
import time
from typing import TYPE_CHECKING

from pitlight.errors import InputError
from pitlight_tools.device import link, ports

if TYPE_CHECKING:
    from pitlight_sim.page.server import Publish

RETRY_S = 1.0
REMIND_S = 2.0  # a board that has restarted has forgotten that it is watched
REPLY_WAIT_S = 5.0

_USUAL_PAGE_PORT = 8325
_LISTEN_S = 0.1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    ports.add_port_argument(parser)
    parser.add_argument(
        "--page-port",
        type=int,
        default=_USUAL_PAGE_PORT,
        metavar="N",
        help="default %(default)s; 0 is any",
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the page's address")


class WatchedBoard:
    """This server.Source only listens, so the page cannot change the board."""

    def __init__(self, port: str | None) -> None:
        from pitlight_sim.page.mirror import Mirror

        self._port = port
        self._mirror = Mirror()
        self._stopped = threading.Event()
        self._trouble: str | None = None

    def receive(self, text: str) -> None:
        raise InputError("this page only watches the board")

    def set_watched(self, watched: bool) -> None:
        """Moves are noted with no page open too."""

    def stop(self) -> None:
        self._stopped.set()

    def run(self, publish: "Publish") -> None:
        from pitlight_sim.page.mirror import blank

        publish(blank(None, "Waiting for the board"))
        while not self._stopped.is_set():
            try:
                with link.connect(self._port) as board:
                    self._follow(board, publish)
            except InputError as error:
                self._report(str(error), publish)
                self._stopped.wait(RETRY_S)

    def _follow(self, board: link.Link, publish: "Publish") -> None:
        remind_s = 0.0
        while not self._stopped.is_set():
            if time.monotonic() >= remind_s:
                board.ask("watch on", REPLY_WAIT_S)
                self._report("", publish)
                remind_s = time.monotonic() + REMIND_S
            if (line := board.receive(_LISTEN_S)) is not None:
                publish(self._mirror.hear(line))
                remind_s = time.monotonic() + REMIND_S
        with contextlib.suppress(InputError):
            board.ask("watch off", RETRY_S)

    def _report(self, trouble: str, publish: "Publish") -> None:
        if trouble != self._trouble:
            self._trouble = trouble
            publish({"connection": {"trouble": trouble}})
            print(f"Waiting: {trouble}" if trouble else "Watching the board", file=sys.stderr)


def run(arguments: argparse.Namespace) -> None:
    from pitlight_sim.page import server

    try:
        listener = server.listen(arguments.page_port)
    except InputError as error:
        raise InputError(str(error).replace("--port", "--page-port")) from None
    with listener:
        serving = server.serve(WatchedBoard(arguments.port), listener, server.VIEWING_PAGE)
        server.run_until_stopped(serving, server.address_of(listener), not arguments.no_browser)
