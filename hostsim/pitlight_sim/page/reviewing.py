"""One page's way through records: which is open, which move is shown, and its mistakes."""

import base64
from collections.abc import Generator
from pathlib import Path

from pitlight import games
from pitlight.errors import InputError
from pitlight.games.opponent import POOR, Thinker
from pitlight.notation import pairs_text
from pitlight_host.records import stored, text
from pitlight_host.records.analysis import Mistake, judge
from pitlight_host.records.record import UNFINISHED, Record, result_text, session_at
from pitlight_host.records.saved import SavedGame, saved_games
from pitlight_sim.page import messages, parts, viewing
from pitlight_sim.page.parts import Part

_NAME_LETTERS = 80
_FLAG = (bool, (False, True))
_INDEX = (int, range(2**31))
_KINDS: messages.Kinds = {
    "open": {"index": _INDEX},
    "file": {"name": (str, None), "base64": (str, None)},
    "show": {"index": _INDEX, "better": _FLAG},
    "analyse": {"on": _FLAG},
}

Parts = dict[str, Part]


def _title(name: str) -> str:
    return str(games.module(name).TITLE) if name in games.names() else name


class Reviewing:
    """Index 0 of a record is its start, and index n is the position after its nth entry."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._listed: list[tuple[str, SavedGame | Record]] = []
        self._chosen = -1
        self._record: Record | None = None
        self._index = 0
        self._judged: dict[int, Mistake | None] = {}
        self._analysis: Generator[None, None, None] | None = None

    @property
    def analysing(self) -> bool:
        return self._analysis is not None

    def begin(self, file: Path | None) -> Parts:
        """Opens the file, or else the newest game that can be read."""
        for saved in reversed(saved_games(stored.read_folder(self._folder))):
            label = f"{saved.number}: {_title(saved.name)}, {saved.moves} moves, {saved.summary}"
            if saved.session and saved.damaged:
                self._listed += self._labelled(label, saved.records)
            elif saved.session:
                self._listed.append((label, saved))
        if file:
            return self._add(file.name, text.read_file(file))
        return self._open(0) if self._listed else self._list_part()

    def handle(self, line: str) -> Parts:
        message = messages.parse(line, _KINDS, messages.MOST_REVIEW_BYTES)
        if message["type"] == "file":
            return self._take_file(message["name"][:_NAME_LETTERS], message["base64"])
        if message["type"] == "open":
            return self._open(message["index"])
        if self._record is None:
            raise InputError("open a record first")
        if message["type"] == "show":
            return self._show(self._record, message["index"], message["better"])
        self._analysis = self._analyse(self._record) if message["on"] else None
        return self._marks(self._record)

    def think(self) -> Parts:
        """Does a slice of the analysis. Nothing is new until it has judged another move."""
        analysis, self._analysis, judged = self._analysis, None, len(self._judged)
        assert analysis and self._record
        try:
            next(analysis)
        except StopIteration:
            return self._marks(self._record)
        self._analysis = analysis
        return self._marks(self._record) if len(self._judged) > judged else {}

    @staticmethod
    def _labelled(label: str, records: list[Record]) -> list[tuple[str, SavedGame | Record]]:
        several = len(records) > 1
        return [(label + f" ({n})" * several, each) for n, each in enumerate(records, 1)]

    def _take_file(self, name: str, encoded: str) -> Parts:
        try:
            return self._add(name, text.read(base64.b64decode(encoded, validate=True)))
        except ValueError as error:
            raise InputError(f"cannot open {name}: {error}") from None

    def _add(self, name: str, records: list[Record]) -> Parts:
        self._listed[:0] = self._labelled(name, records)
        return self._open(0)

    def _list_part(self) -> Parts:
        labels = [label for label, _ in self._listed]
        return {"records": {"labels": labels, "chosen": self._chosen, "mostBytes": text.MOST_BYTES}}

    def _open(self, index: int) -> Parts:
        if index >= len(self._listed):
            raise InputError("there is no such record")
        found = self._listed[index][1]
        record = found.records[0] if isinstance(found, SavedGame) else found
        self._chosen, self._record, self._judged, self._analysis = index, record, {}, None
        game, result = record.game, result_text(record.ending)
        rows = [
            viewing.move_row(game, number, entry.seat, entry.roll, entry.move)
            for number, entry in enumerate(record.entries, record.first_number)
        ]
        about = [pairs_text(game.rules), *record.notes, "" if result == UNFINISHED else result]
        opened = {
            "overlay": parts.overlay(game.name),
            "moves": {"rows": rows, "about": " · ".join(filter(None, about))},
        }
        return self._list_part() | opened | self._marks(record) | self._show(record, 0, False)

    def _show(self, record: Record, index: int, better: bool) -> Parts:
        game, self._index = record.game, min(index, len(record.entries))
        entry = record.entries[self._index - 1] if self._index else None
        mistake = self._judged.get(self._index) if better else None
        entry = mistake.better if mistake else entry
        if entry:
            session = session_at(game, entry.after, entry.seat, entry.move)
            drawn = viewing.board(game, entry.after, entry.seat, entry.roll)
        else:
            session = session_at(game, record.start)
            drawn = viewing.board(game, record.start, session.mover, ())
        view = {
            "index": self._index,
            "better": mistake is not None,
            "arrows": viewing.arrows(game, entry),
            "standing": viewing.standing(session),
        }
        return drawn | {"view": view}

    def _analyse(self, record: Record) -> Generator[None, None, None]:
        """Judges the moves from the one on view onwards, and then round from the first."""
        thinker: Thinker = games.load_opponent(record.game)
        count = len(record.entries)
        while unjudged := set(range(1, count + 1)) - self._judged.keys():
            index = min(unjudged, key=lambda index: (index < self._index, index))
            self._judged[index] = yield from judge(record.game, thinker, record.entries[index - 1])
            yield

    def _marks(self, record: Record) -> Parts:
        mistakes = {
            index: {"poor": found.grade == POOR, "better": found.better.move}
            for index, found in self._judged.items()
            if found
        }
        progress = {"done": len(self._judged), "total": len(record.entries)}
        return {"marks": progress | {"running": self.analysing, "mistakes": mistakes}}
