"""Runs one game from set-up to rematch, and is the only owner of its state.

It passes hands, controls and alarms to the current mode. A mode answers with a request, and only
`_grant` turns that into a change of session or mode. docs/develop.md has the diagram.
"""

from pitlight import games, sound
from pitlight.games.game import AGAIN, CAPTURE, DONE, NOBODY, ROLL
from pitlight.play import session as sessions
from pitlight.play.modes import mode as modes
from pitlight.play.modes.waiting import Passing, Thinking
from pitlight.play.painter import Painter
from pitlight.play.situation import Situation
from pitlight.ports import BACK, GO, HINT, since_ms
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pitlight.games.game import Game, State
    from pitlight.lights.scene import Scene
    from pitlight.play.modes.between_games import SettingUp
    from pitlight.play.modes.mode import Flourish, Mode, Request
    from pitlight.play.modes.move import Move
    from pitlight.ports import Board
    from pitlight.store.storage import Storage

# This is longer than a piece takes to slide across a dimple, and shorter than any reply takes.
SETTLE_MS = const(150)
_BUZZ_AFTER_MS = const(700)
_PONDERING_MS = const(900)


class Runner:
    """`cells` are the classifier's. Call `open` before anything else."""

    mode: "Mode"
    flourish: "Flourish | None" = None
    stale = True  # The lights no longer show the mode.
    offers_new_game = False  # The pieces have been set up afresh in mid-game.

    _moved_ms = _flourish_ms = _picture = 0
    _settled = False  # The mode has been told that hands are still.
    _in_mid_move = False  # A piece was in the hand when they last were.
    _landed = False  # A piece has landed since the mode began.
    _buzz_due = _buzzed = _paused = False

    def __init__(
        self,
        board: "Board",
        storage: "Storage",
        piezo: sound.Sound,
        scene: "Scene",
        cells: bytearray,
        game: "Game",
    ) -> None:
        self._board = board
        self._storage = storage
        self._cells = cells
        storage.settings.use(game)
        storage.settings.forget_games()
        game = self._with_chosen_rules(game)
        self.situation = situation = Situation(game, storage.settings, piezo, board.entropy)
        painter_class = Painter
        if game.sows:
            from pitlight.play.modes.sowing import SowingPainter

            painter_class = SowingPainter
        self._painter = painter_class(scene, game, situation.reading)

    def open(self, resume: bool) -> None:
        """Bring back the saved game, or begin a set-up."""
        situation, board, session = self.situation, self._board, None
        self._moved_ms = board.ticks_ms()
        self._choose_way_of_moving()
        if resume:
            from pitlight.play import history

            session = history.resume(board.files, situation.game, board.entropy())
        if session is None:
            self.set_up()
            return
        situation.session = session
        situation.use(session.game)
        self._carry_on()
        # A move that the power cut interrupted goes on. Anything else is guided back, calmly.
        while self._grant(self.mode.work()):
            pass
        if session.mover != NOBODY and (session.taken_back or self.mode.condition() == modes.WRONG):
            self.restore()

    def _choose_way_of_moving(self) -> None:
        situation = self.situation
        situation.touch_play = situation.settings.get("touch-play") == "on"
        situation.reading.count(self._cells)
        self._move_class: type[Move]
        if situation.touch_play:
            from pitlight.play.modes.by_touch import TouchMove, Wand

            self._move_class, self._wand = TouchMove, Wand(situation.game.layout, self._cells)
        elif situation.game.sows:
            from pitlight.play.modes.sowing import SowingMove

            self._move_class = SowingMove
        else:
            from pitlight.play.modes.placing import PlacingMove

            self._move_class = PlacingMove

    # Events

    def cells_changed(self, now_ms: int) -> None:
        if self.situation.touch_play:
            self._wand.notice()
        elif self.situation.reading.count(self._cells):
            self.flourish, self.offers_new_game, self.stale = None, False, True
            self._grant(self.mode.pieces_moved())
        else:
            return
        self._moved_ms, self._settled = now_ms, False

    def press(self, button: int) -> None:
        hidden_roll = self.flourish and self.flourish.hides_roll
        self.flourish = None
        if button == GO and self.offers_new_game:
            self.set_up()
            self._grant(self.mode.settled())
        elif button == GO and not hidden_roll:
            self._grant(self.mode.go())
        elif button == BACK:
            self._grant(self.mode.back())
        elif button == HINT:
            # Hint may first confirm a move, and is then meant for the next.
            while self._grant(self.mode.hint()):
                pass
        self.offers_new_game, self.stale = False, True

    def turn(self, clicks: int) -> None:
        self._grant(self.mode.turn(clicks))
        self.stale = True

    def setting_changed(self, key: str) -> None:
        session, mode = self.situation.session, self.mode
        if key == "touch-play":
            self._choose_way_of_moving()
        new_game = key in self.situation.game.rules or key in ("starts", "players")
        if mode.sets_up or (new_game and not (session and session.is_played())):
            self.set_up(mode.gives_up_match)
        elif key == "touch-play":
            self.restore()
        elif key[:4] in ("seat", "help", "dice") and not mode.leads_pieces:
            self._carry_on()
        self.stale = True

    def keep_time(self, now_ms: int, paused: bool) -> None:
        """While it is `paused`, as behind the menu, nothing is played."""
        mode, self._paused = self.mode, paused
        if self.flourish:
            picture = since_ms(now_ms, self._flourish_ms) // modes.PICTURE_MS
            if picture != self._picture:
                self._picture, self.stale = picture, True
                if picture >= self.flourish.pictures:
                    self.flourish = None
        if self.flourish or paused or mode.alarm_from_ms < 0:
            # Whatever is shown for a time gets all of it afterwards.
            mode.alarm_from_ms = now_ms
        elif mode.alarm_ms and since_ms(now_ms, mode.alarm_from_ms) >= mode.alarm_ms:
            mode.alarm_ms, self.stale = 0, True
            self._grant(mode.timeout())

    def work(self, now_ms: int) -> bool:
        """One slice of following hands. False if there was nothing to do."""
        if self.situation.touch_play and self._wand.is_down():
            self.flourish, self.stale = None, True
            self._grant(self.mode.touched(self._wand.take()))
            return True
        if not self._settled:
            if self._grant(self.mode.work()):
                return True
            if since_ms(now_ms, self._moved_ms) >= SETTLE_MS:
                self._settle()
                return True
        elif self._buzz_due and since_ms(now_ms, self._moved_ms) >= _BUZZ_AFTER_MS:
            self._buzz_due, self._buzzed = False, True
            self.situation.sound.play(sound.WRONG)
        return False

    def think(self) -> bool:
        """One slice of the computer's thinking. False once there is no more to do."""
        mode = self.mode
        if mode.thinking is None:
            return False
        for _ in mode.thinking:  # To catch StopIteration instead would allocate at every slice.
            return True
        answer, mode.answer = mode.answer, None
        mode.thinking, self.stale = None, True
        self._grant(mode.thought(answer))
        return False

    def _settle(self) -> None:
        self._settled = True
        self._grant(self.mode.settled())
        mode = self.mode
        wrong = mode.condition() == modes.WRONG and not mode.sets_up
        self._in_mid_move = mode.is_in_hand()
        # Each mistake gets one buzz, however long it takes to mend.
        self._buzzed = self._buzzed and wrong
        self._buzz_due = wrong and not (self._buzzed or mode.leads_pieces)
        if wrong:
            self._notice_set_up()

    def _notice_set_up(self) -> None:
        """More players may be joining a game not yet begun, or one in progress is started over."""
        situation, mode = self.situation, self.mode
        game, reading = situation.game, situation.reading
        opening = situation.nearest_opening()
        is_set_up = reading.matches(game.arrange(opening))
        gaps = reading.gaps(mode.counts)
        # One piece that has strayed, or a board that is swept clear, is only an accident.
        meant = is_set_up or gaps.misplaced > min(gaps.missing, 1)
        joining = meant and situation.with_starter(0) and not mode.leads_pieces
        if joining and game.playing(opening) != game.playing(mode.state):
            self.set_up()
        elif is_set_up:
            self.offers_new_game = self.stale = True

    # What the loop asks

    def save_when_still(self, now_ms: int) -> bool:
        """Write to the flash if nobody is likely to be waiting for the lights. True if it did."""
        session, storage = self.situation.session, self._storage
        if session is None:
            return False
        # The erase is done as the first piece lands, for the hand needs a moment to fetch the next.
        # With dice there is no need, because they tumble while the board saves.
        if not (self._landed or self._settled or self.situation.game.dice):
            self._landed = bool(self.situation.reading.gaps(self.mode.counts).extra)
            if self._landed:
                session.journal.prepare()
                return True
        if not storage.has_news(session.journal):
            return False
        about_to_land = self._in_mid_move and since_ms(now_ms, self._moved_ms) < _PONDERING_MS
        # It waits for a pause, unless a second move would then be at risk.
        if (about_to_land or not self._settled) and session.journal.waiting_moves < 2:
            return False
        was_full = storage.disk_full
        storage.save_games(session.journal)
        self.stale = self.stale or was_full != storage.disk_full
        return True

    def plan(self) -> list[int]:
        """The steps of the computer's move, while the board waits for it to be made."""
        return [] if self._paused else self.mode.script or []

    def paint(self) -> None:
        painter, mode = self._painter, self.mode
        painter.game, self.stale = self.situation.game, False
        if self.flourish:
            if self.situation.touch_play:
                painter.pieces(mode.state, mode.counts)
            painter.scores(mode.state)
            self.flourish.paint(painter, self._picture)
        else:
            mode.paint(painter)
            if self.offers_new_game:
                painter.go()

    # Changes of state

    def _grant(self, request: "Request") -> bool:
        """Do what a mode asks. False if it asks for nothing."""
        if request is None:
            return False
        kind, details = request[0], request[1:]
        if kind == modes.REDRAW:
            self.stale = True
        elif kind == modes.COMMIT:
            self._commit(*details)
        elif kind == modes.CHOOSE:
            self._choose(*details)
        elif kind == modes.FOLLOW:
            self._follow(*details)
        elif kind == modes.CARRY_ON:
            self._carry_on()
        elif kind == modes.RESTORE:
            self.restore(*details)
        elif kind == modes.TAKE_BACK:
            self._take_back(*details)
        elif kind == modes.SET_UP:
            self._set_up(*details)
        elif kind == modes.BEGIN:
            self._start(*details)
        return True

    def _enter(self, mode: "Mode") -> None:
        self.mode = mode
        self._settled = self._landed = False
        self.stale = True
        if self.situation.touch_play:
            self.situation.reading.pretend(mode.counts)
        mode.begin()

    def _show(self, flourish: "Flourish") -> None:
        self.flourish, self._flourish_ms, self._picture = flourish, self._board.ticks_ms(), 0

    def _session(self) -> sessions.Session:
        assert self.situation.session
        return self.situation.session

    def _carry_on(self, just_moved: bool = False) -> None:
        """Enter the mode that the session calls for."""
        situation, session = self.situation, self._session()
        state, seat = session.state, session.mover
        if seat == NOBODY:
            from pitlight.play.modes.between_games import Over

            self._enter(Over(situation, state, just_moved))
        elif situation.game.dice and not session.roll:
            from pitlight.play.modes.rolling import Choosing, Deciding

            self._enter((Choosing if situation.is_person(seat) else Deciding)(situation, state))
        elif situation.game.steps(state) == [DONE]:
            self._enter(Passing(situation, state))
        elif situation.is_person(seat):
            self._follow(None)
        else:
            self._enter(Thinking(situation, state))

    def _follow(self, script: list[int] | None) -> None:
        self._enter(self._move_class(self.situation, self._session().state, script))

    def restore(self, before: "State | None" = None, mixed_up: "Sequence[int]" = ()) -> None:
        """Lead the pieces to the session's position."""
        from pitlight.play.modes.restoring import Restoring

        session = self._session()
        self.flourish = None
        self.situation.use(session.game)
        self._enter(Restoring(self.situation, session.state, before, mixed_up))

    def _choose(self, word: str, real_roll: tuple[int, ...] = ()) -> None:
        situation, session = self.situation, self._session()
        if word != ROLL:
            situation.sound.play(sound.ANOTHER_MOVE)
            session.commit(word, situation.game.choose(session.position, word))
            self._carry_on(True)
            return
        from pitlight.play.modes.rolling import EnteringRoll, Tumble

        if situation.settings.get("dice") == "real" and not real_roll:
            self._enter(EnteringRoll(situation, session.position))
        else:
            seat = session.mover
            session.roll_dice(real_roll)
            self._carry_on()
            if not real_roll:
                self._show(Tumble(situation.game.dice, seat, self._board.ticks_ms()))
                situation.sound.play(sound.RATTLE)

    def _commit(self, steps: list[int], position: "State", then_roll: bool) -> None:
        situation, session, finished = self.situation, self._session(), self.mode
        flags = 0
        for step in steps:
            flags |= step
        if steps != [DONE]:
            tune = sound.ANOTHER_MOVE if flags & AGAIN else sound.MOVED
            situation.sound.play(sound.CAPTURED if flags & CAPTURE else tune)
        session.commit(situation.game.describe(session.state, steps), position)
        self._carry_on(True)
        self.mode.take_over(finished)
        # One press confirms and rolls, unless the next player has more to decide than that.
        if then_roll and len(self.mode.choices) == 1:
            self._grant(self.mode.go())

    def _take_back(self, before: "State") -> None:
        situation, session = self.situation, self._session()
        situation.use(session.game)
        if session.roll and situation.settings.get("dice") == "real" and not session.taken_back:
            session.withdraw_roll()
            self._choose(ROLL)
            return
        from pitlight.play import history

        seats = session.game.playing(session.position)
        people = list(filter(situation.is_person, seats)) or list(seats)
        undid = history.take_back_turn(session, people)
        situation.sound.play(sound.CLICK if undid else sound.NO_MOVE)
        if undid:
            self.restore(before)

    def resign(self, seat: int) -> None:
        session = self._session()
        self.situation.use(session.game)
        session.commit(sessions.RESIGN, session.position, seat)
        self._carry_on(True)

    def set_up(self, gives_up_match: bool = False) -> None:
        """Lead the pieces to an opening. The last game stays saved until the new one begins."""
        from pitlight.play.modes.between_games import SettingUp

        self._set_up(SettingUp, gives_up_match)

    def _set_up(self, mode_class: "type[SettingUp]", gives_up_match: bool = False) -> None:
        situation = self.situation
        if gives_up_match or not (situation.session and situation.session.next_in_match()):
            self.situation.use(self._with_chosen_rules(situation.game))
        self.flourish = None
        self._enter(mode_class(situation, gives_up_match))

    def _start(self, position: "State", coin: "Flourish | None") -> None:
        self.begin(self.situation.game, position)
        self._carry_on()
        if coin:
            self._show(coin)

    def begin(self, game: "Game", position: "State") -> None:
        """Replace the session. The caller then picks the mode, as `restore` does."""
        board, last = self._board, self.situation.session
        self.flourish = None
        if last:
            self._storage.put_aside(last.journal, last.entry.moves > 0)
        self.situation.session = sessions.begin(board.files, game, position, board.entropy(), last)

    def _with_chosen_rules(self, game: "Game") -> "Game":
        rules = self._storage.settings.rules(game)
        return game if rules == game.rules else games.load(game.name, rules)
