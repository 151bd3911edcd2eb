"""Tracks games in which a step takes one piece from one place to another.

The evidence is all on the board: a step is tried where its source is short of a piece and its
target has one too many, or could hide one.
"""

from binascii import crc32

from pitlight.games.game import (
    CAPTURE,
    DONE,
    LAST,
    ONWARD,
    steps_from,
    steps_to,
    steps_with,
    target,
)
from pitlight.tracking.tracker import Tracker
from pitlight.tracking.tree import Node, Route
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pitlight.sensing.reading import Gaps

_MOST_TRIED = const(300)


class PlacingTracker(Tracker):
    def ends_unseen(self, move: Node) -> bool:
        return bool(self.reading.room_unseen[target(move.step)])

    def route(self, node: Node) -> Route | None:
        """It begins before the move's first capture."""
        if node.route is None:
            start, each = None, node
            emptied: list[int] = []
            while each.parent and (each is node or not each.step & LAST):
                if each.step & CAPTURE:
                    start = each.parent
                    emptied += self.tree.victims(start, each.step)
                each = each.parent
            if start:
                node.route = Route(start.counts, [node.counts], emptied)
        return node.route

    def prepare(self, node: Node, place: int) -> None:
        self.tree.reach(node, place, False)

    def _is_lifted(self, node: Node, gaps: "Gaps") -> bool:
        tree = self.tree
        if gaps.extra or gaps.missing > max(1, tree.game.most_pieces_moved - node.depth):
            return False
        for place in gaps.short:  # noqa: SIM110 (A generator would cost the chip 0.1 ms.)
            if not tree.reach(node, place)[0]:
                return False
        return True

    def _may_lead_to(self, node: Node, gaps: "Gaps") -> bool:
        """A later step can show that some step came before it, but not where that one ended."""
        before = None if node.reply_to else node.parent
        while before and before.parent:
            if target(before.step) in gaps.short and not before.step & CAPTURE:
                return False
            before = before.parent
        return super()._may_lead_to(node, gaps)

    def _is_too_far(self, node: Node, gaps: "Gaps") -> bool:
        """True if more has changed than one move and the start of the next could explain."""
        most = self.tree.game.most_pieces_moved + 1
        if gaps.missing > 2 * most or gaps.misplaced > 2 * most:
            return True
        steps = self.tree.steps(node) if len(gaps.short) > most else None
        return bool(steps and sum(bool(steps_from(steps, place)) for place in gaps.short) > most)

    def _takes_missing_piece(self, node: Node, step: int, gaps: "Gaps") -> bool:
        return any(place in gaps.short for place in self.tree.victims(node, step))

    def _branch(self, node: Node, gaps: "Gaps") -> None:
        if self._is_too_far(node, gaps):
            return
        tree, room_unseen, far_fetched = self.tree, self.reading.room_unseen, self._far_fetched
        places = gaps.short + gaps.hiding
        for place in gaps.extra:
            # Where a piece has arrived in view, another may still have left unseen.
            if room_unseen[place] and place not in places:
                places.append(place)
        landed: list[tuple[Node, int]] = []
        unseen: list[tuple[Node, int]] = []
        first_landing = len(room_unseen)
        for place in places:
            for before, step in tree.landings(node, place):
                landing = target(step)
                if landing in gaps.extra:
                    landed.append((before, step))
                    first_landing = min(first_landing, landing)
                elif room_unseen[landing] or (
                    step & CAPTURE and self._takes_missing_piece(before, step, gaps)
                ):
                    unseen.append((before, step))
                elif not step & (LAST | ONWARD):
                    # The piece may have gone straight on with a bonus.
                    far_fetched.insert(0, (before, step))
        steps = tree.steps(node)
        captures = steps_with(steps, CAPTURE)
        # The captured piece may be the first to go.
        unseen += [(node, step) for step in captures if self._takes_missing_piece(node, step, gaps)]
        if gaps.extra and not landed:
            # A captured piece may be all that shows of a capture by a look-alike.
            far_fetched[:0] = [(node, step) for step in captures]
        for place in gaps.extra:
            # Another piece may have taken the place of the one that came here.
            far_fetched[:0] = [(node, step) for step in steps_to(steps, place) if not step & LAST]
        # One order of the steps is nearly always enough, so the others wait until it fails.
        for before, step in landed + unseen:
            if not landed or target(step) == first_landing:
                self._likely.append(tree.child(before, step))
            else:
                far_fetched.append((before, step))

    def exhaust(self) -> None:
        super().exhaust()
        hidden = any(self.reading.gaps(node.counts).hiding for node in self.exact)
        if self.tree.game.dice and (hidden or not self.is_explained()):
            try:
                self._try_every_step(self.tree.root, set())
            except MemoryError:
                pass

    def _try_every_step(self, node: Node, tried: set[int]) -> None:
        """For a move in which no one step shows: a long one made at once, or one partly unseen."""
        game = self.tree.game
        if self.reading.matches(node.counts) and all(node.state != n.state for n in self.exact):
            self.exact.append(node)
        for step in self.tree.steps(node):
            if len(tried) < _MOST_TRIED and step != DONE:
                state = game.play(node.state, step)
                key = crc32(state) >> 2  # This fits one of the chip's small integers.
                if key not in tried:
                    tried.add(key)
                    self._try_every_step(Node(game, state, node, step), tried)
