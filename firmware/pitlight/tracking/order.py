"""The evidence for which of several quick moves came first.

Without dice, the next player may begin before the board has taken a move. The pieces alone can
then fit two orders of moves, so what the board showed on the way has to decide.
"""

from pitlight.games.game import LAST
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    from pitlight.tracking.tree import Node

    class Explanations(Protocol):
        """What a tracker has found."""

        exact: list[Node]
        lifted: list[tuple[Node, list[int]]]
        under_way: list[tuple[int, Node]]

        def is_explained(self) -> bool: ...
        def nodes(self) -> list[Node]: ...
        def ends_unseen(self, move: Node) -> bool: ...


def _begins_with(node: "Node", move: "Node") -> bool:
    return (node.reply_to or node).state == move.state


class MoveOrder:
    def __init__(self, found: "Explanations") -> None:
        self._found = found
        # These moves were finished when the board could last be explained.
        self.seen_finished: list[Node] = []
        # This move was the first to get a reply since hands were last still.
        self.first_answered: Node | None = None

    def remember(self) -> "list[Node]":
        """Call before the explanations are replaced. Returns the moves that may have replies."""
        found = self._found
        if found.is_explained():
            self.seen_finished = finished = []
            for node in found.nodes():
                if node.reply_to and node.parent:
                    finished.append(node.parent)
                if node.step & LAST and not any(node is each for _, each in found.under_way):
                    finished.append(node)
            if finished and not self.first_answered:
                answered = self.seemingly_answered()
                self.first_answered = None if answered and found.ends_unseen(answered) else answered
        return self.seen_finished + ([self.first_answered] if self.first_answered else [])

    def seemingly_answered(self) -> "Node | None":
        """A finished first move to which some explanation has a reply."""
        found = self._found
        if not found.exact:
            for node, _ in found.lifted:
                if node.step & LAST and not found.ends_unseen(node):
                    return node.reply_to or node
        for node in found.nodes():
            if node.reply_to:
                return node.reply_to
        return None

    def surely_answered(self) -> "Node | None":
        """That move, if every explanation and all that was seen agree on it."""
        move = self.seemingly_answered()
        nodes = self._found.nodes() + ([self.first_answered] if self.first_answered else [])
        return move if move and all(_begins_with(node, move) for node in nodes) else None

    def is_borne_out(self) -> bool:
        """False unless an explanation fits the order that was seen, and guesses no landing."""
        found, first, answered = self._found, self.first_answered, self.seemingly_answered()
        if first and not any(_begins_with(node, first) for node in found.nodes()):
            return False
        return not (answered and found.ends_unseen(answered))

    def drop_other_orders(self) -> None:
        """Once a reply to the move seen first explains the board, no other beginning counts."""
        found, first = self._found, self.first_answered
        if first is None:
            return
        replies = [node for node in found.nodes() if node.reply_to]
        if any(_begins_with(node, first) for node in replies + [n for n, _ in found.lifted]):
            found.exact = [node for node in found.exact if _begins_with(node, first)]
            found.lifted = [each for each in found.lifted if _begins_with(each[0], first)]
            found.under_way = [each for each in found.under_way if _begins_with(each[1], first)]

    def moves_begun(self) -> int:
        """How long the chain of replies is, once it has been seen more than once."""
        found = self._found
        if self.first_answered is None:
            return 0
        depths = [node.depth for node in found.nodes()]
        return max([0] + depths + [node.depth + 1 for node, _ in found.lifted])
