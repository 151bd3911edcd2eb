"""The ways in which the board may be read at one moment, and what they agree on."""

from pitlight.games.game import LAST
from pitlight.play.tree import Node
from pitlight.sensing.reading import Reading


def begins_with(node: Node, move: Node) -> bool:
    return (node.reply_to or node).state == move.state


class Explanations:
    """If all three lists are empty, the board is wrong."""

    def __init__(self, reading: Reading, sows: bool) -> None:
        self.reading = reading
        self._sows = sows
        self.forget()

    def forget(self) -> None:
        self.exact: list[Node] = []  # the board looks like these
        self.lifted: list[tuple[Node, list[int]]] = []  # like these, less pieces that can move
        self.under_way: list[tuple[int, Node]] = []  # (pieces to go, node) in mid-route

    @property
    def explained(self) -> bool:
        return bool(self.exact or self.lifted or self.under_way)

    def nodes(self) -> list[Node]:
        found = []
        for node, _ in self.lifted:
            found.append(node)
        for _, node in self.under_way:
            found.append(node)
        return found + self.exact

    def finished_moves(self) -> list[Node]:
        """The moves that are taken as made, those that replies start from included."""
        found = []
        for node in self.nodes():
            if node.reply_to and node.parent:
                found.append(node.parent)
            if node.step & LAST and not any(node is each for _, each in self.under_way):
                found.append(node)
        return found

    def ends_unseen(self, move: Node) -> bool:
        """A move that ends on a blind cell may really be a piece still in the hand."""
        return not self._sows and bool(self.reading.room_unseen[move.step >> 8 & 0xFF])

    def replied_move(self) -> Node | None:
        """A finished first move to which a reply seems to have begun."""
        if not self.exact:
            for node, _ in self.lifted:
                if node.step & LAST and not self.ends_unseen(node):
                    return node.reply_to or node
        for node in self.nodes():
            if node.reply_to:
                return node.reply_to
        return None

    def moves_begun(self) -> int:
        depths = [node.depth for node in self.nodes()]
        return max([0] + depths + [node.depth + 1 for node, _ in self.lifted])

    def side_with(self, move: Node) -> None:
        """If a reply to this move explains the board, drop all that begins otherwise."""
        replies = [node for node in self.nodes() if node.reply_to]
        if any(begins_with(node, move) for node in replies + [node for node, _ in self.lifted]):
            self.exact = [node for node in self.exact if begins_with(node, move)]
            self.lifted = [each for each in self.lifted if begins_with(each[0], move)]
            self.under_way = [each for each in self.under_way if begins_with(each[1], move)]
