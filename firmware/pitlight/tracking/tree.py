"""The steps that can follow one state, and the routes that hands take through them.

The tree is unfolded only as far as hands or eyes need it.
"""

from pitlight.games.game import (
    CAPTURE,
    DONE,
    LAST,
    ONWARD,
    steps_from,
    steps_with,
    target,
)
from pitlight.viper import const, micropython, ptr8

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from pitlight.games.game import Game, State

MOST_MOVES = const(3)
_MOST_NODES = const(24)


@micropython.viper
def widen(low: ptr8, high: ptr8, counts: object) -> int:
    """Move two bounds apart until an arrangement lies between them."""
    index = int(len(counts))  # type: ignore[arg-type]
    new = ptr8(counts)
    while index:
        index -= 1
        count = new[index]
        if count < low[index]:
            low[index] = count
        if count > high[index]:
            high[index] = count
    return 0


def span(arrangements: list[bytearray], emptied: list[int]) -> tuple[bytearray, bytearray]:
    """The fewest and the most pieces that each place holds on the way through arrangements."""
    least, most = bytearray(arrangements[0]), bytearray(arrangements[0])
    for counts in arrangements[1:]:
        widen(least, most, counts)
    for place in emptied:
        least[2 * place] = least[2 * place + 1] = 0
    return least, most


class Route:
    """Hands go from `start` through each of `goals`, and may clear the `emptied` places."""

    def __init__(self, start: bytearray, goals: list[bytearray], emptied: list[int]) -> None:
        self.start = start
        self.goals = goals
        self.least, self.most = span([start] + goals, emptied)


class Node:
    """A state, and one way to it from the root."""

    # These are filled in when first needed. Until then, a class attribute costs a node no memory.
    steps: "list[int] | None" = None
    children: "dict[int, Node] | None" = None
    reaches: "dict[int, tuple[list[int], tuple[int, ...]]] | None" = None
    route: "Route | None" = None
    # If this node belongs to a later move than the root's, this is where the root's move ended.
    reply_to: "Node | None" = None

    def __init__(self, game: "Game", state: "State", parent: "Node | None", step: int) -> None:
        self.state = state
        self.counts = game.arrange(state)
        self.parent = parent
        self.step = step
        self.depth: int = parent.depth + 1 if parent else 0
        if parent and (parent.step & LAST or parent.reply_to):
            self.reply_to = parent.reply_to or parent

    def path(self) -> "list[Node]":
        """The nodes after the root, down to this one."""
        nodes: list[Node] = []
        node = self
        while node.parent:
            nodes.insert(0, node)
            node = node.parent
        return nodes


class MoveTree:
    """Where there are no dice it reaches two moves further, to notice quick replies.

    `script` narrows it to one move. `is_person` tells whose replies may be noticed.
    """

    # Unless this is set, a node made while the tree is full lasts only as long as it is in use.
    keeps_every_node = False

    def __init__(
        self,
        game: "Game",
        state: "State",
        is_person: "Callable[[int], bool]",
        script: list[int] | None = None,
    ) -> None:
        self.game = game
        self.script = script
        self.root = Node(game, state, None, 0)
        self._is_person = is_person
        self._shared: dict[State, Node] = {}
        self._size = 0

    def steps(self, node: Node) -> list[int]:
        if node.steps is None:
            game = self.game
            if node.step & LAST:
                mover = game.mover(node.state)
                replies = not (game.dice or self.script) and node.depth < MOST_MOVES
                replies = replies and mover >= 0 and self._is_person(mover)
                node.steps = game.steps(node.state) if replies else []
            elif self.script:
                node.steps = [self.script[node.depth]]
            else:
                node.steps = game.steps(node.state)
        return node.steps

    def child(self, node: Node, step: int, keep: bool = True) -> Node:
        if node.children is None:
            node.children = {}
        child = node.children.get(step)
        if child is None:
            state = self.game.play(node.state, step)
            # Steps made in another order meet again, but whole moves each keep their own way.
            child = None if step & LAST else self._shared.get(state)
            if child is None:
                child = Node(self.game, state, node, step)
                if not (keep and (self._size < _MOST_NODES or self.keeps_every_node)):
                    return child
                self._shared[state] = child
                self._size += 1
            node.children[step] = child
        return child

    def landings(self, node: Node, place: int, keep: bool = True) -> list[tuple[Node, int]]:
        """Each step, with the node before it, that a piece from this place can end on."""
        found = []
        for step in steps_from(self.steps(node), place):
            found.append((node, step))
            if step & ONWARD:
                found += self.landings(self.child(node, step, keep), target(step), keep)
        return found

    def reach(self, node: Node, place: int, keep: bool = True) -> tuple[list[int], tuple[int, ...]]:
        """The steps of `landings`, and the places that they capture from. Both are cheap to keep.

        Without `keep`, the tree holds on to none of the nodes on the way.
        """
        if node.reaches is None:
            node.reaches = {}
        if place not in node.reaches:
            steps = steps_from(self.steps(node), place)
            victims: tuple[int, ...] = ()
            if steps_with(steps, ONWARD) or steps_with(steps, CAPTURE):
                steps = []
                for before, step in self.landings(node, place, keep):
                    steps.append(step)
                    victims += self.victims(before, step)
            node.reaches[place] = steps, victims
        return node.reaches[place]

    def forget_reaches(self, node: Node, kept_place: int) -> None:
        """Hands have left this node, but the piece that they moved may well be lifted again."""
        kept = node.reaches.get(kept_place) if node.reaches else None
        node.reaches = {kept_place: kept} if kept else None

    def victims(self, node: Node, step: int) -> tuple[int, ...]:
        """The places that one of a node's steps captures from."""
        return tuple(self.game.removes(node.state, step)) if step & CAPTURE else ()

    def narrow(self, place: int) -> None:
        """Allow only the moves that begin from a place, if there are any."""
        self.root.steps = steps_from(self.steps(self.root), place) or self.root.steps
        self.root.reaches = None

    def may_end(self, node: Node) -> bool:
        return bool(node.step & LAST) or DONE in self.steps(node)

    def move(self, node: Node) -> "tuple[list[int], State]":
        """The steps and the result of the move that ends at a node."""
        steps = [each.step for each in node.path()]
        if node.step & LAST:
            return steps, node.state
        return steps + [DONE], self.game.play(node.state, DONE)

    def is_forced(self, node: Node) -> bool:
        """True if this is the only move there is."""
        ends = bool(node.step & LAST) or self.steps(node) == [DONE]
        return ends and all(len(self.steps(each.parent or each)) == 1 for each in node.path())

    def prune(self, wanted: list[Node]) -> None:
        """Bound the heap that a fidgeting hand can fill. `wanted` must hold its own ancestors."""
        if self._size >= _MOST_NODES:
            self._shared = {}
            for node in wanted:
                self._shared[node.state] = node
                if node.children:
                    children = node.children.items()
                    node.children = {step: child for step, child in children if child in wanted}
            self._size = len(wanted)
