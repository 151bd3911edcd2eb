"""The end of one game, and the set-up of the next."""

from pitlight import sound
from pitlight.colours import WHITE
from pitlight.games.game import NOBODY, sources
from pitlight.lights import signals
from pitlight.play.modes.mode import (
    BEGIN,
    OVER,
    PUT_THEM,
    RESTORE,
    SET_UP,
    TAKE_BACK,
    WRONG,
    Flourish,
    Mode,
)
from pitlight.store.settings import COIN
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pitlight.games.game import Game, State
    from pitlight.play.modes.mode import Request
    from pitlight.play.painter import Painter
    from pitlight.play.situation import Situation

_CELEBRATION_MS = const(6400)


class _BetweenGames(Mode):
    """The last game's result stays on show, for those who count their stones."""

    def condition(self) -> str:
        session = self.situation.session
        return OVER if session and session.mover == NOBODY else WRONG

    def _next_in_match(self) -> "State | None":
        session = self.situation.session
        return session.next_in_match() if session and not self.gives_up_match else None

    def shown_state(self) -> "State | None":
        session = self.situation.session
        if not session or session.mover != NOBODY:
            return None
        # After a resignation, only the match's next position has the new score.
        return session.position if session.resigned == NOBODY else self._next_in_match()

    def headline(self) -> str:
        session = self.situation.session
        assert session
        if session.winner == NOBODY:
            return "A draw" if session.resigned == NOBODY else "Game over"
        ending = " wins this game" if self._next_in_match() else " wins!"
        return self.situation.name(session.winner) + ending


class Over(_BetweenGames):
    """Moving any piece, or Go, begins the set-up of a rematch."""

    def __init__(self, situation: "Situation", state: "State", celebrating: bool) -> None:
        super().__init__(situation, state)
        assert situation.session
        self.seat = NOBODY
        self._winner = situation.session.winner
        self._resigned = situation.session.resigned
        self._celebrating = celebrating
        if celebrating:
            situation.sound.play(sound.FANFARE)
            self.wake_in(_CELEBRATION_MS)

    def timeout(self) -> None:
        self._celebrating = False

    def pieces_moved(self) -> "Request":
        return None if self.reading.matches(self.counts) else self.go()

    def settled(self) -> "Request":
        return None if self._celebrating else self.pieces_moved()

    def go(self) -> "Request":
        return SET_UP, SettingUp  # The lights would otherwise wait for this module to load again.

    def paint(self, painter: "Painter") -> None:
        self.paint_position(painter, self.state, self.counts)
        if self._celebrating:
            painter.celebrate(WHITE if self._winner == NOBODY else self.game.seats[self._winner][1])
        else:
            painter.go()
        if self._winner != NOBODY:
            painter.turn(self._winner)

    def advice(self) -> str:
        situation = self.situation
        who = situation.name(self._resigned) + " resigned. " if self._resigned != NOBODY else ""
        how = "Press Go" if situation.touch_play else "Set the pieces up"
        return who + how + (" to play on." if self._next_in_match() else " to play again.")


class Coin(Flourish):
    """The seats flash in turn, and stop at the one who starts."""

    pictures = 14
    headline = "Who starts?"

    def __init__(self, game: "Game", position: "State") -> None:
        self._game = game
        self._position = position

    def paint(self, painter: "Painter", picture: int) -> None:
        game = self._game
        seats = game.playing(self._position)
        flips_left = (self.pictures - picture) ** 2 // 30
        index = (seats.index(game.mover(self._position)) - flips_left) % len(seats)
        painter.turn(seats[index])
        if not game.dice:
            painter.movable(
                sources(game.steps(game.start(len(seats), index))), seats[index], signals.STEADY
            )


def _opening(situation: "Situation") -> "State":
    """The pieces say how many play. In touch play there are none, so a setting does."""
    if not situation.touch_play:
        return situation.nearest_opening()
    counts = situation.game.player_counts
    return situation.game.start(
        int(situation.settings.get("players")) if counts[1:] else counts[0], 0
    )


class SettingUp(_BetweenGames):
    sets_up = leads_pieces = True

    def __init__(self, situation: "Situation", gives_up_match: bool) -> None:
        super().__init__(situation, _opening(situation))
        self.gives_up_match = gives_up_match

    def pieces_moved(self) -> None:
        self.state = _opening(self.situation)
        self.counts = self.game.arrange(self.state)

    def settled(self) -> "Request":
        if not self.reading.matches(self.counts):
            return None
        situation, game = self.situation, self.game
        position, tossed = self._next_in_match(), False
        if position is None:
            names = [situation.name(seat).lower() for seat in game.playing(self.state)]
            starts = COIN if game.rules_pick_starter else situation.settings.get("starts")
            tossed = starts not in names and len(names) > 1 and not game.rules_pick_starter
            first = names.index(starts) if starts in names else 0
            position = game.start(
                len(names), situation.chance().below(len(names)) if tossed else first
            )
        situation.sound.play(sound.RATTLE if tossed else sound.READY)
        return BEGIN, position, Coin(game, position) if tossed else None

    def go(self) -> "Request":
        return self.settled() or super().go()

    def back(self) -> "Request":
        """Back to the game that this one was to replace."""
        session = self.situation.session
        if session is None:
            self.refuse()
            return None
        return (TAKE_BACK, session.position) if session.mover == NOBODY else (RESTORE,)

    def turn(self, clicks: int) -> None:
        pass

    def paint(self, painter: "Painter") -> None:
        painter.tasks(self.state, self.counts)

    def headline(self) -> str:
        if self.condition() == OVER:
            return super().headline()
        players = len(self.game.playing(self.state))
        return f"Set up for {players}" if self.game.player_counts[1:] else "Set up"

    def advice(self) -> str:
        game = self.game
        if self.condition() == OVER:
            return "To play again, put pieces where lights fill up."
        if len(game.player_counts) == 1 or 2 not in game.player_counts:
            return PUT_THEM
        # With more seats than players, people need telling which ones to take.
        pair = " and ".join(map(self.situation.name, game.playing(game.start(2, 0))))
        return f"Put pieces where lights fill up. Two play as {pair}."
