"""The lights of a game in which a step spreads stones over many places."""

from pitlight.games.game import CAPTURE, source, target
from pitlight.play.painter import PIECES, Painter
from pitlight.tracking.sowing import SowingRoute, route_to
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pitlight.play.painter import Grader
    from pitlight.tracking.tree import MoveTree, Node, Route


class SowingPainter(Painter):
    pieces_lifted = 255  # A step lifts all that its source holds.

    def _own(self, seat: int) -> int:
        return PIECES

    def step(self, tree: "MoveTree", node: "Node", step: int, grader: "Grader") -> None:
        child = tree.child(node, step)
        route = route_to(self.game, child)
        assert route
        self.route(child, route, self.game.mover(node.state), grader(node, node, step))

    def route(self, node: "Node", route: "Route", seat: int, grade: int | None = None) -> int:
        assert isinstance(route, SowingRoute)
        stage = route.stage = self._stage_reached(route) if len(route.goals) > 1 else 0
        self._stage_tasks(node.state, route, stage)
        if not stage:
            self._foretell(node.step, route, seat, grade)
        return stage

    def _stage_reached(self, route: SowingRoute) -> int:
        goals, reading, ranks = route.goals, self._reading, []
        for stage, goal in enumerate(goals):
            if stage + 1 < len(goals) and reading.matches(goal):
                return stage + 1
            gaps = reading.gaps_outside(*route.stage_spans[stage])
            ranks.append((gaps.missing + gaps.misplaced, stage < route.stage, stage))
            if not (ranks[-1][0] or stage < route.stage):
                break
        return min(ranks)[2]

    def _foretell(self, step: int, route: SowingRoute, seat: int, grade: int | None) -> None:
        """Mark the last stone of a sowing, and all that it is about to capture."""
        sown, seen = route.goals[0], self._reading.seen
        if step & CAPTURE:
            spared = self._reading.gaps(sown).extra + [source(step)]
            self.victims([place for place in route.captured if place not in spared])
        at = 2 * target(step)
        if seen[at] + seen[at + 1] < sown[at] + sown[at + 1]:
            self.landing(step, seat, grade)
