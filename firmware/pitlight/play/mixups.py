"""Colours that share a pole look alike to the sensors, so only history tells which is where.

When history fails, the place is asked to be emptied: its light can then name the colour.
"""

from pitlight.colours import POLES
from pitlight.games.game import Game, State
from pitlight.play.tree import Node
from pitlight.sensing.reading import Reading


def recoloured(game: Game, before: State, after: State) -> list[int]:
    """The places in which one colour gives way to a look-alike."""
    counts = game.arrange(after)
    return [
        at >> 1
        for at, count in enumerate(game.arrange(before))
        if count
        and counts[at]
        and game.colours(before, at >> 1, at & 1)[0] != game.colours(after, at >> 1, at & 1)[0]
    ]


class Mixups:
    """Follows the look-alikes that are off their places together during one move."""

    def __init__(self, game: Game, reading: Reading, root: Node) -> None:
        self._game = game
        self._reading = reading
        self.account_for(root)

    def account_for(self, node: Node) -> None:
        """The board looks just like this node."""
        self._node = node
        self._out_together: list[int] = []
        self.to_empty: list[int] = []

    def follow(self, guided: bool) -> None:
        """Pieces have moved. While the lights name each colour, the player is trusted."""
        state, counts = self._node.state, self._node.counts
        short = self._reading.gaps(counts).short
        if guided:
            self.to_empty = [place for place in self.to_empty if place not in short]
        elif len(short) > 1:
            out = [
                self._game.colours(state, place, int(not counts[2 * place]))[0] for place in short
            ]
            poles = [POLES[colour] for colour in set(out)]
            for place, colour in zip(short, out):
                if poles.count(POLES[colour]) > 1 and place not in self._out_together:
                    self._out_together.append(place)

    def lose_track(self) -> list[int]:
        """The move has gone wrong or is given up. Returns the places to empty."""
        short = self._reading.gaps(self._node.counts).short
        self.to_empty += [place for place in self._out_together if place not in short]
        self._out_together = []
        return self.to_empty
