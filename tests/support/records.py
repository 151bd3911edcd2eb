"""Saved games for tests, played at random through the firmware's own Session."""

import contextlib
import random
import re
import subprocess
import sys
from subprocess import PIPE

from pitlight import games
from pitlight.games.game import LAST, NOBODY, ROLL
from pitlight.play import session as sessions
from pitlight.play.history import take_back
from pitlight_host.board_files import MemoryFiles
from pitlight_host.records import saved
from pitlight_tools.main import main


def make_move(session, rng):
    """One random move or choice, saved. Returns its seat, roll, move and position."""
    game = session.game
    choices = () if session.roll else game.choices(session.position)
    word = rng.choices(choices, (8, 1))[0] if choices else ROLL
    if word == ROLL:
        if game.dice and not session.roll:
            session.roll_dice()
        state, steps = session.state, []
        while not steps or not steps[-1] & LAST:
            steps.append(rng.choice(game.steps(state)))
            state = game.play(state, steps[-1])
        session.commit(game.describe(session.state, steps), state)
    else:
        session.commit(word, game.choose(session.position, word))
    session.journal.flush()
    return session.entry.seat, session.entry.roll, session.entry.move, session.position


def play(files, game, seed=0, most_moves=10_000, start=None, take_backs=0.0):
    """The session, and the moves that stand."""
    rng, made = random.Random(seed), []
    start = start or game.start(game.player_counts[-1], 0)
    session = sessions.begin(files, game, start, rng.getrandbits(30))
    session.journal.flush()
    while session.mover != NOBODY and len(made) < most_moves:
        if made and rng.random() < take_backs:
            take_back(session)
            made.pop()
        else:
            made.append(make_move(session, rng))
    return session, made


def play_match(files, game, seed):
    played, start = [], game.start(2, 0)
    while start:
        played.append(play(files, game, seed + len(played), start=start, take_backs=0.1))
        start = game.next_game(played[-1][0].position, NOBODY)
    return played


def record_of(name, seed=0, most_moves=10_000, **rules):
    files = MemoryFiles()
    play(files, games.load(name, rules), seed, most_moves)
    return saved.saved_games(files.contents)[0].records[0]


def command(capsys, *words):
    """The status, output and errors of `pitlight WORDS`."""
    status = main([str(word) for word in words])
    return status, *capsys.readouterr()


@contextlib.contextmanager
def running(*words):
    """The page address of a `pitlight` process, which may chatter but must stop cleanly."""
    program = [sys.executable, "-c", "from pitlight_tools.main import main; exit(main())"]
    with subprocess.Popen([*program, *words], stdout=PIPE, stderr=PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()
            errors = process.communicate(timeout=60)[1]
    assert process.returncode == 0
    assert "Traceback" not in errors
