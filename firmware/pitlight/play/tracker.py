"""Explains what is on the board by the legal moves. The order of lifts and drops never matters.

The search follows only the steps that the differences point to. It starts from the last
explanation, which gives the lights their answer at once, and then works back to the root.
"""

from binascii import crc32

from pitlight.games.game import DONE, LAST
from pitlight.play.explanations import Explanations, begins_with
from pitlight.play.leads import Leads
from pitlight.play.tree import MOST_MOVES, MoveTree, Node, Route, raise_to
from pitlight.sensing.reading import Gaps, Reading
from pitlight.viper import const

_URGENT_VISITS = const(5)
_MOST_VISITS = const(24)
_MOST_TRIED = const(300)


class Tracker(Explanations):
    """`nearest` is the node to lead back to when nothing explains the board."""

    def __init__(self, tree: MoveTree, reading: Reading) -> None:
        super().__init__(reading, tree.game.sows)
        self.tree = tree
        self.nearest = tree.root
        self._nearest_rank = 0
        self._leads = Leads(tree, reading)
        self._visited: list[Node] = []
        self._unbranched: list[Node] = []  # they explain the board, so their children can wait
        # What the board has shown so far, which tells the order of quick moves.
        self._first_look = True
        self._shown: list[Node] = []  # finished moves, as of the last explanation
        self._made: list[Node] = []  # those, and any others whose replies are searched
        self._trusted: Node | None = None  # the first to get a reply since hands were last still
        self._begun: list[int] = []  # the bins that were being sown from when hands were last still
        self._fullest = bytearray(reading.seen)  # the most seen in each place, as moves end

    def update(self) -> None:
        """The reading has changed. `work` then finds any further explanations."""
        anchors = self.nodes()
        if not self.tree.game.dice:
            self._remember_moves()
            # Quick moves are not forgotten because a sliding piece crosses a wrong place.
            anchors = anchors or self._shown + [self.nearest]
        anchors = anchors or [self.nearest]
        known: list[Node] = []
        for anchor in self._made + anchors:
            node: Node | None = anchor
            at = len(known)
            while node and node not in known:
                known.insert(at, node)
                node = node.parent
        self.tree.prune(known)
        self.forget()
        self._nearest_rank = 1 << 20
        self._first_look = not self._visited
        self._visited, self._unbranched = [], []
        leads, anchors_left = self._leads, len(known) - len(anchors)
        leads.start(known + self._made)
        while len(self._visited) < _URGENT_VISITS and self.work():
            if self.explained and len(leads.likely) <= anchors_left:
                break

    def _remember_moves(self) -> None:
        if self.explained:
            self._shown = self.finished_moves()
            if self.tree.root in self.exact:
                self._begun = []
            if self._shown and not self._trusted:
                replied = self.replied_move()
                self._trusted = None if replied and self.ends_unseen(replied) else replied
        self._made = self._shown + ([self._trusted] if self._trusted else [])

    def rest(self) -> None:
        """Hands are still, so what the board shows now outweighs all that it showed in passing."""
        self._trusted = None
        if self.tree.game.sows and self.explained:
            firsts = [node.reply_to or node for node in self.nodes()]
            self._begun = [] if self.tree.root in firsts else [n.step & 0xFF for n in firsts]
        if self.tree.game.sows and not self.replied_move():
            for at, count in enumerate(self.reading.seen):
                self._fullest[at] = count or self._fullest[at]  # an empty bin may have been lifted

    def take_over(self, earlier: "Tracker") -> None:
        """Go on from the replies that were seen: the board alone may not tell their order."""
        self.forget()
        for explanation in earlier.nodes():
            node = self.tree.root
            for reply in explanation.path()[1:]:
                node = self.tree.child(node, reply.step)
            self.under_way.append((0, node))
        self._fullest = earlier._fullest
        self.update()

    def answered_move(self) -> Node | None:
        """The finished move, if nothing but a reply to it explains the board."""
        made = self.replied_move()
        readings = self.nodes() + ([self._trusted] if self._trusted else [])
        if made is None or not all(begins_with(node, made) for node in readings):
            return None
        route = self.tree.route(made)
        if route and self._is_on(route) and not self.exact:
            return None
        return None if any(map(self._is_on, self.tree.routes_through(made))) else made

    def is_out_of_reach(self) -> bool:
        """True once a chain of replies, seen more than once, is as long as the tree can hold."""
        return self._trusted is not None and self.moves_begun() >= MOST_MOVES

    def work(self, far_fetched: bool = False) -> bool:
        """Try one more explanation. False once there are none left.

        The unlikely ones are tried only for want of a sure one, or if `far_fetched`.
        """
        try:
            if len(self._visited) < _MOST_VISITS:
                return self._try_next(far_fetched)
        except MemoryError:
            pass
        # Only a board that is far from any move makes a search this large. Let all of it go.
        self._leads.start([])
        self._visited, self._unbranched = [self.tree.root], []
        return False

    def exhaust(self) -> None:
        """The player says that the move is made, so it is worth a longer look."""
        # Where pieces can hide, a far-fetched move may look just like the plain one.
        while self.work(far_fetched=not self.exact or any(self.reading.room_unseen)):
            pass
        hidden = any(self.reading.gaps(node.counts).hiding for node in self.exact)
        if self.tree.game.dice and (hidden or not self.explained):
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
                key = crc32(state) >> 2  # a small integer on the chip
                if key not in tried:
                    tried.add(key)
                    self._try_every_step(Node(game, state, node, step), tried)

    def _try_next(self, far_fetched: bool) -> bool:
        leads = self._leads
        if leads.likely:
            self._visit(leads.likely.pop())
        elif self._unbranched:
            node = self._unbranched.pop()
            leads.branch(node, self.reading.gaps(node.counts))
        elif leads.later:
            self._visit(self.tree.child(*leads.later.pop()))
        elif leads.unlikely and (far_fetched or not self._is_sure()):
            node, step = leads.unlikely.pop()
            if step:
                self._visit(self.tree.child(node, step))
            else:
                self._made.append(node)
                self._visited.remove(node)
                self._visit(node)
        else:
            return False
        return True

    def _is_sure(self) -> bool:
        """False unless there is an explanation that fits what was seen, and guesses no landing."""
        trusted, replied = self._trusted, self.replied_move()
        if trusted and not any(begins_with(node, trusted) for node in self.nodes()):
            return False
        return self.explained and not (replied and self.ends_unseen(replied))

    def _visit(self, node: Node) -> None:
        if node in self._visited:
            return
        self._visited.append(node)
        if node.reply_to and self._may_be_a_slip(node):
            return
        tree, leads = self.tree, self._leads
        gaps = self.reading.gaps(node.counts)
        replying = node in self._made
        may_go_on = replying or not node.step & LAST
        fewest_misplaced, fits = gaps.misplaced, True
        if not (gaps.short or gaps.extra):
            self.exact.append(node)
        elif may_go_on and self._only_lifted(node, gaps):
            self.lifted.append((node, gaps.short))
        else:
            fits = False
            if node.spreads and not (replying and leads.likely and self.explained):
                fewest_misplaced = self._follow(node, gaps)

        # Pieces in the hand count the same for every node, so the nearest is the one with the
        # fewest in the wrong place. A tie goes to the way back.
        rank = fewest_misplaced * 16 + node.depth
        if rank < self._nearest_rank and (not node.reply_to or node in self._shown):
            self.nearest, self._nearest_rank = node, rank

        if tree.game.sows and gaps.missing + gaps.misplaced <= 1:
            raise_to(self._fullest, self.reading.seen)
        if may_go_on and fits:
            self._unbranched.append(node)
        elif may_go_on:
            leads.branch(node, gaps)
        elif gaps.short and not tree.game.dice:
            leads.unlikely.insert(0, (node, 0))
        if self._trusted:
            self.side_with(self._trusted)
        if (replying or node.reply_to) and self.replied_move() and self._is_sure():
            leads.keep_only_replies(self._made)
            self.under_way = [each for each in self.under_way if each[1].reply_to]

    def _only_lifted(self, node: Node, gaps: Gaps) -> bool:
        tree = self.tree
        if gaps.extra or tree.game.sows:
            return False
        if gaps.missing > 1 and gaps.missing > tree.game.most_pieces_moved - node.depth:
            return False
        for place in gaps.short:  # noqa: SIM110 (a generator costs the chip 0.1 ms)
            if not tree.reach(node, place):
                return False
        return True

    def _follow(self, node: Node, gaps: Gaps) -> int:
        """Note the node if hands are on their way to it. Returns the fewest misplaced pieces."""
        route = self.tree.route(node)
        if route is None:
            return gaps.misplaced
        if self._is_on(route) and not self.reading.matches(route.start):
            self.under_way.append((gaps.missing + gaps.misplaced, node))
            return gaps.misplaced
        return min([gaps.misplaced] + [self.reading.gaps(g).misplaced for g in route.goals[:-1]])

    def _is_on(self, route: Route) -> bool:
        beyond = self.reading.gaps_outside(route.least, route.most)
        if beyond.short or beyond.extra:
            return False
        # Pieces that are taken to lie unseen cannot also be among those in view.
        seen, least, hidden = self.reading.seen, route.least, 0
        for at in beyond.hiding:
            hidden += least[2 * at] + least[2 * at + 1] - seen[2 * at] - seen[2 * at + 1]
        return not hidden or sum(seen) + hidden <= max(sum(route.start), sum(route.goals[-1]))

    def _may_be_a_slip(self, node: Node) -> bool:
        """A stone in the wrong place can look like the start of a reply, even to another move."""
        before, reading = node.parent, self.reading
        if before is None or self._first_look or not self.tree.game.sows:
            return False
        if self._begun and node.path()[0].step & 0xFF not in self._begun:
            return True
        # A true reply lifts stones that have been seen in their bin.
        place = node.step & 0xFF
        sown = min(sum(before.counts[2 * place : 2 * place + 2]), reading.layout.capacity[place])
        seen = sum(self._fullest[2 * place : 2 * place + 2]) + reading.room_unseen[place]
        return seen < sown and bool(reading.gaps(before.counts).extra)
