"""A game as its moves, and the steps that make up each one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from pitlight.games.game import NOBODY, Game, State
from pitlight.play.session import Session
from pitlight.store import journal
from pitlight_host.board_files import MemoryFiles
from pitlight_host.results import Steps, ways

UNFINISHED = "unfinished"


class Entry(NamedTuple):
    """A move, a choice such as `double`, or a resignation."""

    before: State
    seat: int
    roll: tuple[int, ...]
    move: str
    after: State


@dataclass
class Record:
    game: Game
    start: State
    entries: list[Entry] = field(default_factory=list)
    first_number: int = 1  # It is higher if earlier moves were lost.
    notes: list[str] = field(default_factory=list)

    @property
    def ending(self) -> Session:
        """Returns the game as the board would hold it after the last move."""
        if not self.entries:
            return session_at(self.game, self.start)
        last = self.entries[-1]
        return session_at(self.game, last.after, last.seat, last.move)


def session_at(
    game: Game, position: State, last_seat: int = NOBODY, last_move: str = ""
) -> Session:
    unsaved = journal.Journal(MemoryFiles(), game.name)
    return Session(game, unsaved, journal.Entry("", last_seat, (), last_move), position)


def seat_name(game: Game, seat: int) -> str:
    return game.seats[seat][0]


def result_text(session: Session) -> str:
    if session.mover != NOBODY:
        return UNFINISHED
    if session.winner != NOBODY:
        return f"{seat_name(session.game, session.winner)} wins"
    return "draw" if session.resigned == NOBODY else "no winner"


def rolled(game: Game, position: State, roll: tuple[int, ...]) -> State:
    return game.roll(position, roll) if roll else position


def find_move(
    game: Game, state: State, move: str, wanted: Callable[[State], bool]
) -> tuple[Steps, State] | None:
    """Finds the legal move written so, in any letter case, or else in another order."""
    words, reordered = move.lower().split(), None
    for steps, after in ways(game, state, wanted):
        written = game.describe(state, steps).lower().split()
        if written == words:
            return steps, after
        if reordered is None and sorted(written) == sorted(words):
            reordered = steps, after
    return reordered


def steps_of(game: Game, entry: Entry) -> Steps:
    """A choice or a resignation has no steps."""
    if len(entry.roll) != game.dice:
        return ()
    state = rolled(game, entry.before, entry.roll)
    found = find_move(game, state, entry.move, lambda after: after == entry.after)
    return found[0] if found else ()
