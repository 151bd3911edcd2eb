"""Knows which moves the player has meant, and checks that the board takes just those."""

from functools import reduce

from pitlight.games.game import DONE, State
from pitlight.tracking.tree import MOST_MOVES
from pitlight_sim.players.clumsy.foresight import names_of
from pitlight_sim.simulation import Simulation

_QUESTION = "Was this the move?"
_MOST_TRIES = 30


class UnmeantMoveError(Exception):
    pass


class LostMoveError(Exception):
    pass


class Referee:
    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self.game, self.position = simulation.position()
        self.past: list[State] = []
        self._meant: dict[State, tuple[State, State]] = {}  # by the position before

    def mean(self, state: State, steps: list[int]) -> None:
        """The player is about to make this move."""
        before, self.position = self.position, reduce(self.game.play, steps, state)
        self.past.append(before)
        self._meant[before] = (state, self.position)

    def board_is_at(self, position: State) -> bool:
        return self._simulation.show()["snapshot"] == self.game.snapshot(position)

    def expect(self, *positions: State) -> bool:
        """The board must be at one of these. True if it is at the last."""
        shown = self._simulation.show()
        snapshots = [self.game.snapshot(position) for position in positions]
        if shown["snapshot"] not in snapshots:
            meant = self.game.text(positions[-1])
            raise UnmeantMoveError(f"the board took {shown['position']}, not {meant}")
        return shown["snapshot"] == snapshots[-1]

    def expect_lately(self) -> bool:
        """Quick moves may still be waiting for a pause. True if none is."""
        return self.expect(*self.past[-MOST_MOVES:], self.position)

    def follow_take_back(self) -> None:
        _, position = self._simulation.position()
        if position != self.position:
            if position not in self.past:
                raise UnmeantMoveError(f"Back went to {self.game.text(position)}, which never was")
            while self.past.pop() != position:
                pass
        self.position = position

    def confirm(self, steps: list[int]) -> None:
        """Wait; press Go if that was not enough; answer any question; expect the result."""
        simulation, game = self._simulation, self.game
        simulation.wait(60 if game.dice else 250)
        if steps == [DONE] and game.dice and simulation.show()["roll"]:
            simulation.press("go")  # a pass may leave the position as it was
        for _ in range(_MOST_TRIES):
            if self.expect_lately():
                return
            text = " ".join(simulation.screen_text().split())
            if _QUESTION in text and not self._is_named(text):
                simulation.turn(1)
            else:
                simulation.press("go")
        raise LostMoveError(f"the board did not take {game.text(self.position)}: {text!r}")

    def _is_named(self, text: str) -> bool:
        """After a quick reply, the question may be about the move before it."""
        meant = self._meant[self._simulation.position()[1]]
        return any(f" {name}. " in text for name in names_of(self.game, *meant))
