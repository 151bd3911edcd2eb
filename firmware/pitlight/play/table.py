"""One game from set-up to rematch: keeps its session, and picks the mode that comes next."""

from pitlight import games, sound
from pitlight.chance import Chance
from pitlight.games.game import AGAIN, CAPTURE, DONE, NOBODY, ROLL, Game, State
from pitlight.packing import Packed, TableRoom, load_packed
from pitlight.play import session as sessions
from pitlight.play.flourish import Coin, Flourish, Tumble
from pitlight.play.modes.arranging import Restoring, SettingUp
from pitlight.play.modes.mode import WRONG, Mode
from pitlight.play.modes.moving import Moving
from pitlight.play.modes.waiting import Deciding, Over, Passing, Thinking
from pitlight.play.openings import Openings
from pitlight.play.seats import Seats
from pitlight.sensing.reading import Reading
from pitlight.store.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pitlight.games.opponent import Thinker
    from pitlight.ports import Board
    from pitlight.store.journal import Journal


class Table:
    def __init__(
        self, board: "Board", name: str, settings: Settings, piezo: sound.Sound, cells: bytearray
    ) -> None:
        self.board = board
        self.settings = settings
        self.sound = piezo
        self.cells = cells
        self.game = games.load(name)
        settings.use(self.game)
        self.game = self._next_game_rules()
        if self.game.dice:
            load_packed("pitlight.play.modes.rolling")
        self.reading = Reading(self.game.layout)
        self.reading.count(cells)
        self.seats = Seats(self.game, settings)
        self.openings = Openings(self)
        self.touch_play = settings.get("touch-play") == "on"
        self.session: sessions.Session | None = None
        self.mode: Mode
        self.flourish: Flourish | None = None
        self.stale = True  # the lights no longer show the mode
        self.entered = 0  # counts changes of mode
        self.alarm_ms = 0
        self.alarm_set_ms = 0
        self._opponent: Thinker | None = None
        self._replaced: list[Journal] = []  # of earlier games, until they are saved

    def open(self, resume: bool) -> None:
        """Bring back the saved game, or begin a set-up."""
        if resume:
            self.session = sessions.resume(self.board.files, self.game, self.board.entropy())
        if self.session is None:
            self.set_up()
            return
        self._use(self.session.game)
        self.carry_on()
        # A move that the power cut interrupted goes on. Anything else is guided back, calmly.
        while self.mode.work():
            pass
        if self.session.mover != NOBODY and (
            self.session.taken_back or self.mode.condition() == WRONG
        ):
            self.restore()

    def opponent(self) -> "Thinker":
        if self._opponent is None:
            with Packed():
                with TableRoom():
                    games.module(self.game.name, "opponent")
                self._opponent = games.load_opponent(self.game)
        return self._opponent

    def chance(self) -> Chance:
        """For the computer's own whims. It is apart from the dice, so it cannot reveal them."""
        return Chance(self.board.entropy())

    # Modes

    def refresh(self) -> None:
        self.stale = True

    def wake_in(self, duration_ms: int) -> None:
        self.alarm_ms, self.alarm_set_ms = duration_ms, self.board.ticks_ms()

    def enter(self, mode: Mode) -> None:
        self.mode = mode
        self.alarm_ms = 0
        self.entered += 1
        self.stale = True
        if self.touch_play:
            self.reading.pretend(mode.counts)
        mode.begin()

    def carry_on(self) -> None:
        """Enter the mode that the session calls for."""
        session = self.session
        assert session
        state, seat = session.state, session.mover
        if seat == NOBODY:
            self.enter(Over(self, state))
        elif self.game.dice and not session.roll:
            from pitlight.play.modes.rolling import Choosing

            self.enter((Choosing if self.seats.is_person(seat) else Deciding)(self, state))
        elif self.game.steps(state) == [DONE]:
            self.enter(Passing(self, state))
        elif self.seats.is_person(seat):
            self.follow(None)
        else:
            self.enter(Thinking(self, state))

    def follow(self, script: list[int] | None) -> None:
        assert self.session
        if self.touch_play:
            load_packed("pitlight.play.modes.touching")
            from pitlight.play.modes.touching import Touching

            self.enter(Touching(self, self.session.state, script))
        else:
            self.enter(Moving(self, self.session.state, script))

    def restore(self, before: State | None = None, mixed_up: "Sequence[int]" = ()) -> None:
        assert self.session
        self.flourish = None
        self.enter(Restoring(self, self.session.state, before, mixed_up))

    # Playing

    def choose(self, word: str) -> None:
        session = self.session
        assert session
        if word == ROLL:
            self.roll()
        else:
            self.sound.play(sound.ANOTHER_MOVE)
            self._record(word, self.game.choose(session.position, word))

    def roll(self, real_roll: tuple[int, ...] = ()) -> None:
        session = self.session
        assert session
        if self.settings.get("dice") == "real" and not real_roll:
            from pitlight.play.modes.rolling import EnteringRoll

            self.enter(EnteringRoll(self, session.position))
            return
        seat = session.mover
        session.roll_dice(real_roll)
        self.carry_on()
        if not real_roll:
            self.flourish = Tumble(self.game.dice, seat, self.board.ticks_ms())
            self.sound.play(sound.RATTLE)

    def commit(self, steps: list[int], position: State, then_roll: bool = False) -> None:
        assert self.session
        flags = 0
        for step in steps:
            flags |= step
        if steps != [DONE]:
            tune = sound.ANOTHER_MOVE if flags & AGAIN else sound.MOVED
            self.sound.play(sound.CAPTURED if flags & CAPTURE else tune)
        self._record(self.game.describe(self.session.state, steps), position)
        # One press confirms and rolls, unless the next player has more to decide than that.
        if then_roll and len(self.mode.words) == 1:
            self.mode.go()

    def _record(self, move: str, position: State, seat: int = NOBODY) -> None:
        assert self.session
        self.session.commit(move, position, seat)
        self.carry_on()
        if isinstance(self.mode, Over):
            self.mode.celebrate()

    def resign(self) -> None:
        seat = self.session.next_person(self.seats.is_person) if self.session else NOBODY
        if self.session and seat != NOBODY:
            self._use(self.session.game)
            self._record(sessions.RESIGN, self.session.position, seat)

    def take_back(self, before: State) -> None:
        session = self.session
        assert session
        if session.roll and self.settings.get("dice") == "real" and not session.taken_back:
            session.withdraw_roll()
            self.roll()
            return
        seats = self.game.playing(session.position)
        people = [seat for seat in seats if self.seats.is_person(seat)] or list(seats)
        undid = session.take_back_turn(people)
        self.sound.play(sound.CLICK if undid else sound.NO_MOVE)
        if undid:
            self.restore(before)

    # Beginning

    def _next_game_rules(self) -> Game:
        rules = self.settings.rules(self.game)
        return self.game if rules == self.game.rules else games.load(self.game.name, rules)

    def _use(self, game: Game) -> None:
        if game is not self.game:
            self.game = game
            self.openings.forget()
            if self._opponent:
                with Packed():
                    self._opponent = self._opponent.under(game)

    def set_up(self, afresh: bool = False) -> None:
        """The last game stays saved until the new one begins. `afresh` also gives up a match."""
        self.openings.afresh = afresh
        if self.openings.in_match() is None:
            self._use(self._next_game_rules())
        self.flourish = None
        self.enter(SettingUp(self))

    def return_to_game(self) -> None:
        session = self.session
        if session is None:
            self.sound.play(sound.NO_MOVE)
            return
        self._use(session.game)
        self.openings.afresh = False
        if session.mover == NOBODY:
            self.take_back(session.position)
        else:
            self.restore()

    def start_game(self, opening: State) -> None:
        position, tossed = self.openings.first_position(opening)
        self.begin(self.game, position)
        self.carry_on()
        self.sound.play(sound.RATTLE if tossed else sound.READY)
        if tossed:
            self.flourish = Coin(self.game, position)

    def begin(self, game: Game, position: State) -> None:
        self._use(game)
        self.openings.afresh = False
        last = self.session
        if last and last.entry.moves and last.journal.waiting:
            self._replaced = self._replaced[-1:] + [last.journal]
        elif last:
            last.journal.close()
        self.session = sessions.begin(self.board.files, game, position, self.board.entropy(), last)

    def take_unsaved(self) -> "list[Journal]":
        journals = self._replaced + ([self.session.journal] if self.session else [])
        self._replaced = []
        for journal in journals:
            if not journal.waiting:
                journal.close()
        return [journal for journal in journals if journal.waiting]

    def change_starter(self, clicks: int) -> None:
        position = self.openings.with_starter(clicks)
        if position is not None:
            self.flourish = None
            self.begin(self.game, position)
            self.carry_on()
