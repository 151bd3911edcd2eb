"""The coin and the tumbling dice. They hold nothing up: play is ready underneath them."""

from pitlight.chance import scramble
from pitlight.games.game import sources
from pitlight.lights.signals import STEADY
from pitlight.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pitlight.games.game import Game, State
    from pitlight.play.painter import Painter

PICTURE_MS = const(70)


class Flourish:
    pictures = 0
    headline = ""
    hides_roll = False

    def paint(self, painter: "Painter", picture: int) -> None:
        raise NotImplementedError


class Coin(Flourish):
    """The seats flash in turn, and stop at the one who starts."""

    pictures = 14
    headline = "Who starts?"

    def __init__(self, game: "Game", position: "State") -> None:
        self._game = game
        self._position = position

    def paint(self, painter: "Painter", picture: int) -> None:
        game = self._game
        seats = game.playing(self._position)
        flips_left = (self.pictures - picture) ** 2 // 30
        index = (seats.index(game.mover(self._position)) - flips_left) % len(seats)
        painter.turn(seats[index])
        if not game.dice:
            painter.movable(
                sources(game.steps(game.start(len(seats), index))), seats[index], STEADY
            )


class Tumble(Flourish):
    pictures = 10
    headline = "Rolling"
    hides_roll = True

    def __init__(self, dice: int, seat: int, seed: int) -> None:
        self._dice = dice
        self._seat = seat
        self._seed = seed

    def paint(self, painter: "Painter", picture: int) -> None:
        slowed = (self.pictures - picture) ** 2 // 12
        bits = scramble(self._seed, slowed)
        faces = tuple(1 + (bits >> 8 * die) % 6 for die in range(self._dice))
        painter.dice(faces, self._seat)
        painter.turn(self._seat)
