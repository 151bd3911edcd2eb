"""Saved games for the benchmarks, played at random through the firmware's own Session."""

import random
from pathlib import Path

from pitlight.games.game import LAST, NOBODY, ROLL, Game, State
from pitlight.play import session as sessions
from pitlight.play.session import Session
from pitlight_host.board_files import FolderFiles


def begin(game: Game, folder: Path, chance: random.Random, start: State | None = None) -> Session:
    """Begins a saved game, by default with as many players as the game takes."""
    start = start or game.start(game.player_counts[-1], 0)
    return sessions.begin(FolderFiles(folder), game, start, chance.getrandbits(30))


def roll(session: Session) -> None:
    """Plays up to the mover's first step. Each question before it gets its usual answer."""
    game = session.game
    while (choices := game.choices(session.position)) and choices[0] != ROLL:
        session.commit(choices[0], game.choose(session.position, choices[0]))
    if game.dice:
        session.roll_dice()
    session.journal.flush()


def move(session: Session, chance: random.Random) -> None:
    game, state = session.game, session.state
    steps: list[int] = []
    while not steps or not steps[-1] & LAST:
        steps.append(chance.choice(game.steps(state)))
        state = game.play(state, steps[-1])
    session.commit(game.describe(session.state, steps), state)
    session.journal.flush()


def save_match(game: Game, folder: Path, chance: random.Random) -> int:
    """Saves a match, or one game where there are no matches. Returns how many games."""
    start: State | None = game.start(2, 0)
    count = 0
    while start:
        session = begin(game, folder, chance, start)
        while session.mover != NOBODY:
            roll(session)
            move(session, chance)
        start, count = game.next_game(session.position, NOBODY), count + 1
    return count
