"""GNU Backgammon as a peer, driven through its command line over a pipe."""

import random
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

from pitlight.errors import InputError
from pitlight.games.backgammon.moves import advance
from pitlight.games.backgammon.state import BAR, DICE, OFF
from pitlight.games.game import DONE, Game, State
from pitlight_tools.games.matches import Player

_SET_UP = (
    "set threads 1",
    "set player 0 human",
    "set player 1 human",
    "set automatic roll off",
    "set jacoby off",
    "set evaluation chequerplay evaluation plies 0",
    "set evaluation chequerplay evaluation cubeful off",
    "set confirm new off",
)
_END_OF_ANSWER = "pitlight-end"  # not a command, so gnubg names it in a complaint
_HINT = re.compile(r"^ +\d+\. Cube\w+ \d-ply +(.*?) +Eq\.: +(\S+)", re.MULTILINE)
_SLOTS = {"bar": BAR, "off": OFF}


class Gnubg:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdin and process.stdout
        self._commands, self._answers = process.stdin, process.stdout

    def ask(self, *commands: str) -> str:
        print(*commands, _END_OF_ANSWER, sep="\n", file=self._commands, flush=True)
        lines: list[str] = []
        for line in self._answers:
            lines.append(line)
            if _END_OF_ANSWER in line:
                return "".join(lines).rpartition("Unknown keyword")[0]
        raise OSError(f"gnubg stopped after {commands[-1]!r}")

    def hints(self, game: Game, state: State, count: int) -> list[tuple[str, float]]:
        """The best plays of a roll, with their cubeless equities."""
        dice = f"set dice {state[DICE]} {state[DICE + 1]}"
        # Afresh each time, because gnubg slows down as its record of a game grows.
        answer = self.ask("new session", f"set board {game.text(state)}", dice, f"hint {count}")
        return [(play, float(equity)) for play, equity in _HINT.findall(answer)]

    def player(self, game: Game) -> Player:
        def move(state: State, rng: random.Random) -> State:
            if game.steps(state) == [DONE]:
                return game.play(state, DONE)
            return played(game, state, self.hints(game, state, 1)[0][0])

        return move


def played(game: Game, state: State, play: str) -> State:
    """The position after a play in gnubg's notation, taken on trust."""
    board = bytearray(state)
    for word in play.replace("*", "").split():
        path, _, times = word.rstrip(")").partition("(")
        slots = [_SLOTS[name] if name in _SLOTS else int(name) for name in path.split("/")]
        for start, end in list(pairwise(slots)) * int(times or 1):
            advance(board, start, start - end)
    return game.play(bytes(board), DONE)


def _program() -> str:
    program = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")
    if program is None:
        raise InputError("GNU Backgammon is not installed: Debian's package is gnubg")
    return program


@contextmanager
def running() -> Iterator[Gnubg]:
    """At 0-ply, cubeless, with none of the user's own settings."""
    with (
        tempfile.TemporaryDirectory() as preferences,
        subprocess.Popen(
            [_program(), "--tty", "--quiet", "--no-rc", "--lang=C", "-s", preferences],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ) as process,
    ):
        gnubg = Gnubg(process)
        gnubg.ask(*_SET_UP)
        yield gnubg
