"""Records from a board's game files, which the firmware's own code reads."""

import functools
import itertools
from collections.abc import Iterator

from pitlight import games
from pitlight.errors import InputError
from pitlight.games.game import NOBODY, Game, State
from pitlight.play.history import reopen
from pitlight.play.session import Session
from pitlight.store import game_files, journal
from pitlight.store.journal_reading import entry_at, latest
from pitlight.store.seal import unseal
from pitlight_host.records import stored
from pitlight_host.records.record import Entry, Record, result_text

_Saved = tuple[journal.Entry, State]


def _restored(game: Game, entry: journal.Entry | None) -> _Saved | None:
    if entry is None:
        return None
    try:
        position = game.restore(entry.snapshot)
    except InputError:
        return None
    sound = entry.seat in game.playing(position) and len(entry.roll) in (0, game.dice)
    return (entry, position) if sound or not (entry.moves or entry.move) else None


def _stretches(session: Session) -> Iterator[list[_Saved]]:
    """Lists the game's unbroken runs of entries, newest first, without take-backs."""
    game, situations = session.game, latest(session.journal)
    saved = _restored(game, session.entry)
    while saved:
        stretch = []
        while saved:
            stretch.append(saved)
            saved = _restored(game, entry_at(session.journal, saved[0].previous))
        yield stretch[::-1]
        # Before a lost entry, the game went on from the latest situation with fewer moves.
        oldest = stretch[-1][0]
        for entry, _, taken_back in situations:
            if entry.offset <= oldest.offset and not taken_back:
                break
        earlier = (entry for entry, _, _ in situations if entry.moves < oldest.moves - 1)
        found = (_restored(game, entry) for entry in earlier if entry.offset < oldest.offset)
        saved = next(filter(None, found), None)


class SavedGame:
    """One game file. Its moves are read only when `records` is asked for."""

    def __init__(self, contents: stored.Contents, file_name: str) -> None:
        self.number = game_files.number_of(file_name)
        self.name = game_files.game_of(file_name)
        self.session: Session | None = None
        self._faults: list[str] = []
        try:
            self._open(contents, file_name)
        except InputError as error:
            self._faults.append(str(error))

    def _open(self, contents: stored.Contents, file_name: str) -> None:
        files, usual = stored.as_files(contents), games.load(self.name)
        settings = stored.settings_of(contents)
        lines = [unseal(line) for line in contents[file_name].split(b"\n") if line.strip()]
        if damaged := lines.count(None):
            self._faults.append(f"{damaged} saved line{' is' if damaged == 1 else 's are'} damaged")
        settings.use(usual)
        session = reopen(files, file_name, games.load(self.name, settings.rules(usual)), seed=0)
        if session is None or not _restored(session.game, session.entry):
            raise InputError("no position in it can be read")
        if not game_files.header(files, file_name):
            self._faults.append("its rule options are lost, so those in the settings are assumed")
        self.session = session

    @property
    def moves(self) -> int:
        return self.session.entry.moves if self.session else 0

    @property
    def damaged(self) -> bool:
        return bool(self._faults)

    @property
    def summary(self) -> str:
        """Gives the result, and says whether the file is damaged."""
        if self.session is None:
            return "unreadable"
        return result_text(self.session) + (" (damaged)" if self.damaged else "")

    @functools.cached_property
    def records(self) -> list[Record]:
        """There is one record, or if moves are lost one for each run of good moves, with notes."""
        if self.session is None:
            raise InputError(f"game {self.number} cannot be read: {'; '.join(self._faults)}")
        records: list[Record] = []
        last_number = 0
        for stretch in reversed(list(_stretches(self.session))):
            first, start = stretch[0]
            record = Record(self.session.game, start, first_number=first.moves + 1)
            for (_, before), (entry, after) in itertools.pairwise(stretch):
                record.entries.append(Entry(before, entry.seat, entry.roll, entry.move, after))
            record.notes += [] if records else self._faults
            if first.moves == last_number + 1:
                record.notes.append(f"move {first.moves} is lost")
            elif first.moves > last_number:
                record.notes.append(f"moves {last_number + 1} to {first.moves} are lost")
            records.append(record)
            last_number = stretch[-1][0].moves
        return records

    def continues(self, earlier: "SavedGame") -> bool:
        """Tells whether this is the next game of that one's match."""
        ours, theirs = self.session, earlier.session
        if not ours or not theirs or theirs.mover != NOBODY or ours.game.rules != theirs.game.rules:
            return False
        opening = theirs.game.next_game(theirs.position, theirs.resigned)
        return opening is not None and opening == self.records[0].start


def saved_games(contents: stored.Contents) -> list[SavedGame]:
    """The oldest game comes first. A game that is only set up is left out."""
    found = (
        SavedGame(contents, name) for name in game_files.oldest_first(stored.as_files(contents))
    )
    return [saved for saved in found if saved.moves or saved.session is None]


def match_of(chosen: SavedGame, kept_games: list[SavedGame]) -> list[SavedGame]:
    """Returns the games of its match in order, or just the game itself."""
    same = [saved for saved in kept_games if saved.name == chosen.name]
    first = last = same.index(chosen)
    while first > 0 and same[first].continues(same[first - 1]):
        first -= 1
    while last + 1 < len(same) and same[last + 1].continues(same[last]):
        last += 1
    return same[first : last + 1]
