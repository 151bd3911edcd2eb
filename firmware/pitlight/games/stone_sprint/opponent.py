"""The computer's Stone Sprint: it looks each result up in the solved game."""

from pitlight.games.game import DONE, Game
from pitlight.games.opponent import Thinker, grade, paced
from pitlight.games.stone_sprint import table
from pitlight.games.stone_sprint.rules import trio
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

    from pitlight.chance import Chance
    from pitlight.games.game import State

    Trio = tuple[int, int, int]

# For each level, the most that chance adds to a score, in thousandths of a win.
_NOISE = (5000, 400, 150, 60, 0)
_GOOD_WITHIN = const(15)
_FAIR_WITHIN = const(50)


class _Ending:
    """A trio that the mover can end with."""

    def __init__(self, stones: "Trio", steps: list[int]) -> None:
        self.stones = stones
        self.steps = steps  # the fewest that lead to it
        self.first_steps = 0  # Bit n is set if the state's step n can lead to it.
        self.score = 0


class Opponent(Thinker):
    def __init__(self, game: Game) -> None:
        self._game = game
        self._scores = table.Scores()

    def _endings(self, state: "State") -> "Generator[None, None, list[_Ending]]":
        """They come as a list, because dictionaries keep another order on the chip."""
        game, mover = self._game, self._game.mover(state)
        yield from self._scores.against(trio(state, 1 - mover))
        endings: list[_Ending] = []
        by_trio: dict[Trio, _Ending] = {}
        queue: list[tuple[State, list[int]]] = [(state, [])]
        first_steps = {state: 0}
        for before, path in queue:
            yield
            bit = 1
            for step in game.steps(before):
                yield
                reached_by = first_steps[before] or bit
                bit <<= 1
                if step == DONE:
                    stones = trio(before, mover)
                    if stones not in by_trio:
                        by_trio[stones] = _Ending(stones, path + [DONE])
                        endings.append(by_trio[stones])
                    by_trio[stones].first_steps |= reached_by
                    continue
                after = game.play(before, step)
                if after not in first_steps:
                    queue.append((after, path + [step]))
                first_steps[after] = first_steps.get(after, 0) | reached_by
        for ending in endings:
            yield
            ending.score = self._scores.of(ending.stones)
        return endings

    @paced
    def move(
        self, state: "State", level: int, chance: "Chance"
    ) -> "Generator[None, None, list[int]]":
        best_score, best_steps = -table.WON, []
        for ending in (yield from self._endings(state)):
            yield
            score = ending.score + chance.below(_NOISE[level - 1] + 1)
            if score > best_score:
                best_score, best_steps = score, ending.steps
        return best_steps

    @paced
    def grades(self, state: "State") -> "Generator[None, None, dict[int, int]]":
        endings = yield from self._endings(state)
        yield
        best, grades = max(ending.score for ending in endings), {}
        for index, step in enumerate(self._game.steps(state)):
            yield
            most = max(ending.score for ending in endings if ending.first_steps >> index & 1)
            grades[step] = grade(best - most, _GOOD_WITHIN, _FAIR_WITHIN)
        return grades
