"""Guiding pieces to a position: the set-up of a new game, or one that is resumed or taken back."""

from pitlight import sound
from pitlight.play.mixups import recoloured
from pitlight.play.modes.mode import OVER, READY, WRONG, Mode
from pitlight.play.modes.waiting import final_score, outcome

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pitlight.games.game import State
    from pitlight.play.painter import Painter
    from pitlight.play.table import Table

_PUT_THEM = "Put pieces where lights fill up. Take away those that fade."


class SettingUp(Mode):
    """The number of players is that of the opening position which the pieces are nearest to."""

    def __init__(self, table: "Table") -> None:
        super().__init__(table, table.openings.nearest())

    def condition(self) -> str:
        session = self.table.session
        return OVER if session and session.mover < 0 else WRONG

    def shown_state(self) -> "State | None":
        """The last game's result stays on show, for those who count their stones."""
        return final_score(self.table) if self.condition() == OVER else None

    def pieces_moved(self) -> None:
        self.state = self.table.openings.nearest()
        self.counts = self.table.game.arrange(self.state)

    def settled(self) -> None:
        if self.table.reading.matches(self.counts):
            self.table.start_game(self.state)

    def go(self) -> None:
        if self.table.reading.matches(self.counts):
            self.settled()
        else:
            super().go()

    def back(self) -> None:
        """Back to the game that this one was to replace."""
        self.table.return_to_game()

    def turn(self, clicks: int) -> None:
        pass

    def paint(self, painter: "Painter") -> None:
        painter.tasks(self.state, self.counts)

    def headline(self) -> str:
        if self.condition() == OVER:
            return outcome(self.table)
        players = len(self.table.game.playing(self.state))
        return f"Set up for {players}" if len(self.table.game.player_counts) > 1 else "Set up"

    def advice(self) -> str:
        table = self.table
        if self.condition() == OVER:
            return "To play again, put pieces where lights fill up."
        if len(table.game.player_counts) == 1:
            return _PUT_THEM
        pair = " and ".join(map(table.seats.name, table.game.playing(table.game.start(2, 0))))
        return f"Put pieces where lights fill up. Two play as {pair}."


class Restoring(Mode):
    """`before` is the state that the pieces were in, if it is known.

    It tells what sensors cannot: changes to stacks and trays, and to colours of the same pole.
    `mixed_up` are further places that may hold the wrong one of those colours.
    """

    def __init__(
        self, table: "Table", state: "State", before: "State | None", mixed_up: "Sequence[int]"
    ) -> None:
        super().__init__(table, state)
        game = table.game
        self._before = before or state
        self._counts_before = game.arrange(self._before)
        self._needs_go = False
        self._to_swap = [place for place in mixed_up if any(self.counts[2 * place : 2 * place + 2])]
        if before and not table.touch_play:
            self._to_swap += recoloured(game, before, state)

    def begin(self) -> None:
        table = self.table
        self.pieces_moved()
        unseen_change = self._counts_before != self.counts and not table.touch_play
        self._needs_go = unseen_change and table.reading.matches(self.counts)

    def condition(self) -> str:
        return WRONG if self._needs_go or self._to_swap else super().condition()

    def pieces_moved(self) -> None:
        self._needs_go = False
        if self._to_swap:
            emptied = self.table.reading.gaps(self.counts).short
            self._to_swap = [place for place in self._to_swap if place not in emptied]

    def settled(self) -> None:
        if self.condition() == READY:
            self.table.sound.play(sound.READY)
            self.table.carry_on()

    def go(self) -> None:
        if self.table.reading.matches(self.counts):
            self.table.carry_on()
        else:
            super().go()

    def back(self) -> None:
        self.table.take_back(self._before)

    def paint(self, painter: "Painter") -> None:
        self.paint_position(painter, self.state, self.counts)
        painter.unseen_tasks(self.state, self._counts_before, self.counts)
        painter.tasks(self.state, self.counts)
        for place in self._to_swap:
            painter.clear_out(place)
        if self.table.reading.matches(self.counts) and self.condition() != READY:
            painter.go()

    def headline(self) -> str:
        return "Put the pieces back"

    def advice(self) -> str:
        return (
            "Move from the fading light to the filling one, then press Go."
            if self._needs_go
            else _PUT_THEM
        )
