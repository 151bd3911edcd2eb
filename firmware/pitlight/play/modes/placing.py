"""A move made by placing real pieces. A piece may only be resting on its way, so Go confirms it."""

from pitlight.games.game import DONE, NOBODY, target
from pitlight.play.modes.by_hand import MOVE_THEM, HandMove
from pitlight.play.modes.mode import BUSY
from pitlight.tracking.placing import PlacingTracker
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pitlight.play.modes.mode import Request
    from pitlight.play.painter import Painter
    from pitlight.tracking.tree import Node


class PlacingMove(HandMove):
    def begin(self) -> None:
        self.tracker = PlacingTracker(self.tree, self.reading)
        super().begin()

    def conclude(self, ends: "list[Node]") -> "Request":
        """The only move there is, and one that ends the game, are taken without Go."""
        tree, end = self.tree, ends[0]
        if tree.is_forced(end) or (
            self.has_landed() and self.game.mover(tree.move(end)[1]) == NOBODY
        ):
            return self.commit(end) if self.is_plain(ends) else (BUSY,)
        return None

    def back(self) -> "Request":
        if not self.candidates:
            return super().back()
        self.candidates = []
        return None

    def paint_choices(self, painter: "Painter", node: "Node") -> None:
        tracker = self.tracker
        if tracker.exact:
            self.paint_options(painter, node)
            if not (tracker.lifted or self.told_step(node)):
                # Lifting the top of a stack changes nothing, so its landings are lit already.
                for place in self.reading.gaps(node.counts).hiding:
                    self.paint_landings(painter, node, place)
            if self.script and self.tree.steps(node) != [DONE]:
                return  # Whoever moves for the computer needs only the next step.
        for lifted_from, places in tracker.lifted:
            for place in places:
                painter.origin(place, self.game.mover(lifted_from.state))
                self.paint_landings(painter, lifted_from, place)

    def instruction(self) -> str:
        tracker = self.tracker
        if tracker.exact:
            return "Lift a glowing piece."
        if not (tracker.lifted or self.is_putting_back()):
            return self.grade_words() + MOVE_THEM
        advice = self.grade_words() + "Put it on a light."
        for node, places in tracker.lifted:
            for place in places:
                steps, victims = self.tree.reach(node, place)
                if victims and any(target(step) in victims for step in steps):
                    return advice + " To capture, lift that piece first."
        return advice
