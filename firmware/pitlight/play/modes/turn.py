"""What a move has in common whether pieces or touches make it: options, help and confirming."""

from pitlight.games.game import DONE, LAST
from pitlight.games.opponent import TOP_LEVEL
from pitlight.play.modes.mode import Mode
from pitlight.play.tree import MoveTree, Node

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pitlight.games.game import State
    from pitlight.play.painter import Painter
    from pitlight.play.table import Table

_GRADE_WORDS = ("A good move.", "A fair move.", "A poor move.")


class Turn(Mode):
    """`script` is the computer's move; without it a person chooses."""

    def __init__(self, table: "Table", state: "State", script: list[int] | None) -> None:
        super().__init__(table, state)
        self.tree = MoveTree(table.game, state, table.seats.is_person, script)
        self.coaching = not script and table.seats.help_for(self.seat) == "coach"
        self.best_grade: int | None = None  # among the landings on show
        self.candidates: list[Node] = []  # look-alike moves that the player is asked about
        self._hinted: dict[State, int] = {}
        self._grades: dict[State, dict[int, int]] = {}
        self._thinking_of: Node | None = None
        self._hinting = False

    def resting_nodes(self) -> list[Node]:
        """Where the move has got to, if no piece is in the hand; the least advanced first."""
        raise NotImplementedError

    def node(self) -> Node:
        """The node whose position is on show."""
        raise NotImplementedError

    def seat_on_show(self) -> int:
        """The next player's, once they may reply to a finished move."""
        node = self.node()
        replies = node.step & LAST and self.tree.steps(node) and not self.candidates
        return self.table.game.mover(node.state) if replies else self.seat

    def shown_state(self) -> "State":
        return self.node().state

    # Help

    def hint(self) -> None:
        table, node = self.table, self.node()
        if self.candidates:
            self.turn(1)
        elif self.tree.script or table.seats.help_for(self.seat_on_show()) == "none":
            super().hint()
        elif node.step & LAST:
            # It is the next player who asks, and that confirms the move.
            self.go()
            if table.mode is not self:
                table.mode.hint()
        else:
            self._thinking_of, self._hinting = node, True
            self.thinking = table.opponent().move(node.state, TOP_LEVEL, table.chance())

    def coach(self, node: Node) -> None:
        """Start to grade a node's steps, if that is wanted and there is time."""
        wanted = self.coaching and not node.step & LAST and node.state not in self._grades
        if wanted and not self.thinking:
            self._thinking_of = node
            self.thinking = self.table.opponent().grades(node.state)

    def thought(self, answer: "Any") -> None:  # noqa: ANN401
        assert self._thinking_of
        state = self._thinking_of.state
        if isinstance(answer, dict):
            if len(self._grades) > 12:
                self._grades.clear()
            self._grades[state] = answer
        else:
            self._hinted, self._hinting = {}, False
            for step in answer:
                self._hinted[state] = step
                state = self.table.game.play(state, step)

    def grade(self, node: Node, before: Node, step: int) -> int | None:
        """Of a landing from a node: the worst of its steps. None until that is known."""
        if not self.coaching:
            return None
        worst = 0
        while True:
            self.coach(before)
            if before.state not in self._grades:
                return None
            worst = max(worst, self._grades[before.state].get(step, 0))
            if before is node or before.parent is None:
                break
            before, step = before.parent, before.step
        self.best_grade = worst if self.best_grade is None else min(worst, self.best_grade)
        return worst

    def told_step(self, node: Node) -> int | None:
        """The step that the lights spell out: the computer's, a hint, or the only one there is."""
        steps = self.tree.steps(node)
        if len(steps) == 1 and (self.tree.script or not self.table.game.sows):
            return steps[0]
        return self._hinted.get(node.state)

    # Confirming

    def ends(self) -> list[Node]:
        """One resting node for each different result of ending the move now."""
        results: dict[State, Node] = {}
        for node in self.resting_nodes():
            end = node.reply_to or node
            if self.tree.may_end(end):
                results.setdefault(self.tree.move(end)[1], end)
        return sorted(results.values(), key=lambda node: (node.depth, node.step))

    def commit(self, node: Node, then_roll: bool = False) -> None:
        steps, position = self.tree.move(node)
        self.table.commit(steps, position, then_roll)

    def go(self) -> None:
        ends = self.candidates[:1] or self.ends()
        if not ends:
            super().go()
        elif self.candidates or self.tree.script or self.is_plain(ends):
            self.commit(ends[0], then_roll=True)
        else:
            self.candidates = ends

    def is_plain(self, ends: list[Node]) -> bool:
        """True if nothing else looks like this result."""
        return len(ends) == 1 and all(n.counts == ends[0].counts for n in self.resting_nodes())

    def turn(self, clicks: int) -> None:
        if self.candidates:
            first = clicks % len(self.candidates)
            self.candidates = self.candidates[first:] + self.candidates[:first]
        else:
            super().turn(clicks)

    # Lights and words

    def paint_options(self, painter: "Painter", node: Node) -> None:
        """With no piece in the hand: what can be done from a node."""
        step = self.told_step(node)
        seat = self.table.game.mover(node.state)
        if step is None:
            painter.movable(self.tree.steps(node), seat)
        elif step != DONE:
            self.paint_step(painter, node, step, seat)

    def paint_step(self, painter: "Painter", node: Node, step: int, seat: int) -> None:
        if self.table.game.sows:
            child = self.tree.child(node, step)
            route = self.tree.route(child)
            assert route
            painter.route(child, route, seat, self.grade(node, node, step))
        else:
            painter.step(step, seat)

    def paint_landings(self, painter: "Painter", node: Node, source: int) -> None:
        seat = self.table.game.mover(node.state)
        if self.coaching:
            landings = self.tree.landings(node, source)
            # Where two ways reach one place, the better is painted last.
            graded = [(self.grade(node, before, step), step) for before, step in landings]
            graded.sort(key=lambda each: -(3 if each[0] is None else each[0]))
            for grade, step in graded:
                painter.landing(step, seat, grade)
        else:
            painter.landings(self.tree.reach(node, source), seat)
        told = self.told_step(node)
        if told is not None and told & 0xFF == source and (self._hinted or self.tree.script):
            painter.put(told, seat)

    def paint_question(self, painter: "Painter") -> None:
        for node in self.candidates[0].path():
            painter.step(node.step, self.seat)
        painter.go()

    def headline(self) -> str:
        if self.candidates:
            return "Was this the move?"
        if self._hinting:
            return "Thinking"
        name = self.table.seats.name(self.seat_on_show())
        return name + (" moves" if self.tree.script else " to play")

    def question(self) -> str:
        move = self.table.game.describe(self.state, self.tree.move(self.candidates[0])[0])
        return move + ". Go: yes. " + ("Knob: another." if self.candidates[1:] else "Back: no.")

    def grade_words(self) -> str:
        return "" if self.best_grade is None else _GRADE_WORDS[self.best_grade] + " "
