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


class Opponent(Thinker):
    def __init__(self, game: Game) -> None:
        self._game = game
        self._table = table.Scores()

    def _endings(self, state: "State") -> "Generator[None, None, list[tuple[Trio, list[int]]]]":
        """Each trio that the mover can end with, and the fewest steps to it.

        It is a list, because dictionaries keep another order on the chip.
        """
        game, endings = self._game, []
        queue: list[tuple[State, list[int]]] = [(state, [])]
        passed, ended = {state}, set()
        while queue:
            state, path = queue.pop(0)
            yield
            for step in game.steps(state):
                yield
                if step == DONE:
                    ending = trio(state, game.mover(state))
                    if ending not in ended:
                        ended.add(ending)
                        endings.append((ending, path + [DONE]))
                    continue
                after = game.play(state, step)
                if after not in passed:
                    passed.add(after)
                    queue.append((after, path + [step]))
        return endings

    def _scores(
        self, state: "State", endings: "list[tuple[Trio, list[int]]]"
    ) -> "Generator[None, None, dict[Trio, int]]":
        scores = {}
        yield from self._table.against(trio(state, 1 - self._game.mover(state)))
        for ending, _ in endings:
            yield
            scores[ending] = self._table.of(ending)
        return scores

    @paced
    def move(
        self, state: "State", level: int, chance: "Chance"
    ) -> "Generator[None, None, list[int]]":
        endings = yield from self._endings(state)
        scores = yield from self._scores(state, endings)
        best_score, best_steps = -table.WON, []
        for ending, steps in endings:
            yield
            score = scores[ending] + chance.below(_NOISE[level - 1] + 1)
            if score > best_score:
                best_score, best_steps = score, steps
        return best_steps

    @paced
    def grades(self, state: "State") -> "Generator[None, None, dict[int, int]]":
        game, grades = self._game, {}
        endings = yield from self._endings(state)
        scores = yield from self._scores(state, endings)
        yield
        best = max(scores.values())
        for step in game.steps(state):
            yield
            if step == DONE:
                loss = best - scores[trio(state, game.mover(state))]
            else:
                endings = yield from self._endings(game.play(state, step))
                loss = best - max(scores[ending] for ending, _ in endings)
            grades[step] = grade(loss, _GOOD_WITHIN, _FAIR_WITHIN)
        return grades
