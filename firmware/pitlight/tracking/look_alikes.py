"""The evidence for which colour is where, among colours that share a pole.

Sensors cannot tell them apart, so only history can. When history fails, the place is asked to be
emptied, and its light can then name the colour.
"""

from pitlight.colours import POLES
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pitlight.games.game import Game, State
    from pitlight.sensing.reading import Reading
    from pitlight.tracking.tree import Node


def recoloured(game: "Game", before: "State", after: "State") -> list[int]:
    """The places in which one colour gives way to a look-alike."""
    counts, places = game.arrange(after), []
    for at, count in enumerate(game.arrange(before)):
        if count and counts[at]:
            old, new = (set(game.colours(state, at >> 1, at & 1)) for state in (before, after))
            # If a colour leaves a mixed place, nothing shows that the right piece has gone.
            if old - new:
                places.append(at >> 1)
    return places


class LookAlikes:
    """Follows the look-alikes that are off their places together during one move."""

    def __init__(self, game: "Game", reading: "Reading", root: "Node") -> None:
        self._game = game
        self._reading = reading
        self.account_for(root)

    def account_for(self, node: "Node") -> None:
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
                (place, colour)
                for place in short
                for pole in (0, 1)
                if counts[2 * place + pole] > self._reading.seen[2 * place + pole]
                for colour in self._game.colours(state, place, pole)
            ]
            poles = [POLES[colour] for colour in {colour for _, colour in out}]
            for place, colour in out:
                if poles.count(POLES[colour]) > 1 and place not in self._out_together:
                    self._out_together.append(place)

    def lose_track(self) -> list[int]:
        """The move has gone wrong or is given up. Returns the places to empty."""
        short = self._reading.gaps(self._node.counts).short
        self.to_empty += [place for place in self._out_together if place not in short]
        self._out_together = []
        return self.to_empty
