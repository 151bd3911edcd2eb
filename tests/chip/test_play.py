"""The whole firmware on the emulated chip, played by magnets and buttons alone."""

import random

import pytest

from pitlight import games
from pitlight.board.full import LED_BUDGET_MA, LED_CHANNEL_MA
from pitlight.games.game import NOBODY, source
from pitlight.store.faults import FAULTS
from pitlight_host.inventory import inventory
from pitlight_sim import player
from pitlight_tools.main import main
from support.chip import simulation
from support.flashing import await_restart
from support.sim import at_random, started

pytestmark = pytest.mark.needs("pico-image")

TURNS = 10


def assert_no_fault(rig):
    assert not rig.violations
    assert rig.stored_files().get("data/" + FAULTS, b"").decode() == ""


def short_mancala():
    """The steps of the shortest of some random games, since emulated time is dear."""
    game = games.load("mancala")

    def played(seed):
        chance, state, steps = random.Random(seed), game.start(2, 0), []
        while game.mover(state) != NOBODY:
            steps.append(chance.choice(game.steps(state)))
            state = game.play(state, steps[-1])
        return steps if game.winner(state) != NOBODY else None

    return min(filter(None, map(played, range(200))), key=len)


def lit_pits(hands):
    return hands.lit_places() - {"A", "B"}


def test_a_new_pico_is_flashed_with_mpremote_and_plays_a_whole_game_of_mancala():
    hands = simulation(blank=True)
    rig = hands.rig
    with rig.serve_usb() as port:
        assert main(["flash", "--port", port]) == 0
        await_restart(rig, 1)
    hands.power_off()
    drives = []
    rig.on_frame = lambda now_us, frame: drives.append(sum(frame))
    game = hands.start("mancala")
    names = [place.name for place in game.layout.places()]
    state = game.start(2, 0)

    for step in short_mancala():
        assert lit_pits(hands) == {names[source(legal)] for legal in game.steps(state)}
        before, after = game.arrange(state), game.arrange(game.play(state, step))
        sown, *_ = *game.stages(state, step), after
        hands.lift(source(step), before[2 * source(step)])
        gaining = {name for at, name in enumerate(names) if sown[2 * at] > before[2 * at]}
        changing = {name for at, name in enumerate(names) if after[2 * at] != before[2 * at]}
        assert gaining <= hands.lit_places() <= gaining | changing | {"A", "B"}
        state = player.perform_step(hands, game, state, step)
        hands.wait(300)
        assert hands.show()["position"] == game.text(state)

    assert hands.show()["board"] == "over"
    winner = game.seats[game.winner(state)][0]
    assert f"{winner} wins" in hands.screen_text()
    assert any(rig.frame)
    assert max(drives) * LED_CHANNEL_MA / 255 <= LED_BUDGET_MA
    assert rig.restarts == 1
    assert_no_fault(rig)


@pytest.mark.parametrize("name", [name for name in games.names() if name != "mancala"])
def test_many_turns_with_the_most_players(name):
    hands = simulation()
    hands.start(name, players=max(games.load(name).player_counts))
    assert int(player.play_game(hands, at_random(1), most_moves=TURNS)["moves"]) == TURNS
    assert_no_fault(hands.rig)


def test_power_cuts_in_mid_erase_and_mid_program_lose_at_most_the_last_move():
    # A save erases only once its file has outgrown the folder's own block, so start late.
    desktop = started("mancala")
    player.play_game(desktop, at_random(2), most_moves=14)
    desktop.wait(2000)
    game, position = desktop.position()
    saved = {}
    for name in desktop.rig.files.names():
        with desktop.rig.files.open(name, "rb") as file:
            saved["data/" + name] = file.read()
    hands = simulation(files=saved)
    rig = hands.rig
    hands.lay("mancala")
    hands.table.set_up(inventory(game, position))
    hands.power_on()
    assert hands.position()[1] == position

    torn = []
    for nth_write in (1, 2, 6):
        _, before = hands.position()
        flash = rig.pico.flash
        writes = flash.erases + flash.programs
        step = game.steps(before)[0]
        after = game.play(before, step)
        hands.table.set_up(inventory(game, after))  # at once, so that no write is missed
        for _ in range(20_000):
            if flash.erases + flash.programs >= writes + nth_write:
                break
            rig.run(100)
        rig.run(flash.writing.duration_us // 3)
        torn.append(flash.writing.erases)
        hands.power_off()
        hands.table.set_up(inventory(game, before))
        hands.power_on()
        assert hands.position()[1] in (before, after)
        hands.set_up()
    assert set(torn) == {True, False}
    player.play_move(hands, at_random(3))
    hands.wait(300)
    assert_no_fault(rig)
