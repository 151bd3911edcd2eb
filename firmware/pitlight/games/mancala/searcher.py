"""Drives the search: its slices, its questions for the endgame table, and ever deeper passes."""

from pitlight.games.mancala import endgame, search
from pitlight.games.mancala.moves import sowing_of
from pitlight.games.mancala.search import HIGHEST, LOWEST, VALUE, WHOLE_MOVE, WORK, ZERO
from pitlight.games.mancala.sowing import FROM, LEAST, SWEEPS
from pitlight.games.mancala.states import load
from pitlight.games.mancala.tables import Table
from pitlight.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from pitlight.games.mancala.rules import Rules

MEMORY_BITS = const(9)
_DEEPEST_MOVES = const(30)
_ASK_MOVES = const(4)  # a shallower search costs less than a read of the flash
_WINDOW = const(3)  # half stones either side of the last pass's value
_UNLIMITED = const(1 << 29)
_NONE = bytes(6)
# Work is counted in positions. Other jobs are charged as many as would take the same time.
_SLICE_WORK = const(106)
_BEGIN_WORK = const(26)
_ASK_WORK = const(30)


class Searcher:
    """The defaults suit the chip. A desktop may give a compiled `run`, more memory and no rests."""

    def __init__(
        self,
        game: "Rules",
        run: "Callable[[object], int]" = search.search,
        memory_bits: int = MEMORY_BITS,
        slice_work: int = _SLICE_WORK,
    ) -> None:
        self._run, self._slice_work = run, slice_work
        self._buffers = search.buffers(game, memory_bits)
        self._space = self._buffers[0]
        self.use(game)

    def use(self, game: "Rules") -> None:
        """Take on a game's rule options and their tables."""
        space, curves = self._buffers
        space[LEAST], space[SWEEPS] = game.least_captured, game.sweeps
        space[search.ASK_STONES] = endgame.most_stones(game)
        space[search.ASK_DEPTH] = _ASK_MOVES * WHOLE_MOVE
        network = Table("network", game)
        network.read_into(0, memoryview(curves)[: search.CURVE_BYTES])
        network.read_into(search.CURVE_BYTES, memoryview(space)[search.LAYERS : search.MEMORY])
        self._endgame = Table("endgame", game)
        self._terms = endgame.rank_terms(endgame.most_stones(game))
        self._work = self._charged = 0

    @property
    def positions(self) -> int:
        """How many the latest answer took."""
        return self._work - self._charged

    def _charge(self, work: int) -> None:
        self._work += work
        self._charged += work

    def _begin(self, step: int, moves: int, alpha: int, beta: int) -> None:
        self._space[search.ROOT_MOVE] = sowing_of(step)
        search.begin(self._space, moves * WHOLE_MOVE, alpha, beta)
        self._charge(_BEGIN_WORK)

    def _go_on(self, until: int) -> int:
        """The value of the step begun, or 0 if the work done reaches `until` first."""
        space = self._space
        while self._work < until:
            space[WORK] = until - self._work
            stop = self._run(self._buffers)
            self._work = until - space[WORK]
            if not stop:
                break
            if stop == search.FINISHED:
                return space[VALUE]
            rank = endgame.rank(space, space[FROM] + search.FRAME, self._terms)
            space[VALUE] = ZERO + 2 * (self._endgame.read(rank, 1)[0] - endgame.GAIN_BIAS)
            self._charge(_ASK_WORK)
        return 0

    def values(
        self,
        state: bytes,
        steps: list[int],
        work: int,
        spread: int = 0,
        handicaps: bytes = _NONE,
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
        self._work = self._charged = 0
        rest_at = 0
        for moves in range(1, _DEEPEST_MOVES + 1):
            most_work = work if moves > 1 else _UNLIMITED
            for turn in range(len(order)):
                index = order[turn]
                handicap = handicaps[sowing_of(steps[index]) & 7]
                # Only a value above the floor matters. A narrow first look settles most steps.
                floor = deeper[order[0]] - spread + handicap if turn else LOWEST
                guess = values[index] + handicap if spread or not turn else LOWEST
                alpha, beta = max(floor, guess - _WINDOW), max(floor + 1, guess + _WINDOW)
                for _ in range(2):
                    self._begin(steps[index], moves, alpha, beta)
                    while not (value := self._go_on(min(rest_at, most_work))):
                        if self._work >= most_work:
                            return steps[order[0]], values
                        yield
                        rest_at = self._work + self._slice_work
                    deeper[index] = value - handicap
                    if deeper[index] > deeper[order[0]] and value > alpha:
                        order.insert(0, order.pop(order.index(index)))
                    if value >= beta:
                        alpha, beta = value - 1, HIGHEST
                    elif floor < value <= alpha:
                        alpha, beta = floor, value + 1
                    else:
                        break
            values, deeper = deeper, values
        return steps[order[0]], values
