"""Drives the search: its pauses, its questions for the endgame table, and ever deeper passes."""

from pitlight.games.mancala import search
from pitlight.games.mancala.moves import sowing_of
from pitlight.games.mancala.search import VALUE, WHOLE_MOVE, WORK, ZERO
from pitlight.games.mancala.sowing import LEAST, SWEEPS, load
from pitlight.games.mancala.tables import Tables, most_stones
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

    from pitlight.games.mancala.rules import Rules

_MEMORY_BITS = const(9)
_DEEPEST_MOVES = const(30)
_ASK_MOVES = const(4)  # A shallower search costs less than a read of the flash.
_WINDOW = const(3)  # the half stones either side of the last pass's value
_MOST_GAIN = const(200)
_UNLIMITED = const(1 << 29)
# Work is counted in positions. Other jobs are charged about as many as would take the same time.
_SLICE_WORK = const(166)
_BEGIN_WORK = const(26)
_ASK_WORK = const(30)
# These bring the next pause nearer, but leave a level's work, and so its answer, as it is.
_RETURN_DELAY = const(16)
_READ_DELAY = const(50)


class Searcher:
    """The defaults suit the chip. A desktop may give it more memory and no pauses."""

    def __init__(
        self, game: "Rules", memory_bits: int = _MEMORY_BITS, slice_work: int = _SLICE_WORK
    ) -> None:
        self._slice_work = slice_work
        self._space, self._small = search.buffers(game.least_captured, game.sweeps, memory_bits)
        self.tables = Tables()
        self.use(game)

    def use(self, game: "Rules") -> None:
        """Take on a game's rule options and their tables."""
        space = self._space
        space[LEAST], space[SWEEPS] = game.least_captured, game.sweeps
        space[search.ASK_STONES] = most_stones(game)
        space[search.ASK_DEPTH] = _ASK_MOVES * WHOLE_MOVE
        curves = memoryview(self._small)[: search.CURVE_BYTES]
        self.tables.use(game, curves, memoryview(space)[search.LAYERS : search.MEMORY])
        self._work = self._charged = self._pause_at = 0

    def positions(self) -> int:
        """How many the latest answer took."""
        return self._work - self._charged

    def _go_on(self, most_work: int) -> int:
        """The value of the step begun, or 0 if the slice or `most_work` runs out first."""
        space, tables = self._space, self.tables
        while True:
            until = self._pause_at if self._pause_at < most_work else most_work
            if self._work >= until:
                return 0
            space[WORK] = until - self._work
            stop = search.search(space, self._small)
            self._work = until - space[WORK]
            if stop == search.FINISHED:
                self._pause_at -= _RETURN_DELAY
                return space[VALUE]
            if stop:
                reads = tables.reads
                space[VALUE] = ZERO + 2 * tables.gain(space, stop)
                self._pause_at -= _READ_DELAY * (tables.reads - reads)
                self._work += _ASK_WORK
                self._charged += _ASK_WORK

    def values(
        self,
        state: bytes,
        steps: list[int],
        work: int,
        spread: int = 0,
        handicaps: bytes = b"\0\0\0\0\0\0",
        hope: int = 0,
    ) -> "Generator[None, None, tuple[int, list[int]]]":
        """The best step, and each one's value less its bin's handicap, in half stones.

        Values more than `spread` below the best are only upper bounds. The first pass, one move
        deep, is finished whatever the `work` allowed. This is one generator, not a nest of them,
        because each new one would search the chip's heap for room.
        """
        load(self._space, state)
        self._space[search.HOPE] = hope
        search.forget(self._space)
        yield
        order = list(range(len(steps) - 1, -1, -1))
        values, deeper = [ZERO] * len(steps), [ZERO] * len(steps)
        self._work = self._charged = self._pause_at = 0
        for moves in range(1, _DEEPEST_MOVES + 1):
            most_work = work if moves > 1 else _UNLIMITED
            for turn in range(len(order)):
                index = order[turn]
                move = sowing_of(steps[index])
                handicap = handicaps[move & 7]
                # Only a value above the floor matters. Most steps are settled by a narrow window
                # round the last pass's value, and the rest are searched once more.
                floor = deeper[order[0]] - spread + handicap if turn else ZERO - _MOST_GAIN
                guess = values[index] + handicap if spread or not turn else ZERO - _MOST_GAIN
                alpha, beta = max(floor, guess - _WINDOW), max(floor + 1, guess + _WINDOW)
                for _ in range(2):
                    search.begin(self._space, move, moves * WHOLE_MOVE, alpha, beta)
                    self._work += _BEGIN_WORK
                    self._charged += _BEGIN_WORK
                    while not (value := self._go_on(most_work)):
                        if self._work >= most_work:
                            return steps[order[0]], values
                        yield
                        self._pause_at = self._work + self._slice_work
                    deeper[index] = value - handicap
                    if deeper[index] > deeper[order[0]] and value > alpha:
                        order.insert(0, order.pop(order.index(index)))
                    if value >= beta:
                        alpha, beta = value - 1, ZERO + _MOST_GAIN
                    elif floor < value <= alpha:
                        alpha, beta = floor, value + 1
                    else:
                        break
            values, deeper = deeper, values
        return steps[order[0]], values
