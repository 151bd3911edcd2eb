"""The steps that can follow one state, unfolded only as far as hands or eyes need them."""

from pitlight.games.game import CAPTURE, DONE, LAST, ONWARD, Game, State
from pitlight.viper import const, micropython, ptr8

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_SOURCE = const(0xFF)
MOST_MOVES = const(3)
_MOST_NODES = const(24)


@micropython.viper
def steps_with(steps: object, mask: int, value: int) -> object:
    found = []
    for step in steps:  # type: ignore[attr-defined]
        if int(step) & mask == value:
            found.append(step)
    return found


@micropython.viper
def raise_to(most: object, counts: object) -> int:
    high, count = ptr8(most), ptr8(counts)
    for at in range(int(len(most))):  # type: ignore[arg-type]
        if count[at] > high[at]:
            high[at] = count[at]
    return 0


@micropython.viper
def _lower_to(least: object, counts: object) -> int:
    low, count = ptr8(least), ptr8(counts)
    for at in range(int(len(least))):  # type: ignore[arg-type]
        if count[at] < low[at]:
            low[at] = count[at]
    return 0


def _span(arrangements: list[bytearray], emptied: list[int]) -> tuple[bytearray, bytearray]:
    """The fewest and the most pieces that each place holds on the way through arrangements."""
    least, most = bytearray(arrangements[0]), bytearray(arrangements[0])
    for counts in arrangements[1:]:
        _lower_to(least, counts)
        raise_to(most, counts)
    for place in emptied:
        least[2 * place] = least[2 * place + 1] = 0
    return least, most


class Node:
    """A state, and one way to it from the root."""

    # Filled in when first needed. As class attributes they cost a node no memory until then.
    steps: "list[int] | None" = None
    children: "dict[int, Node] | None" = None
    reaches: "dict[int, list[int]] | None" = None
    route: "Route | None" = None
    spreads = False  # a step on the way here sows or captures
    reply_to: "Node | None" = None  # the end of the first move, if this is part of a later one

    def __init__(self, game: Game, state: State, parent: "Node | None", step: int) -> None:
        self.state = state
        self.counts = game.arrange(state)
        self.parent = parent
        self.step = step
        self.depth: int = parent.depth + 1 if parent else 0
        if parent and (game.sows or step & CAPTURE or parent.spreads):
            self.spreads = True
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


class Route:
    """What the board may look like while hands sow or capture their way to a node."""

    def __init__(self, game: Game, start: Node, nodes: list[Node]) -> None:
        self.start = start.counts
        self.goals = [nodes[-1].counts]
        self.stage = 0  # the goals before this one have been reached
        if game.sows:
            self.goals = list(game.stages(start.state, nodes[0].step)) + self.goals
            emptied = [nodes[0].step & _SOURCE]
        else:
            emptied = [node.step >> 8 & 0xFF for node in nodes if node.step & CAPTURE]
        stops = [self.start] + self.goals
        if len(self.goals) > 1:
            self.stage_spans = [_span(stops[n : n + 2], emptied) for n in range(len(self.goals))]
            sown, after = self.goals[:2]
            self.captured = [at >> 1 for at in range(len(sown)) if after[at] < sown[at]]
            emptied = emptied + self.captured  # one may be emptied and then sown again
        self.least, self.most = _span(stops, emptied)


class MoveTree:
    """Where there are no dice it reaches two moves further, to notice quick replies.

    `script` narrows it to one move. `is_person` tells whose replies may be noticed.
    """

    def __init__(
        self,
        game: Game,
        state: State,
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

    def steps_from(self, node: Node, source: int) -> list[int]:
        steps: list[int] = steps_with(self.steps(node), _SOURCE, source)  # type: ignore[assignment]
        return steps

    def steps_to(self, node: Node, target: int) -> list[int]:
        return steps_with(self.steps(node), _SOURCE << 8, target << 8)  # type: ignore[return-value]

    def captures(self, node: Node) -> list[int]:
        return steps_with(self.steps(node), CAPTURE, CAPTURE)  # type: ignore[return-value]

    def child(self, node: Node, step: int) -> Node:
        if node.children is None:
            node.children = {}
        child = node.children.get(step)
        if child is None:
            state = self.game.play(node.state, step)
            # Steps made in another order meet again; whole moves each keep their own way.
            child = None if step & LAST else self._shared.get(state)
            if child is None:
                child = Node(self.game, state, node, step)
                if self._size >= _MOST_NODES and not self.game.sows:
                    return child  # it lasts only as long as it is needed
                self._shared[state] = child
                self._size += 1
            node.children[step] = child
        return child

    def landings(self, node: Node, source: int) -> list[tuple[Node, int]]:
        """Each last step, with the node before it, by which a piece can go on from a place."""
        found = []
        for step in self.steps_from(node, source):
            found.append((node, step))
            if step & ONWARD:
                found += self.landings(self.child(node, step), step >> 8 & 0xFF)
        return found

    def reach(self, node: Node, source: int) -> list[int]:
        """The steps of `landings`, which are cheap to keep."""
        if node.reaches is None:
            node.reaches = {}
        if source not in node.reaches:
            steps = self.steps_from(node, source)
            if steps_with(steps, ONWARD, ONWARD):
                steps = [step for _, step in self.landings(node, source)]
            node.reaches[source] = steps
        return node.reaches[source]

    def narrow(self, source: int) -> None:
        """Allow only the moves that begin from a place, if there are any."""
        self.root.steps = self.steps_from(self.root, source) or self.root.steps
        self.root.reaches = None

    def prepare(self, node: Node, source: int) -> None:
        """Work out ahead of the hand what the lights need when it lifts from a place."""
        if self.game.sows:
            steps = self.game.likely(node.state, self.reach(node, source), node.counts)
            self.route(self.child(node, steps[0]))
        else:
            # As if the tree were full, so that it keeps none of the nodes on the way.
            size, self._size = self._size, _MOST_NODES
            self.reach(node, source)
            self._size = size

    def route(self, node: Node) -> Route | None:
        """None unless a step of this move has sown or captured."""
        if node.route is None and node.spreads:
            nodes = [node] if node.step & LAST else node.path()
            for index, first in enumerate(nodes):
                if first.parent and (self.game.sows or first.step & CAPTURE):
                    node.route = Route(self.game, first.parent, nodes[index:])
                    break
        return node.route

    def routes_through(self, end: Node) -> list[Route]:
        """Of the other sowings from the same place, those that pass through this one's result."""
        before, found = end.parent, []
        if before and self.game.sows:
            steps = self.reach(before, end.step & _SOURCE)
            for step in self.game.likely(before.state, steps, end.counts):
                route = self.route(self.child(before, step))
                if route and step != end.step and end.counts in route.goals[:-1]:
                    found.append(route)
        return found

    def may_end(self, node: Node) -> bool:
        return bool(node.step & LAST) or DONE in self.steps(node)

    def move(self, node: Node) -> tuple[list[int], State]:
        """The steps and the result of the move that ends at a node."""
        steps = [each.step for each in node.path()]
        if node.step & LAST:
            return steps, node.state
        return steps + [DONE], self.game.play(node.state, DONE)

    def is_forced(self, node: Node) -> bool:
        """True if this is the only move there is."""
        ends = bool(node.step & LAST) or self.steps(node) == [DONE]
        return ends and all(len(self.steps(each.parent or each)) == 1 for each in node.path())

    def prune(self, keep: list[Node]) -> None:
        """Bound the heap that a fidgeting hand can fill. `keep` must hold its own ancestors."""
        if self._size >= _MOST_NODES:
            for node in keep:
                if node.children:
                    kept = node.children.items()
                    node.children = {step: child for step, child in kept if child in keep}
            self._shared = {node.state: node for node in keep}
            self._size = len(keep)
