"""Cover 21 leaves no choice, so every level makes the one move there is."""

from pitlight.games.opponent import GOOD, Thinker
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

    from pitlight.chance import Chance
    from pitlight.games.game import Game, State


class Opponent(Thinker):
    def __init__(self, game: "Game") -> None:
        self._game = game

    def move(
        self, state: "State", level: int, chance: "Chance"
    ) -> "Generator[None, None, list[int]]":
        yield
        return self._game.steps(state)

    def grades(self, state: "State") -> "Generator[None, None, dict[int, int]]":
        yield
        return {step: GOOD for step in self._game.steps(state)}  # noqa: C420
