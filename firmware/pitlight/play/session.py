"""One game in progress: its position, its dice and its past. It knows nothing of hands."""

from pitlight import games
from pitlight.chance import roll_dice
from pitlight.errors import InputError
from pitlight.games.game import NOBODY, ROLL, Game, State
from pitlight.store import game_files
from pitlight.store.journal import FIRST, Entry, Journal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pitlight.ports import Files

RESIGN = "resign"

# However damaged the files are, resuming must end well before the watchdog restarts the board.
_MOST_LINES_TRIED = 128
_MOST_FILES_TRIED = 2


def _position_after(game: Game, entry: Entry) -> State:
    """Raises InputError for an entry that this game cannot have made."""
    position = game.restore(entry.snapshot)
    if entry.move and entry.seat not in game.playing(position):
        raise InputError("the move was made by nobody")
    return position


def _fitting_roll(game: Game, position: State, roll: tuple[int, ...]) -> tuple[int, ...]:
    """A stored roll, or none if it cannot have been made there."""
    if not roll or len(roll) != game.dice or game.mover(position) == NOBODY:
        return ()
    return roll if ROLL in (game.choices(position) or (ROLL,)) else ()


class Session:
    def __init__(self, game: Game, journal: Journal, entry: Entry, position: State) -> None:
        self.game = game
        self.journal = journal
        self.entry = entry
        self.position = position
        self.roll: tuple[int, ...] = ()
        self.taken_back = False  # the pieces may not have followed yet
        self.scripted_rolls: dict[int, tuple[int, ...]] = {}

    @property
    def state(self) -> State:
        """Where the next move starts: the position, with the dice if they are rolled."""
        return self.game.roll(self.position, self.roll) if self.roll else self.position

    @property
    def resigned(self) -> int:
        return self.entry.seat if self.entry.move == RESIGN else NOBODY

    @property
    def mover(self) -> int:
        return self.game.mover(self.state) if self.resigned == NOBODY else NOBODY

    @property
    def winner(self) -> int:
        if self.resigned == NOBODY:
            return self.game.winner(self.position)
        others = [seat for seat in self.game.playing(self.position) if seat != self.resigned]
        return others[0] if len(others) == 1 else NOBODY

    @property
    def next_roll(self) -> int:
        """The number of the first roll that has not been made."""
        return self.entry.rolls + bool(self.roll)

    def next_person(self, is_person: "Callable[[int], bool]") -> int:
        """The mover, or in the computer's turn the person after it; NOBODY if there is none."""
        if self.mover == NOBODY:
            return NOBODY
        seats = self.game.playing(self.position)
        at = seats.index(self.mover)
        people = [seat for seat in seats[at:] + seats[:at] if is_person(seat)]
        return people[0] if people else NOBODY

    def roll_dice(self, real_roll: tuple[int, ...] = ()) -> None:
        number = self.entry.rolls
        roll = real_roll or self.scripted_rolls.get(number)
        self.roll = roll or roll_dice(self.journal.seed, number, self.game.dice)
        self.journal.add_roll(self.roll)

    def withdraw_roll(self) -> None:
        """For a real roll that was entered wrongly."""
        self.roll = ()
        self.journal.return_to(self.entry)

    def _has_move_by(self, seats: list[int]) -> bool:
        entry: Entry | None = self.entry
        try:
            while entry and entry.moves and entry.seat not in seats:
                entry = self.journal.entry_at(entry.previous)
        except OSError:
            return False
        return bool(entry and entry.moves)

    def commit(self, move: str, position: State, seat: int = NOBODY) -> None:
        """`seat` is the mover unless it is given."""
        roll = () if move == RESIGN else self.roll
        entry = Entry(self.game.snapshot(position), self.mover if seat < 0 else seat, roll, move)
        entry.previous = self.entry.offset
        if self.journal.outgrown and not self.journal.waiting_moves:
            self.journal, entry.previous = self.journal.sequel(), FIRST
        entry.moves = self.entry.moves + 1
        entry.rolls = self.entry.rolls + bool(roll)
        self.journal.add(entry)
        self.entry, self.position, self.roll, self.taken_back = entry, position, (), False

    def take_back(self) -> Entry | None:
        """Undo the last move, which keeps its roll. Returns it, or None if there is none."""
        undone = self.entry
        try:
            earlier = self.journal.entry_at(undone.previous)
            if earlier is None:
                return None
            self.position = _position_after(self.game, earlier)
        except (OSError, InputError):
            return None
        self.entry, self.taken_back = earlier, True
        self.roll = _fitting_roll(self.game, self.position, undone.roll)
        self.journal.return_to(earlier)
        if self.roll:
            self.journal.add_roll(self.roll)
        return undone

    def take_back_turn(self, seats: list[int]) -> bool:
        """Undo as far as the last move by one of these that was no pass. False if none went."""
        undid, going_on = False, self._has_move_by(seats)
        while going_on:
            after = self.game.arrange(self.position)
            undone = self.take_back()
            if undone is None:
                break
            passed = undone.roll and self.game.arrange(self.position) == after
            undid, going_on = True, bool(passed) or undone.seat not in seats
        return undid


def begin(
    files: "Files", game: Game, position: State, seed: int, after: Session | None = None
) -> Session:
    """A new game. `after` is the one that it replaces, whose file stays as a record."""
    journal = Journal(files, game.name)
    journal.begin(game.rules, seed, after.journal if after and not after.entry.moves else None)
    entry = Entry(game.snapshot(position))
    journal.add(entry)
    return Session(game, journal, entry, position)


def reopen(files: "Files", file_name: str, fallback: Game, seed: int) -> Session | None:
    """A game file at its last good move. The fallback's rules and `seed` replace a lost header."""
    journal = Journal(files, fallback.name, file_name)
    game = fallback
    if journal.rules is None:
        journal.rules, journal.seed = fallback.rules, seed
    elif journal.rules != fallback.rules:
        game = games.load(fallback.name, journal.rules)
    for entry, roll, taken_back in journal.latest(_MOST_LINES_TRIED):
        try:
            session = Session(game, journal, entry, _position_after(game, entry))
        except InputError:
            continue
        session.roll = _fitting_roll(game, session.position, roll)
        session.taken_back = taken_back
        return session
    return None


def resume(files: "Files", fallback: Game, seed: int) -> Session | None:
    """The newest saved game of this kind, or the one before if nothing in it can be read."""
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
        pass  # a later release's game, for one, is left as it is
    return None
