"""Runs a table in time: passes it hands, controls and alarms, and draws what its mode shows."""

from pitlight import games, sound
from pitlight.display.screen import ends, wrap
from pitlight.games.layout import NOWHERE
from pitlight.lights.scene import Scene
from pitlight.play.flourish import PICTURE_MS, Flourish
from pitlight.play.modes.arranging import Restoring, SettingUp
from pitlight.play.modes.mode import OVER, READY, WAY_BACK, WRONG
from pitlight.play.painter import Painter
from pitlight.play.table import Table
from pitlight.ports import BACK, GO, HINT, since_ms
from pitlight.sensing.classifier import BLIND, EMPTY
from pitlight.viper import const

# Longer than a piece takes to slide across a dimple, shorter than anyone takes to reply.
SETTLE_MS = const(150)
_BUZZ_AFTER_MS = const(700)
_PONDERING_MS = const(900)


class Host:
    def __init__(self, table: Table, scene: Scene) -> None:
        self.table = table
        title = games.module(table.game.name).TITLE
        self.title: str = ends(title, "knob:menu") if len(title) < 12 else title
        self._moved_ms = table.board.ticks_ms()
        self._in_mid_move = False  # as of the last time that hands settled
        self._painter = Painter(scene, table.game, table.reading)
        self._entered = self._landed_in = -1
        self._settled = False
        self._buzz_due = False
        self._buzzed = False
        self._offers_new_game = False
        self._flourish: Flourish | None = None
        self._flourish_ms = 0
        self._picture = 0
        self._magnets = bytearray(table.cells)
        self._touched = NOWHERE

    def cells_changed(self, now_ms: int) -> None:
        table = self.table
        if table.touch_play:
            self._touched = self._new_magnet()
        elif table.reading.count(table.cells):
            table.flourish = None
            self._offers_new_game = False
            table.mode.pieces_moved()
            table.refresh()
        else:
            return
        self._moved_ms = now_ms
        self._settled = False

    def _new_magnet(self) -> int:
        """The place on which a magnet has just arrived."""
        layout, cells = self.table.game.layout, self.table.cells
        place = NOWHERE
        for cell in layout.cells:
            if cells[cell] != self._magnets[cell] and cells[cell] not in (EMPTY, BLIND):
                place = layout.place_of_cell[cell]
        self._magnets[:] = cells
        return place

    def press(self, button: int) -> None:
        table = self.table
        hidden_roll = table.flourish and table.flourish.hides_roll
        table.flourish = None
        if button == GO and self._offers_new_game:
            table.set_up()
            table.mode.settled()
        elif button == GO and not hidden_roll:
            table.mode.go()
        elif button == BACK:
            table.mode.back()
        elif button == HINT:
            table.mode.hint()
        self._offers_new_game = False
        table.refresh()

    def turn(self, clicks: int) -> None:
        self.table.mode.turn(clicks)
        self.table.refresh()

    def settings_changed(self, key: str) -> None:
        table = self.table
        if key == "touch-play":
            table.touch_play = table.settings.get(key) == "on"
            table.reading.count(table.cells)
        new_game = key in table.game.rules or key in ("starts", "players")
        if isinstance(table.mode, SettingUp) or (new_game and table.openings.is_unplayed()):
            table.set_up(table.openings.afresh)
        elif key == "touch-play":
            table.restore()
        elif key[:4] in ("seat", "help", "dice") and not isinstance(table.mode, Restoring):
            table.carry_on()

    def keep_time(self, now_ms: int, paused: bool) -> None:
        """While it is `paused`, as behind the menu, nothing is played."""
        table = self.table
        if table.flourish is not self._flourish:
            self._flourish, self._flourish_ms, self._picture = table.flourish, now_ms, 0
            table.refresh()
        if self._flourish:
            picture = since_ms(now_ms, self._flourish_ms) // PICTURE_MS
            if picture != self._picture:
                self._picture = picture
                table.refresh()
                if picture >= self._flourish.pictures:
                    table.flourish = self._flourish = None
        if self._flourish or paused:
            # Whatever is shown for a time gets all of it afterwards.
            table.alarm_set_ms = now_ms
        elif table.alarm_ms and since_ms(now_ms, table.alarm_set_ms) >= table.alarm_ms:
            table.alarm_ms = 0
            table.mode.timeout()
            table.refresh()

    def work(self, now_ms: int) -> bool:
        """One slice of following hands. False if there was nothing to do."""
        table = self.table
        if table.entered != self._entered:
            self._entered, self._settled = table.entered, False
        if self._touched != NOWHERE:
            place, self._touched = self._touched, NOWHERE
            table.flourish = None
            table.mode.touched(place)
            table.refresh()
            return True
        if not self._settled:
            if table.mode.work():
                return True
            if since_ms(now_ms, self._moved_ms) >= SETTLE_MS:
                self._settled = True
                self._settle()
                return True
        elif self._buzz_due and since_ms(now_ms, self._moved_ms) >= _BUZZ_AFTER_MS:
            self._buzz_due, self._buzzed = False, True
            table.sound.play(sound.WRONG)
        return False

    def first_landing(self) -> bool:
        """True once a move, as its first piece lands: the hand needs a moment to get to the next.

        With dice there is no need, for they tumble while the board saves.
        """
        table = self.table
        if self._landed_in == table.entered or self._settled or table.game.dice:
            return False
        if not table.reading.gaps(table.mode.counts).extra:
            return False
        self._landed_in = table.entered
        return True

    def is_resting(self, now_ms: int) -> bool:
        """True if the lights can be held up for a moment without anyone waiting on them."""
        if self._in_mid_move and since_ms(now_ms, self._moved_ms) < _PONDERING_MS:
            return False
        return self._settled

    def think(self) -> bool:
        """One slice of the computer's thinking. False once there is no more to do."""
        mode = self.table.mode
        if mode.thinking is None:
            return False
        try:
            next(mode.thinking)
        except StopIteration as stop:
            mode.thinking = None
            mode.thought(stop.value)
            self.table.refresh()
            return False
        return True

    def _settle(self) -> None:
        table = self.table
        table.mode.settled()
        mode = table.mode
        wrong = mode.condition() == WRONG and not isinstance(mode, SettingUp)
        self._in_mid_move = mode.is_in_hand()
        # One buzz for each mistake, however long it takes to mend.
        self._buzzed = self._buzzed and wrong
        self._buzz_due = wrong and not (self._buzzed or isinstance(mode, Restoring))
        if wrong:
            self._notice_set_up()

    def _notice_set_up(self) -> None:
        """More players may be joining a game not yet begun, or one in progress is started over."""
        table = self.table
        opening = table.openings.nearest()
        seats = table.game.playing
        is_set_up = table.reading.matches(table.game.arrange(opening))
        gaps = table.reading.gaps(table.mode.counts)
        # One piece that has strayed, or a board that is swept clear, is only an accident.
        meant = is_set_up or gaps.misplaced > min(gaps.missing, 1)
        joining = (
            meant and table.openings.can_change_starter() and not isinstance(table.mode, Restoring)
        )
        if joining and seats(opening) != seats(table.mode.state):
            table.set_up()
        elif is_set_up:
            self._offers_new_game = True
            table.refresh()

    def paint(self) -> None:
        table = self.table
        painter = self._painter
        painter.game = table.game
        if table.flourish:
            if table.touch_play:
                painter.pieces(table.mode.state, table.mode.counts)
            painter.scores(table.mode.state)
            table.flourish.paint(painter, self._picture if table.flourish is self._flourish else 0)
        else:
            table.mode.paint(painter)
            if self._offers_new_game:
                painter.go()

    def words(self) -> list[str]:
        """The display's rows below the title and any warning."""
        table = self.table
        game, mode = table.game, table.mode
        state = mode.shown_state()
        setting_up = isinstance(mode, SettingUp)
        scores = list(zip(game.playing(state), game.scores(state))) if state else []
        if len(scores) == 2:
            score = ends(*(f"{table.seats.name(seat)} {points}" for seat, points in scores))
        else:
            score = " ".join(f"{table.seats.name(seat)[0]}{points}" for seat, points in scores)
        if table.flourish:
            return [table.flourish.headline, "", "", "", "", score]

        headline, advice, condition = mode.headline(), mode.advice(), mode.condition()
        if self._offers_new_game:
            headline, advice = "New game?", "Press Go, or follow the lights back to this one."
        elif condition == WRONG and not (setting_up or isinstance(mode, Restoring)):
            headline, advice = "Not quite!", WAY_BACK
        elif condition == READY and mode.knob_picks_starter and table.openings.can_change_starter():
            advice += " Knob: who starts."
        plain = setting_up or condition == WRONG or (table.session and table.session.resigned >= 0)
        remark = game.remark(state) if state and not plain else ""
        roll = table.session.roll if table.session and condition != OVER else ()
        if roll and not setting_up and len(headline) < 18:
            headline = ends(headline, "-".join(map(str, roll)))
        return [headline] + (([remark] if remark else []) + wrap(advice) + [""] * 4)[:4] + [score]
