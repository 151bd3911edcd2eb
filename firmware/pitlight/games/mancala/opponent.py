"""The computer player and the coach."""

from pitlight.games.game import source
from pitlight.games.mancala.search import ZERO
from pitlight.games.mancala.searcher import Searcher
from pitlight.games.opponent import GOOD, TOP_LEVEL, Thinker, grade
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

    from pitlight.chance import Chance
    from pitlight.games.mancala.rules import Rules

# For each level: the work allowed, and the half stones by which it may underrate a bin.
LEVELS = ((0, 160), (0, 24), (300, 8), (2500, 1), (45000, 0))
_SCOUT_WORK = const(4000)
_HOPE_WHEN_LOSING = const(3)  # See search.HOPE.
_COACH_WORK = const(25000)
# A grade depends on the half stones that a move gives away.
_GOOD_LOSS = const(2)
_FAIR_LOSS = const(9)


class Opponent(Thinker):
    def __init__(self, game: "Rules", searcher: Searcher | None = None) -> None:
        self._game = game
        self._searcher = searcher or Searcher(game)

    def under(self, game: "Rules") -> Thinker:  # type: ignore[override]
        self._searcher.use(game)
        self._game = game
        return self

    def move(
        self, state: bytes, level: int, chance: "Chance"
    ) -> "Generator[None, None, list[int]]":
        steps = self._game.steps(state)
        if len(steps) == 1:
            return steps
        yield
        if level == TOP_LEVEL:
            return [(yield from self._strongest(state, steps))]
        work, blur = LEVELS[level - 1]
        handicaps = b""
        for _ in range(6):
            handicaps += bytes([blur and chance.below(blur + 1)])
            yield
        best, _values = yield from self._searcher.values(state, steps, work, 0, handicaps)
        return [best]

    def _strongest(self, state: bytes, steps: list[int]) -> "Generator[None, None, int]":
        """When losing it keeps stones in play, so that the other player has room to go wrong."""
        known = yield from self._searcher.tables.book_move(state)
        if known is not None:
            return steps[[source(step) for step in steps].index(known)]
        _, values = yield from self._searcher.values(state, steps, _SCOUT_WORK)
        yield
        mover, scores = self._game.mover(state), self._game.scores(state)
        losing = 2 * (scores[mover] - scores[1 - mover]) + max(values) < ZERO
        work = LEVELS[-1][0] - _SCOUT_WORK
        best, _ = yield from self._searcher.values(
            state, steps, work, hope=_HOPE_WHEN_LOSING * losing
        )
        return best

    def grades(self, state: bytes) -> "Generator[None, None, dict[int, int]]":
        steps = self._game.steps(state)
        if len(steps) < 2:
            return dict.fromkeys(steps, GOOD)
        yield
        known = yield from self._searcher.tables.book_move(state)
        best, values = yield from self._searcher.values(state, steps, _COACH_WORK, _FAIR_LOSS + 1)
        top = max(values)
        grades = {}
        for step, value in zip(steps, values):
            yield
            loss = 0 if step == best or source(step) == known else top - value
            grades[step] = grade(loss, _GOOD_LOSS, _FAIR_LOSS)
        return grades
