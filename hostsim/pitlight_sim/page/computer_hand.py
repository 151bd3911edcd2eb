"""Moves the computer's pieces, one at a time, as a person at a real board would."""

from collections.abc import Iterator

from pitlight.games.game import Game, State
from pitlight_host.inventory import Inventory, inventory
from pitlight_sim.page.asking import rolled_state
from pitlight_sim.simulation import Fields, Simulation

_ASK_EVERY_MS = 300
_SHOWN_FIRST_MS = 900  # The dice settle and the lights show the move before a piece is touched.
_LIFTED_MS = 40
_PIECE_MS = 450
_HANDFUL_MS = 2000  # Many stones are moved more quickly, so that they take about this long.
_STILL_MS = 250  # The board takes a move once the pieces have lain still.

_Goal = tuple[int, int, int]  # the place to lift from, the place to drop in, and the colour


def _arrangements(game: Game, state: State, steps: list[int]) -> Iterator[Inventory]:
    for step in steps:
        yield from (inventory(game, state, counts) for counts in game.stages(state, step))
        state = game.play(state, step)
        yield inventory(game, state)


def _next_carry(held: Inventory, wanted: Inventory) -> _Goal:
    """A captured piece leaves before the other lands, or the sensors could miss the swap."""
    surplus, missing = held - wanted, wanted - held
    crowded = {place for place, _ in surplus}
    carries = [(start, end, c) for start, c in surplus for end, colour in missing if c == colour]
    return min(carries, key=lambda carry: (carry[1] in crowded, carry[1] < carry[0], carry[1]))


class ComputerHand:
    """It learns the move from the link's `plan`, and begins only while the pieces are right."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._due_us = 0
        self._seen: Fields | None = None
        self._move: Iterator[float] | None = None

    def work(self) -> None:
        """Call it often while a seat is the computer's."""
        if self._simulation.rig.now_us < self._due_us:
            return
        rest_ms = next(self._move, None) if self._move else self._look()
        if rest_ms is None:
            self._move = None
        self._due_us = self._simulation.rig.now_us + round(1000 * (rest_ms or 0))

    def finish(self) -> None:
        """Complete any move at once, so that the player never meets a half-made one."""
        move, self._move = self._move, None
        for _ in move or ():
            self._simulation.wait(_LIFTED_MS)

    def _look(self) -> float:
        simulation = self._simulation
        shown, seen, self._seen = simulation.show(), self._seen, None
        if not shown.get("plan") or simulation.table.hand:
            return _ASK_EVERY_MS
        game, state = rolled_state(simulation, shown)
        if shown["board"] != "ready" or simulation.table.laid.inventory() != inventory(game, state):
            return _ASK_EVERY_MS
        if shown != seen:
            self._seen = shown
            return _SHOWN_FIRST_MS
        steps = [int(word) for word in shown["plan"].split(",")]
        self._move = self._make(list(_arrangements(game, state, steps)), shown)
        return 0

    def _make(self, arrangements: list[Inventory], shown: Fields) -> Iterator[float]:
        """Yields how long to rest after each piece."""
        simulation, tabletop = self._simulation, self._simulation.table
        for wanted in arrangements:
            count = (wanted - tabletop.laid.inventory()).total()
            for _ in range(count):
                start, end, colour = _next_carry(tabletop.laid.inventory(), wanted)
                tabletop.lift(start, 1, colour)
                simulation.wait(_LIFTED_MS)
                tabletop.drop(end, 1, colour)
                yield min(_PIECE_MS, _HANDFUL_MS / count)
        simulation.wait(_STILL_MS)
        now = simulation.show()
        if (now["moves"], now["plan"]) == (shown["moves"], shown["plan"]):
            simulation.press("go")  # No sensor saw the pieces land in their tray or stack.
