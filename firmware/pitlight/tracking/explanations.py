"""The ways in which the board may be read at one moment."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pitlight.tracking.tree import Node


class Explanations:
    """If all three lists are empty, the board is wrong."""

    def forget(self) -> None:
        # The board looks just like these nodes.
        self.exact: list[Node] = []
        # It looks like these, less a piece that can move from each of the places given.
        self.lifted: list[tuple[Node, list[int]]] = []
        # It lies on the route to these, with the given number of pieces still to go.
        self.under_way: list[tuple[int, Node]] = []

    def is_explained(self) -> bool:
        return bool(self.exact or self.lifted or self.under_way)

    def nodes(self) -> "list[Node]":
        found = []
        for node, _ in self.lifted:
            found.append(node)
        for _, node in self.under_way:
            found.append(node)
        return found + self.exact

    def ends_unseen(self, move: "Node") -> bool:
        """True if the sensors cannot tell this move from its piece being still in the hand."""
        return False
