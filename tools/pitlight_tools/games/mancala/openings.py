"""Writes the opening book with the chip's own search, given far more work and memory."""

from collections import deque
from collections.abc import Iterator

from pitlight.games.game import source
from pitlight.games.mancala import searcher
from pitlight.games.mancala.rules import Rules
from pitlight.games.mancala.tables import BOOK_POSITIONS, book_key
from pitlight.games.opponent import conclude
from pitlight_tools.games.native import compiled_copy

BOOK_BYTES = 7 * BOOK_POSITIONS
_WORK = 1_500_000
_FIRST_WORK = 60_000_000  # The earliest positions get the most of this: they are met most often.


def records(game: Rules, effort: float) -> Iterator[bytes]:
    """From either seat, against any reply, those with the fewest replies before them first."""
    search = compiled_copy(searcher).Searcher(game, memory_bits=18, slice_work=1 << 29)
    waiting = deque((game.start(2, 0), seat) for seat in (0, 1))
    known: set[bytes] = set()
    while len(known) < BOOK_POSITIONS * effort:
        state, seat = waiting.popleft()
        steps = game.steps(state)
        if game.mover(state) != seat:
            waiting.extend((game.play(state, step), seat) for step in steps)
        elif book_key(state) not in known:
            assert book_key(state), "a bin is too full for the book"
            known.add(book_key(state))
            work = int(effort * (_WORK + _FIRST_WORK / len(known)))
            best, _ = conclude(search.values(state, steps, work))
            waiting.appendleft((game.play(state, best), seat))
            yield book_key(state) + bytes([source(best) % 7])
