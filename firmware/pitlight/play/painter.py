"""Puts signals on places, given what is seen in them. Every game is lit by these few strokes."""

from pitlight.colours import AMBER, GREEN, POLES, RED, WHITE
from pitlight.games.game import AGAIN, CAPTURE, Game, State
from pitlight.grid import GO_CELLS, TURN_CELLS
from pitlight.lights import signals
from pitlight.lights.scene import Scene
from pitlight.lights.signals import mark
from pitlight.play.tree import Node, Route
from pitlight.sensing.reading import Reading
from pitlight.viper import const, micropython, ptr8, ptr16

# Sets of what a cell can hold, one bit for each of the classifier's values.
_EMPTY = const(1)
_POLE_0 = const(2)
_PIECES = const(6)
_BLIND = const(8)
_ANY = const(15)
_ALL = const(255)

TAKE = mark(signals.TAKE, AMBER)
WRONG = mark(signals.WRONG, RED)
CAPTURING = mark(signals.CAPTURE, RED)
ANOTHER_MOVE = mark(signals.AGAIN, GREEN)
GRADES = (mark(signals.STEADY, GREEN), mark(signals.FAIR, AMBER), mark(signals.POOR, RED))
_GRADE_BAR = (4, 2, 1)


class Painter:
    def __init__(self, scene: Scene, game: Game, reading: Reading) -> None:
        self.scene = scene
        self.game = game
        self._reading = reading

    @micropython.viper
    def _light(self, place: int, holding: int, count: int, light: int) -> int:
        """Mark up to `count` cells: the first empty ones, or else the last that hold so.

        Returns how many it could not find.
        """
        layout = self._reading.layout
        cells = ptr16(layout.cells)
        content = ptr8(self._reading.cells)
        marks = ptr8(self.scene.marks)
        left = ptr8(layout.capacity)[place]
        index = ptr16(layout.first_cell)[place]
        stride = 1
        if holding != _EMPTY:
            index += left - 1
            stride = -1
        while left and count:
            cell = cells[index]
            if holding >> content[cell] & 1:
                marks[cell] = light
                count -= 1
            index += stride
            left -= 1
        return count

    def _arrival(self, place: int, count: int, light: int) -> None:
        """Light where pieces are to go. A full place lights up whole: they go to its tray."""
        if self._light(place, _EMPTY, count, light) and self._reading.room_unseen[place]:
            self._light(place, _ANY, _ALL, light)

    def _departure(self, place: int, pole: int, count: int, light: int) -> None:
        """Light pieces that are to go. One too many is the newcomer: it may differ in colour."""
        reading = self._reading
        cell = reading.newest
        is_here = reading.layout.place_of_cell[cell] == place and reading.cells[cell] == pole + 1
        if count == 1 and is_here:
            self.scene.marks[cell] = light
        else:
            self._light(place, _POLE_0 << pole, count, light)

    def seat_colour(self, seat: int) -> int:
        return self.game.seats[seat][1]

    def _own(self, seat: int) -> int:
        """The cells that can hold a seat's pieces, in a place that sides may share."""
        return _PIECES if self.game.sows else _POLE_0 << POLES[self.seat_colour(seat)]

    def turn(self, seat: int, signal: int = signals.STEADY) -> None:
        self.scene.light(TURN_CELLS, mark(signal, self.seat_colour(seat)))

    def go(self) -> None:
        self.scene.light(GO_CELLS, mark(signals.BREATHE, GREEN))

    def grade_bar(self, grade: int) -> None:
        self.scene.light(TURN_CELLS, 0)
        self.scene.light(TURN_CELLS[: _GRADE_BAR[grade]], GRADES[grade])

    def dice(self, roll: tuple[int, ...], colour: int, used: int = 0) -> None:
        corners = self.game.layout.dice_corners
        for index in range(len(roll)):
            light = mark(signals.FAINT if used >> index & 1 else signals.STEADY, colour)
            self.scene.die(corners[index], roll[index], light)

    def scores(self, state: State) -> None:
        bars = self.game.layout.score_bars
        if bars:
            for seat, score in zip(self.game.playing(state), self.game.scores(state)):
                self.scene.light(bars[seat][:score], mark(signals.FAINT, self.seat_colour(seat)))

    def pieces(self, state: State, counts: bytearray) -> None:
        """In touch play: every piece, in its own colour."""
        for index, count in enumerate(counts):
            if count:
                light = mark(signals.FAINT, self.game.colours(state, index >> 1, index & 1)[0])
                self._light(index >> 1, _POLE_0 << (index & 1), _ALL, light)

    def unseen(self, state: State, counts: bytearray) -> None:
        """Unsensed pieces: winks count a stack, and one cell winks for each in a tray."""
        for place in self._reading.gaps(counts).hiding:
            seen, capacity = self._reading.seen, self.game.layout.capacity
            at = 2 * place
            total = counts[at] + counts[at + 1]
            hidden = total - seen[at] - seen[at + 1]
            colour = self.game.colours(state, place, 0 if counts[at] > seen[at] else 1)[0]
            winks = min(max(total, 2), 4) if capacity[place] == 1 else 2
            light = mark(signals.TWO + winks - 2, colour)
            self._light(place, _PIECES, self._light(place, _BLIND, hidden, light), light)

    def movable(self, steps: list[int], seat: int, signal: int = signals.BREATHE) -> None:
        light, own = mark(signal, self.seat_colour(seat)), self._own(seat)
        last = -1
        for step in steps:
            source = step & 0xFF
            if source != last and source != 0xFF:
                self._light(source, own | _BLIND, _ALL, light)
                last = source

    def origin(self, place: int, seat: int) -> None:
        self._light(place, _EMPTY, 1, mark(signals.FAINT, self.seat_colour(seat)))

    def picked(self, place: int, seat: int) -> None:
        if self._light(place, self._own(seat), _ALL if self.game.sows else 1, TAKE) == 1:
            self._light(place, _EMPTY, 1, TAKE)  # it has gone already

    def landing(self, step: int, seat: int, grade: int | None = None) -> None:
        """One place where a piece may land."""
        target = step >> 8 & 0xFF
        light = ANOTHER_MOVE if step & AGAIN else mark(signals.STEADY, self.seat_colour(seat))
        if step & CAPTURE:
            light = CAPTURING
            if not self.game.sows:
                self._light(target, _PIECES, _ALL, light)
        self._arrival(target, 1, light if grade is None else GRADES[grade])

    def landings(self, steps: list[int], seat: int) -> None:
        """Where two ways reach one place, a capture is painted last."""
        plain = mark(signals.STEADY, self.seat_colour(seat))
        captures = []
        for step in steps:
            if step & CAPTURE:
                captures.append(step)
            else:
                self._arrival(step >> 8 & 0xFF, 1, ANOTHER_MOVE if step & AGAIN else plain)
        for step in captures:
            self.landing(step, seat)

    def step(self, step: int, seat: int) -> None:
        """A step that someone else has chosen: take from here, put there."""
        self.picked(step & 0xFF, seat)
        self.put(step, seat)

    def put(self, step: int, seat: int) -> None:
        self._arrival(step >> 8 & 0xFF, 1, mark(signals.PUT, self.seat_colour(seat)))
        if step & CAPTURE:
            self._light(step >> 8 & 0xFF, _PIECES, _ALL, CAPTURING)

    def clear_out(self, place: int) -> None:
        self._light(place, _PIECES, _ALL, TAKE)

    def obstacle(self, place: int) -> None:
        self._light(place, _ANY, _ALL, mark(signals.POOR, WHITE))

    def tasks(self, state: State, goal: bytearray, allowed: bytearray | None = None) -> None:
        """What to take away and what to put down. Pieces beyond `allowed` are wrong."""
        gaps = self._reading.gaps(goal)
        seen = self._reading.seen
        for place in gaps.extra:
            for at in (2 * place, 2 * place + 1):
                if seen[at] > goal[at]:
                    light = WRONG if allowed and seen[at] > allowed[at] else TAKE
                    self._departure(place, at & 1, seen[at] - goal[at], light)
        for place in gaps.short:
            first = goal[2 * place] - seen[2 * place]
            second = goal[2 * place + 1] - seen[2 * place + 1]
            # The first pole's marks go over the start of the second's.
            if second > 0:
                light = mark(signals.PUT, self.game.colours(state, place, 1)[0])
                self._light(place, _EMPTY, second + max(first, 0), light)
            if first > 0:
                light = mark(signals.PUT, self.game.colours(state, place, 0)[0])
                self._light(place, _EMPTY, first, light)

    def unseen_tasks(self, state: State, start: bytearray, goal: bytearray) -> None:
        """The part of a change that sensors cannot check: to and from trays and stacks."""
        reading = self._reading
        for place in reading.gaps(goal).hiding + reading.gaps(start).hiding:
            at = 2 * place
            more = goal[at] + goal[at + 1] - start[at] - start[at + 1]
            if more > 0:
                colour = self.game.colours(state, place, 0 if goal[at] > start[at] else 1)[0]
                self._light(place, _ANY, _ALL, mark(signals.PUT, colour))
            elif more < 0:
                self._light(place, _ANY, -more, TAKE)

    def route(self, node: Node, route: Route, seat: int, grade: int | None = None) -> int:
        """The tasks of the stage that hands have reached, which it returns."""
        stage = self._stage(route)
        goal = route.goals[stage]
        self.unseen_tasks(node.state, route.goals[stage - 1] if stage else route.start, goal)
        self.tasks(node.state, goal, route.most)
        if self.game.sows and not stage:
            self._foretell(node.step, route, seat, grade)
        return stage

    def _stage(self, route: Route) -> int:
        goals, reading = route.goals, self._reading
        if len(goals) == 1:
            return 0
        ranks = []
        for stage, goal in enumerate(goals):
            if stage + 1 < len(goals) and reading.matches(goal):
                route.stage = stage + 1
                return route.stage
            gaps = reading.gaps_outside(*route.stage_spans[stage])
            ranks.append((gaps.missing + gaps.misplaced, stage < route.stage, stage))
            if not (ranks[-1][0] or stage < route.stage):
                break
        route.stage = min(ranks)[2]
        return route.stage

    def _foretell(self, step: int, route: Route, seat: int, grade: int | None) -> None:
        """Mark the last stone of a sowing, and all that it is about to capture."""
        sown, seen = route.goals[0], self._reading.seen
        if step & CAPTURE:
            strays = self._reading.gaps(sown).extra
            for place in route.captured:
                if place != step & 0xFF and place not in strays:
                    self._light(place, _PIECES, _ALL, CAPTURING)
        at = 2 * (step >> 8 & 0xFF)
        if seen[at] + seen[at + 1] < sown[at] + sown[at + 1]:
            self.landing(step, seat, grade)

    def celebrate(self, colour: int) -> None:
        self.scene.light(self.game.layout.cells, mark(signals.SPARKLE, colour))
