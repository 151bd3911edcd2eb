"""Writes the opening book with the chip's own search, given far more work and memory."""

from collections import deque
from collections.abc import Iterator

from pitlight.games.game import source
from pitlight.games.mancala import book
from pitlight.games.mancala.rules import Rules
from pitlight.games.opponent import conclude
from pitlight_tools.games.mancala.compiling import desktop_searcher

POSITIONS = 2000
_WORK = 1_500_000
_FIRST_WORK = 60_000_000  # shared out by rank: the earliest positions are met most often


def records(game: Rules, effort: float) -> Iterator[bytes]:
    """From either seat, against any reply, those with the fewest replies before them first."""
    searcher = desktop_searcher(game, memory_bits=18)
    waiting = deque((game.start(2, 0), seat) for seat in (0, 1))
    known: set[bytes] = set()
    while len(known) < POSITIONS * effort:
        state, seat = waiting.popleft()
        steps = game.steps(state)
        if game.mover(state) != seat:
            waiting.extend((game.play(state, step), seat) for step in steps)
        elif book.key(state) not in known:
            known.add(book.key(state))
            work = int(effort * (_WORK + _FIRST_WORK / len(known)))
            best, _ = conclude(searcher.values(state, steps, work))
            waiting.appendleft((game.play(state, best), seat))
            yield book.key(state) + bytes([source(best) % 7])
