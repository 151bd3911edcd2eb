"""The page in a real Chromium, by mouse, touch and keyboard."""

import contextlib
import random

import pytest
from playwright.sync_api import expect, sync_playwright

from pitlight import games, grid
from pitlight.games.game import source
from pitlight_hardware.artwork import EDGE_MM, SIDE_MM, cell_centre_mm
from pitlight_host.inventory import inventory
from support.sim import running_sim
from support.tools import path_of

pytestmark = pytest.mark.needs("chromium")

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1100, "height": 700}}
MANCALA = games.load("mancala")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        expect.set_options(timeout=30_000)
        yield playwright.chromium.launch(executable_path=str(path_of("chromium")))


class Visit:
    def __init__(self, page, name):
        self.page, self.layout = page, games.load(name).layout
        self.display = page.locator("#display-text")
        self.held = page.locator("#held button")
        self.box = page.locator(".artwork").bounding_box()

    def number(self, place):
        return self.layout.number(place) if isinstance(place, str) else place

    def at(self, place):
        x, y = cell_centre_mm(self.layout.cells[self.layout.first_cell[self.number(place)]])
        scale = self.box["width"] / SIDE_MM
        return self.box["x"] + (x - EDGE_MM) * scale, self.box["y"] + (y - EDGE_MM) * scale

    def click(self, place, **options):
        self.page.mouse.click(*self.at(place), **options)

    def pieces(self, place):
        return self.page.locator(f'#board [data-place="{self.number(place)}"]')

    def light(self, cell):
        return self.page.locator(f'.lights [data-cell="{cell}"]')


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a game with the first seat to move. The page must log no error and stay at home."""
    complaints = []
    with contextlib.ExitStack() as stack:

        def visit(name, device=DESKTOP):
            address = stack.enter_context(running_sim(tmp_path, name))
            page = stack.enter_context(browser.new_context(**device)).new_page()
            page.on("pageerror", complaints.append)
            page.on("console", lambda line: line.type == "error" and complaints.append(line.text))
            page.on("request", lambda r: r.url.startswith(address) or complaints.append(r.url))
            page.goto(address)
            page.get_by_role("button", name="New game").click()
            page.evaluate("scrollTo(0, 0)")
            return Visit(page, name)

        yield visit
    assert not complaints


def test_a_whole_game_with_the_mouse(visit):
    table, chance, state = visit("mancala"), random.Random(4), MANCALA.start(2, 0)
    held = inventory(MANCALA, state)
    while steps := MANCALA.steps(state):
        expect(table.display).to_contain_text(f"{'AB'[MANCALA.mover(state)]} to play")
        expect(table.display).to_contain_text("A {} B {}".format(*MANCALA.scores(state)))
        step = chance.choice(steps)
        after = MANCALA.play(state, step)
        for counts in [*MANCALA.stages(state, step), MANCALA.arrange(after)]:
            wanted = inventory(MANCALA, state, counts)
            missing = wanted - held
            # Each tap scoops a pit; its stones are then dropped before the next is scooped.
            for key in sorted(held - wanted, key=lambda key: key[0] != source(step)):
                table.click(key[0])
                missing[key] += wanted[key]
                for target in list(missing.elements())[: held[key]]:
                    table.click(target[0])
                    missing[target] -= 1
            held = wanted
        state = after
    winner = MANCALA.winner(state)
    expect(table.display).to_contain_text("A draw" if winner < 0 else f"{'AB'[winner]} wins!")
    for store, score in zip("AB", MANCALA.scores(state), strict=True):
        expect(table.pieces(store)).to_have_count(score)


def test_touch_on_a_phone(visit):
    table = visit("mancala", PHONE)
    page = table.page
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    for control in ("#board", "#display", "#go", "#knob", "#hand"):
        expect(page.locator(control)).to_be_in_viewport(ratio=1)
    page.touchscreen.tap(*table.at("3"))
    expect(table.held).to_have_count(4)
    for place in "456A":
        page.touchscreen.tap(*table.at(place))
    expect(table.display).to_contain_text("A 1 B 0")
    finger = page.context.new_cdp_session(page)
    for kind, places in (("Start", "6"), ("Move", "A"), ("Move", "7"), ("End", "")):
        points = [dict(zip("xy", table.at(place), strict=True)) for place in places]
        finger.send("Input.dispatchTouchEvent", {"type": "touch" + kind, "touchPoints": points})
    expect(table.pieces("7")).to_have_count(5)
    page.locator("#knob").tap()
    expect(table.display).to_contain_text("New game")


def test_sound_is_ready_before_the_first_tap_and_starts_with_it(browser, tmp_path):
    """A tap that had to open the audio device would get its lights late."""
    with running_sim(tmp_path, "mancala") as address, browser.new_page() as page:
        page.add_init_script(
            """window.opened = [];
            window.AudioContext = class extends AudioContext {
              constructor() { super(); opened.push(this); }
            };"""
        )
        page.goto(address)
        expect(page.locator("#display-text")).to_contain_text("Mancala")
        assert page.evaluate("opened.length") == 1
        page.locator("#hint").click()
        page.wait_for_function("() => opened.length == 1 && opened[0].state == 'running'")


def test_the_display_shows_its_pixels(visit):
    page = visit("mancala").page
    page.wait_for_function(
        """() => {
            const canvas = document.querySelector("#display canvas"), dot = canvas.width / 128;
            const inked = (x, y) => canvas.getContext("2d").getImageData(x * dot, y * dot, 1, 1);
            // The M of the title: its left stroke, and the gap between its legs.
            return inked(0, 5).data[3] == 255 && inked(1, 5).data[3] == 0;
        }"""
    )


def test_keyboard_alone(visit):
    table = visit("mancala")
    page, spoken = table.page, table.page.locator("#announcer")
    page.locator("#power").focus()
    for key in ("Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(spoken).to_have_text("2: empty. Holding 4 white.")
    page.keyboard.press("Escape")
    expect(spoken).to_have_text("2: 4 white.")
    for key in ["n", "Space"] * 5:
        page.keyboard.press(key)
    expect(table.display).to_contain_text("A 1 B 0")
    page.keyboard.press("b")
    expect(table.display).to_contain_text("Put the pieces back")


def test_dragging_pouring_and_setting_up_again(visit):
    table = visit("mancala")
    mouse = table.page.mouse
    mouse.move(*table.at("1"))
    mouse.down()
    mouse.move(*table.at("2"), steps=3)
    mouse.up()
    expect(table.pieces("2")).to_have_count(5)
    mouse.move(*table.at("B"))
    mouse.down()
    expect(table.pieces("B")).to_have_count(3)
    mouse.up()
    table.click("2", button="right")
    expect(table.held).to_have_count(1)
    table.page.get_by_role("button", name="Set the pieces up for me").click()
    expect(table.pieces("1")).to_have_count(4)
    expect(table.held).to_have_count(0)


def test_power_overlay_spares_and_the_sensor_field(visit):
    table = visit("stone-sprint")
    page = table.page
    expect(table.light(grid.TURN_CELLS[0])).to_be_visible()
    page.get_by_role("switch").click()
    expect(table.light(grid.TURN_CELLS[0])).to_be_hidden()
    expect(table.display).to_be_empty()
    page.get_by_role("switch").click()
    page.get_by_label("Overlay").select_option("pachisi")
    expect(page.locator("#board [data-place]")).to_have_count(8)
    page.get_by_label("Number of players").select_option("4")
    page.get_by_role("button", name="New game").click()
    expect(page.locator("#seats select")).to_have_count(4)
    page.get_by_text("Spare pieces").click()
    page.get_by_label("Take a purple piece").click()
    expect(table.held).to_have_count(1)
    page.get_by_label("Sensors").check()
    page.wait_for_function(
        """() => {
            const canvas = document.querySelector(".field"), middle = canvas.width * 0.48;
            return canvas.getContext("2d").getImageData(middle, middle, 1, 1).data[3] > 0;
        }"""
    )
