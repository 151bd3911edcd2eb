"""Goes back to what a game's file holds: to resume it, or to take moves back."""

from pitlight import games
from pitlight.errors import InputError
from pitlight.games.game import NOBODY, ROLL
from pitlight.play.session import Session
from pitlight.store.journal_reading import entry_at, latest, open_journal
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pitlight.games.game import Game, State
    from pitlight.ports import Files
    from pitlight.store.journal import Entry

# However damaged the files are, resuming must end well before the watchdog restarts the board.
_MOST_LINES_TRIED = const(128)
_MOST_FILES_TRIED = const(2)


def _position_after(game: "Game", entry: "Entry") -> "State":
    """Raises InputError for an entry that this game cannot have made."""
    position = game.restore(entry.snapshot)
    if entry.move and entry.seat not in game.playing(position):
        raise InputError("the move was made by nobody")
    return position


def _fitting_roll(game: "Game", position: "State", roll: tuple[int, ...]) -> tuple[int, ...]:
    """A stored roll, or none if it cannot have been made there."""
    if not roll or len(roll) != game.dice or game.mover(position) == NOBODY:
        return ()
    return roll if ROLL in (game.choices(position) or (ROLL,)) else ()


def reopen(files: "Files", file_name: str, fallback: "Game", seed: int) -> Session | None:
    """A game file at its last good move. The fallback's rules and `seed` replace a lost header."""
    journal = open_journal(files, fallback.name, file_name)
    game = fallback
    if journal.rules is None:
        journal.rules, journal.seed = fallback.rules, seed
    elif journal.rules != fallback.rules:
        game = games.load(fallback.name, journal.rules)
    for entry, roll, taken_back in latest(journal, _MOST_LINES_TRIED):
        try:
            session = Session(game, journal, entry, _position_after(game, entry))
        except InputError:
            continue
        session.roll = _fitting_roll(game, session.position, roll)
        session.taken_back = taken_back
        return session
    return None


def resume(files: "Files", fallback: "Game", seed: int) -> Session | None:
    """The newest saved game of this kind, or the one before if nothing in it can be read."""
    from pitlight.store import game_files

    try:
        names = [
            name
            for name in game_files.oldest_first(files)
            if game_files.game_of(name) == fallback.name
        ]
        for file_name in reversed(names[-_MOST_FILES_TRIED:]):
            session = reopen(files, file_name, fallback, seed)
            if session:
                if file_name != names[-1]:
                    session.journal.file_name = game_files.bring_forward(files, file_name)
                return session
    except (OSError, InputError):
        pass  # A later release's game, for one, is left as it is.
    return None


def take_back(session: Session) -> "Entry | None":
    """Undo the last move, which keeps its roll. Returns it, or None if there is none."""
    undone = session.entry
    try:
        earlier = entry_at(session.journal, undone.previous)
        if earlier is None:
            return None
        session.position = _position_after(session.game, earlier)
    except (OSError, InputError):
        return None
    session.entry, session.taken_back = earlier, True
    session.roll = _fitting_roll(session.game, session.position, undone.roll)
    session.journal.return_to(earlier)
    if session.roll:
        session.journal.add_roll(session.roll)
    return undone


def _has_move_by(session: Session, seats: list[int]) -> bool:
    entry: Entry | None = session.entry
    try:
        while entry and entry.moves and entry.seat not in seats:
            entry = entry_at(session.journal, entry.previous)
    except OSError:
        return False
    return bool(entry and entry.moves)


def take_back_turn(session: Session, seats: list[int]) -> bool:
    """Undo as far as the last move by one of these that was no pass. False if none went."""
    undid, going_on = False, _has_move_by(session, seats)
    while going_on:
        after = session.game.arrange(session.position)
        undone = take_back(session)
        if undone is None:
            break
        passed = undone.roll and session.game.arrange(session.position) == after
        undid, going_on = True, bool(passed) or undone.seat not in seats
    return undid
