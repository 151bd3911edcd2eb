"""The steps that the differences between the board and a node point to, in order of promise."""

from pitlight.games.game import CAPTURE, LAST, ONWARD
from pitlight.play.tree import MoveTree, Node
from pitlight.sensing.reading import Gaps, Reading


class Leads:
    """Each list is taken from its end. A step of 0 stands for the replies to a finished move."""

    def __init__(self, tree: MoveTree, reading: Reading) -> None:
        self._tree = tree
        self._reading = reading
        self.start([])

    def start(self, likely: list[Node]) -> None:
        self.likely = likely
        self.later: list[tuple[Node, int]] = []
        self.unlikely: list[tuple[Node, int]] = []

    def keep_only_replies(self, made: list[Node]) -> None:
        self.likely = [node for node in self.likely if node.reply_to or node in made]
        self.later = [each for each in self.later if each[0].step & LAST]

    def branch(self, node: Node, gaps: Gaps) -> None:
        tree, reading = self._tree, self._reading
        sources = gaps.short + gaps.hiding
        if tree.game.sows:
            self._branch_sowing(node, sources)
            return
        most = tree.game.most_pieces_moved
        if gaps.missing > 2 * most + 2 or gaps.misplaced > 2 * most + 2:
            return
        if len(gaps.short) > most + 1:
            movable = [place for place in gaps.short if tree.steps_from(node, place)]
            if len(movable) > most + 1:
                return
        for place in gaps.extra:
            if reading.room_unseen[place] and place not in sources:
                sources.append(place)  # a newcomer does not show that one has left unseen
        landed: list[tuple[Node, int]] = []
        unseen: list[tuple[Node, int]] = []
        first_extra = 0xFF
        for source in sources:
            for before, step in tree.landings(node, source):
                target = step >> 8 & 0xFF
                if target in gaps.extra:
                    landed.append((before, step))
                    first_extra = min(first_extra, target)
                elif reading.room_unseen[target] or (step & CAPTURE and target in gaps.short):
                    unseen.append((before, step))
                elif not step & (LAST | ONWARD):
                    # The piece may have gone straight on with a bonus.
                    self.unlikely.insert(0, (before, step))
        if gaps.short:
            # The captured piece may be the first to go.
            unseen += [(node, s) for s in tree.captures(node) if s >> 8 & 0xFF in gaps.short]
        if gaps.extra and not landed:
            # A captured piece may be all that shows of a capture by a look-alike.
            self.unlikely[:0] = [(node, step) for step in tree.captures(node)]
        for target in gaps.extra:
            # Another piece may have taken the place of the one that came here.
            self.unlikely[:0] = [(node, s) for s in tree.steps_to(node, target) if not s & LAST]
        # One order of the steps is nearly always enough; the others wait until it fails.
        for before, step in landed + unseen:
            if not landed or step >> 8 & 0xFF == first_extra:
                self.likely.append(tree.child(before, step))
            else:
                self.unlikely.append((before, step))

    def _branch_sowing(self, node: Node, sources: list[int]) -> None:
        tree = self._tree
        choices = []
        for source in sources:
            steps = tree.reach(node, source)
            if steps:
                choices.append(steps)
        for steps in choices:
            if len(steps) > 1:
                steps = tree.game.likely(node.state, steps, self._reading.seen)
            if len(choices) == 1:
                self.likely.append(tree.child(node, steps[0]))
                steps = steps[1:]
            # The rest are tried after the root, so that the lights need not wait for them.
            for step in steps:
                self.later.insert(0, (node, step))
