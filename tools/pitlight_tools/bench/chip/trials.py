"""What the benchmark does with one game on the emulated chip, through the interface of all."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager

from pitlight import games, ports
from pitlight.games.game import DONE, NOBODY, ROLL, Game, State, source
from pitlight.games.opponent import TOP_LEVEL
from pitlight.notation import roll_text
from pitlight.store.settings import PERSON, seat_key
from pitlight_host.inventory import inventory
from pitlight_sim import player
from pitlight_sim.chip.rig import ChipRig
from pitlight_sim.simulation import BoardError
from pitlight_tools.bench.chip.hands import TimedHands
from pitlight_tools.toolchain import pico_image

_IDLE_MS = 1000
_PATIENCE_MS = 10_000
_TUMBLE_MS = 800
_LIFTS_IN_A_POSITION = 3

HardPosition = tuple[dict[str, str], str, tuple[int, ...]]


class Trials:
    """Each method adds to `samples`, by the name of what it measured."""

    def __init__(self, name: str, seed: int) -> None:
        self.hands = TimedHands(seed)
        self.samples: dict[str, list[float]] = defaultdict(list)
        self.moves = self.finished_games = 0
        self._game = games.load(name)
        self._watcher = self.hands.watcher

    def start(self, rules: dict[str, str] | None = None) -> None:
        hands, name = self.hands, self._game.name
        if hands.table.overlay is None:
            hands.table.lay(name)
            hands.until(lambda: self._watcher.hosting, "recognise its overlay")
        self._game = hands.start(name, rules, max(self._game.player_counts))

    def play(self, moves: int) -> None:
        """Random moves with the most players, through as many games as that takes."""
        hands = self.hands
        hands.lifts_ms = self.samples["lift in play"]
        with self._scan_rate("scan rate in play"):
            for _ in range(moves):
                hands.overheard = self._game
                shown = player.play_move(hands, lambda _, __, steps: hands.chance.choice(steps))
                hands.overheard = None
                self.moves += 1
                if shown["mover"] == str(NOBODY):
                    self.finished_games += 1
                    self.start()
        self._note_heap("heap in play")

    def idle(self) -> None:
        """Asking for the figure allocates too, so that is measured alone and taken off."""
        hands = self.hands
        self._rest()
        hands.wait(_IDLE_MS)
        hands.ask("heap collect")
        first, second = (int(hands.ask("heap")["allocated"]) for _ in range(2))
        with self._scan_rate("scan rate idle"):
            hands.wait(_IDLE_MS)
        third = int(hands.ask("heap")["allocated"])
        self.samples["idle bytes"].append((third - second) - (second - first))

    def menu(self) -> None:
        hands = self.hands
        self._rest()
        before, pressed_us = hands.chip.screen, hands.chip.now_us
        hands.chip.hold(ports.KNOB)
        hands.until(lambda: hands.chip.screen != before, "open its menu")
        hands.wait(1)  # the rest of the picture
        self._note_time("menu", pressed_us, hands.chip.now_us)
        self._release()
        hands.press("back")

    def take_back(self) -> None:
        if self._watcher.moves:
            self._rest()
            self._time_lights("take-back", ports.BACK)
            self.hands.set_up()

    def change_game(self) -> None:
        """From laying the overlay to the lights of its saved game."""
        hands, watcher = self.hands, self._watcher
        hands.table.lay(None)
        hands.until(lambda: not watcher.hosting, "put the game away")
        hands.pause()
        laid_us = hands.chip.now_us
        hands.table.lay(self._game.name)
        hands.until(lambda: watcher.hosting, "bring the game back")
        self._time_new_scene("changing game", laid_us)

    def power_on(self) -> None:
        """The unprobed firmware, from power to the lights of the saved game."""
        hands = self.hands
        self._rest()
        saved = {k: v for k, v in hands.chip.stored_files().items() if k.startswith("data/")}
        with closing(ChipRig(hands.sensors, pico_image(), files=saved, seed=0)) as rig:
            rig.run(hands.chip.now_us)
            rig.power(True)
            while not any(rig.frame):
                if rig.now_us - hands.chip.now_us > 1000 * _PATIENCE_MS:
                    raise BoardError("the board stayed dark after power-on")
                rig.run(1000)
            self._note_time("power-on", hands.chip.now_us, rig.now_us)

    def hard_position(self, rules: dict[str, str], text: str, roll: tuple[int, ...]) -> None:
        hands = self.hands
        if games.load(self._game.name, rules).rules != self._game.rules:
            self.start(rules)
        hands.set_position(text)
        if roll:
            hands.ask("dice " + roll_text(roll))
        self.turn("lift in hard positions")

    def turn(self, lifts: str) -> None:
        """Roll, try pieces, take a hint, and have the computer think. No move is made."""
        hands = self.hands
        game, state = hands.position()
        if game.dice:
            if not self._watcher.roll:
                if (game.choices(state) or (ROLL,))[0] != ROLL:
                    return
                self._roll()
            state = game.roll(state, self._watcher.roll)
        sources = self._sources(game, state)
        if not sources:
            return
        hands.lifts_ms = self.samples[lifts]
        for place in sources[:_LIFTS_IN_A_POSITION]:
            hands.pause()
            self._lift_and_replace(game, state, place)
        self._hint()
        self._think(game, state, sources)
        self._note_heap("heap")

    def _sources(self, game: Game, state: State) -> list[int]:
        """The places that moves start from, those with the most moves first."""
        held = {place for place, _ in inventory(game, state)}
        starts = [source(step) for step in game.steps(state) if step != DONE]
        return sorted(held & set(starts), key=lambda place: (-starts.count(place), place))

    def _lift_and_replace(self, game: Game, state: State, place: int) -> None:
        hands = self.hands
        held = sum(n for (at, _), n in inventory(game, state).items() if at == place)
        count = held if game.sows else 1
        hands.lift_now(place, count)
        hands.wait(hands.chance.uniform(60, 100))  # any quicker looks like a flickering sensor
        hands.table.drop(place, count)
        hands.wait(hands.chance.uniform(60, 100))

    def _roll(self) -> None:
        hands, watcher = self.hands, self._watcher
        self._rest()
        pressed_us = self._time_lights("roll", ports.GO, release=False)
        hands.until(lambda: watcher.roll and watcher.ready_us, "list its moves")
        self._note_time("moves ready", pressed_us, watcher.ready_us or 0)
        self._release()
        hands.wait(_TUMBLE_MS)

    def _hint(self) -> None:
        hands, watcher = self.hands, self._watcher
        self._rest()
        pressed_us = hands.chip.now_us
        hands.chip.hold(ports.HINT)
        hands.wait(30)
        hands.chip.hold(0)
        self._await_rest()
        done_us = max(watcher.thought_us, pressed_us)
        hands.until(lambda: watcher.frames[-1].latched_us > done_us, "light its hint")
        lit_us = next(each.latched_us for each in watcher.frames if each.latched_us > done_us)
        self._note_time("hint", pressed_us, lit_us)

    def _think(self, game: Game, state: State, sources: list[int]) -> None:
        """Once undisturbed, and once while pieces are lifted.

        Giving the seat to the computer saves the settings, which play would not: that is left out.
        """
        hands, watcher = self.hands, self._watcher
        seat = seat_key(game.mover(state))
        hands.lifts_ms = self.samples["lift while thinking"]
        for disturbed in (False, True):
            self._rest()
            asked_us, scans = hands.chip.now_us, watcher.scans.count
            saves = len(watcher.saves_us)
            hands.ask(f"set {seat}={TOP_LEVEL}")
            hands.until(lambda n=saves: watcher.saves_us[n:] or not watcher.thinking, "save")  # type: ignore[misc]
            saving_us = sum(watcher.saves_us[saves:]) if watcher.thinking else 0
            while disturbed and watcher.thinking:
                self._lift_and_replace(game, state, hands.chance.choice(sources))
            hands.until(lambda: not watcher.thinking, "finish thinking")
            if not disturbed and watcher.thinking_since_us > asked_us:
                began_us = watcher.thinking_since_us + saving_us
                self._note_time("thinking", began_us, watcher.thought_us)
                self.samples["scans while thinking"].append(watcher.scans.count - scans)
                lasted_us = hands.chip.now_us - asked_us - sum(watcher.saves_us[saves:])
                self.samples["seconds of thinking"].append(lasted_us / 1e6)
            hands.ask(f"set {seat}={PERSON}")

    def _time_lights(self, what: str, button: int, release: bool = True) -> int:
        pressed_us = self.hands.chip.now_us
        self.hands.chip.hold(button)
        self._time_new_scene(what, pressed_us)
        if release:
            self._release()
        return pressed_us

    def _time_new_scene(self, what: str, since_us: int) -> None:
        before = self._watcher.frames[-1].marks
        frame = self.hands.next_frame(lambda frame: frame.marks != before, _PATIENCE_MS)
        if frame is None:
            raise BoardError(f"the lights did not answer: {what}")
        self._note_time(what, since_us, frame.latched_us)

    def _release(self) -> None:
        self.hands.chip.hold(0)
        self.hands.wait(50)

    def _rest(self) -> None:
        """Until the last thing is done and saved."""
        self.hands.wait(self.hands.chance.uniform(200, 225))
        self._await_rest()

    def _await_rest(self) -> None:
        since_us = self.hands.chip.now_us
        self.hands.until(lambda: self._watcher.rested_us > since_us, "come to rest")

    def _note_time(self, what: str, from_us: int, to_us: int) -> None:
        self.samples[what].append((to_us - from_us) / 1000)

    def _note_heap(self, what: str) -> None:
        self.samples[what].append(int(self.hands.ask("heap collect")["free"]) / 1024)

    @contextmanager
    def _scan_rate(self, what: str) -> Iterator[None]:
        scans, began_us = self._watcher.scans.count, self.hands.chip.now_us
        yield
        seconds = (self.hands.chip.now_us - began_us) / 1e6
        self.samples[what].append((self._watcher.scans.count - scans) / seconds)
