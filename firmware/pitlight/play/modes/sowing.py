"""A sowing made with real stones. Its result is no stop on the way, so it needs no Go."""

from pitlight.play.modes.by_hand import MOVE_THEM, HandMove
from pitlight.play.modes.mode import REDRAW
from pitlight.tracking.sowing import SowingTracker
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pitlight.play.modes.mode import Request
    from pitlight.play.painter import Painter
    from pitlight.tracking.tree import Node


class SowingMove(HandMove):
    tracker: SowingTracker

    def begin(self) -> None:
        self.tracker = SowingTracker(self.tree, self.reading)
        super().begin()

    def conclude(self, ends: "list[Node]") -> "Request":
        # A longer sowing from the same bin may pass through this result.
        if self.tracker.routes_through(ends[0]):
            return None
        if not (self.has_landed() or (self.script and self.tree.is_forced(ends[0]))):
            return None
        if self.is_plain(ends):
            return self.commit(ends[0])
        self.candidates = ends
        return (REDRAW,)

    def route_grade(self, before: "Node", step: int) -> int | None:
        return self.grade(before, before, step)

    def paint(self, painter: "Painter") -> None:
        super().paint(painter)
        if self.best_grade is not None:
            painter.grade_bar(self.best_grade)

    def paint_choices(self, painter: "Painter", node: "Node") -> None:
        if node.parent and not self.has_landed():
            # All of it goes to trays, so this may only be a look at the move.
            painter.step(self.tree, node.parent, node.step, self.grade)
        else:
            self.paint_options(painter, node)

    def instruction(self) -> str:
        if self.tracker.exact:
            return "Lift all from a glowing place."
        if self.is_putting_back():
            return self.grade_words() + "Put it on a light."
        return self.grade_words() + (MOVE_THEM if self.stage else "Drop one in each lit place.")
