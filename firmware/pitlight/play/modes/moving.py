"""A move made with real pieces."""

from pitlight.games.game import DONE, LAST
from pitlight.play.mixups import Mixups
from pitlight.play.modes.mode import MOVING, READY, WRONG
from pitlight.play.modes.turn import Turn
from pitlight.play.tracker import Tracker
from pitlight.play.tree import Node

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pitlight.games.game import State
    from pitlight.play.painter import Painter
    from pitlight.play.table import Table

_STAGE_WORDS = ("Drop one in each lit place.", "Move the fading ones to the filling lights.")


class Moving(Turn):
    def __init__(self, table: "Table", state: "State", script: list[int] | None = None) -> None:
        super().__init__(table, state, script)
        self._tracker = Tracker(self.tree, table.reading)
        self._mixups = Mixups(table.game, table.reading, self.tree.root)
        self._unfollowed = False  # by `_mixups`, which the lights need not wait for
        self._stage = 0
        self._mending = False  # the board was left wrong, and has not been right since
        self._unprepared: list[int] = []
        self._prepared_for: Node | None = None

    def begin(self) -> None:
        self._tracker.update()

    def resting_nodes(self) -> list[Node]:
        exact = self._tracker.exact
        return sorted(exact, key=lambda node: node.depth) if len(exact) > 1 else exact

    def node(self) -> Node:
        tracker = self._tracker
        if self.candidates:
            return self.candidates[0]
        if tracker.exact:
            return self.resting_nodes()[0]
        if tracker.lifted:
            return tracker.lifted[0][0]
        if tracker.under_way:
            return tracker.under_way[0][1].parent or self.tree.root
        return tracker.nearest

    def condition(self) -> str:
        if self.tree.root in self._tracker.exact:
            return READY
        return MOVING if self._tracker.explained else WRONG

    def is_in_hand(self) -> bool:
        return not self._tracker.exact

    def pieces_moved(self) -> None:
        self.candidates = []
        self._tracker.update()
        self._unfollowed = True
        if self._tracker.exact and not self._tracker.lifted:
            self._mending = False

    def work(self) -> bool:
        tracker = self._tracker
        if self._unfollowed:
            self._unfollowed = False
            self._mixups.follow(guided=self._mending)
        before = (len(tracker.nodes()), tracker.nearest)
        if tracker.work():
            if before != (len(tracker.nodes()), tracker.nearest):
                self.table.refresh()
            return True
        if tracker.exact:
            self._mixups.account_for(self.node())
        # A sliding piece shows many things in passing, so a move waits for stillness if it can.
        made = tracker.answered_move() if tracker.is_out_of_reach() else None
        if made:
            self._commit_answered(made)
            return True
        return self._prepare()

    def _commit_answered(self, made: Node) -> None:
        self.commit(made)
        reply = self.table.mode
        if isinstance(reply, Moving):
            reply._tracker.take_over(self._tracker)

    def _prepare(self) -> bool:
        """Unfold ahead of the hand, one step a slice, what the next lift will need."""
        if not self._tracker.exact:
            return False
        node, tree = self.node(), self.tree
        if node is not self._prepared_for:
            self._prepared_for = node
            self._unprepared = list({step & 0xFF for step in tree.steps(node) if step != DONE})
            self.coach(node)
            return True
        if self._unprepared:
            tree.prepare(node, self._unprepared.pop())
            return True
        return False

    def settled(self) -> None:
        tracker, tree = self._tracker, self.tree
        tracker.rest()
        made = tracker.answered_move()
        ends = self.ends()
        if made:
            self._commit_answered(made)
        elif ends and self._is_certain(ends):
            if self.is_plain(ends):
                self.commit(ends[0])
            elif tree.game.sows:
                self.candidates = ends
                self.table.refresh()
        elif not tracker.explained:
            self._mending = True
            if self._mixups.lose_track():
                self.table.refresh()
        elif self.table.settings.get("touch-move") == "on" and not self._mending:
            self._hold_to_touch()

    def _is_certain(self, ends: list[Node]) -> bool:
        """True if the player can mean nothing but to end the move here."""
        tree, end = self.tree, ends[0]
        if tree.root in self._tracker.exact or self._tracker.lifted or tree.routes_through(end):
            return False
        if tree.is_forced(end) and (tree.script or not tree.game.sows):
            return True
        # If nothing has landed in view, the pieces may still be in the hand.
        landed = self.table.reading.gaps(self.counts).extra
        return bool(landed) and (tree.game.sows or tree.game.mover(tree.move(end)[1]) < 0)

    def _hold_to_touch(self) -> None:
        gaps = self.table.reading.gaps(self.counts)
        if self._tracker.explained and len(gaps.short) == 1:
            self.tree.narrow(gaps.short[0])

    def go(self) -> None:
        tracker = self._tracker
        tracker.exhaust()
        tracker.rest()
        made = tracker.answered_move()
        if made:
            self._commit_answered(made)
        else:
            super().go()

    def back(self) -> None:
        if self.candidates and not self.tree.game.sows:
            self.candidates = []
        elif self.condition() == READY:
            super().back()
        else:
            self.table.restore(self.node().state, self._mixups.lose_track())

    def paint(self, painter: "Painter") -> None:
        tracker, node = self._tracker, self.node()
        self.best_grade = None
        self.paint_position(painter, node.state, node.counts)
        if node.step & LAST:
            painter.turn(self.seat_on_show())
        if self.candidates:
            self.paint_question(painter)
        elif tracker.exact or tracker.lifted:
            self._paint_choices(painter, node)
            if self._mending:
                painter.tasks(node.state, node.counts)
        elif self._is_putting_back():
            painter.tasks(self.state, self.counts)
        elif tracker.under_way:
            self._paint_routes(painter)
        else:
            route = self.tree.route(node)
            if route:
                painter.route(node, route, self.seat)
            else:
                painter.tasks(node.state, node.counts, node.counts)
        if not tracker.exact:
            for place in self._mixups.to_empty:
                painter.clear_out(place)
        if self.best_grade is not None and self.tree.game.sows:
            painter.grade_bar(self.best_grade)

    def _is_putting_back(self) -> bool:
        """A stray stone in the hand is on its way home. It does not begin a move from there."""
        return self._mending and not self.table.reading.gaps(self.counts).extra

    def _paint_choices(self, painter: "Painter", node: Node) -> None:
        tracker, tree, reading = self._tracker, self.tree, self.table.reading
        if tracker.exact:
            if tree.game.sows and node.parent and not reading.gaps(self.counts).extra:
                # All of it goes to trays, so this may only be a look at the move.
                self.paint_step(painter, node.parent, node.step, self.seat)
            else:
                self.paint_options(painter, node)
            if not (tracker.lifted or tree.game.sows or self.told_step(node)):
                # Lifting the top of a stack changes nothing, so its landings are lit already.
                for source in reading.gaps(node.counts).hiding:
                    self.paint_landings(painter, node, source)
            if self._may_confirm():
                painter.go()
            if tree.script and tree.steps(node) != [DONE]:
                return  # the next step is all that the computer's helper needs
        for lifted_from, sources in tracker.lifted:
            for source in sources:
                painter.origin(source, tree.game.mover(lifted_from.state))
                self.paint_landings(painter, lifted_from, source)

    def _paint_routes(self, painter: "Painter") -> None:
        """For each piece that may be moving, the route with the least left to do."""
        sources = []
        ranked = self._tracker.under_way
        if len(ranked) > 1:
            # A further step that nothing points to must not be asked for.
            nodes = [node for _, node in ranked]
            ranked = [each for each in ranked if each[1].parent not in nodes]
            ranked.sort(key=lambda each: each[0])
        for _, node in ranked:
            before, route = node.parent, node.route
            if before and route and node.step & 0xFF not in sources:
                sources.append(node.step & 0xFF)
                seat = self.tree.game.mover(before.state)
                grade = self.grade(before, before, node.step) if self.tree.game.sows else None
                self._stage = painter.route(node, route, seat, grade)

    def _may_confirm(self) -> bool:
        return any(map(self.tree.may_end, self._tracker.exact))

    def advice(self) -> str:
        tracker, tree = self._tracker, self.tree
        if self.candidates:
            return self.question()
        if self._may_confirm():
            node = self.node()
            if not node.step & LAST and tree.steps(node) != [DONE]:
                return "Move on, or press Go to finish."
            replies = node.step & LAST and tree.steps(node)
            return "Press Go, or lift a glowing piece." if replies else "Press Go."
        if tracker.exact:
            if self.told_step(self.node()) is not None:
                return "Follow the lights" + (" for the computer." if tree.script else ".")
            return "Lift all from a glowing place." if tree.game.sows else "Lift a glowing piece."
        if tracker.lifted or self._is_putting_back():
            captures = any(
                s & 0xFF in up for node, up in tracker.lifted for s in tree.captures(node)
            )
            first = " To capture, lift that piece first." if captures else ""
            return self.grade_words() + "Put it on a light." + first
        return self.grade_words() + _STAGE_WORDS[bool(self._stage) or not tree.game.sows]
