"""The review and watch pages in a real Chromium."""

import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pitlight import games
from pitlight_host.board_files import FolderFiles
from pitlight_sim import player
from pitlight_sim.chip.serve import serve
from support.page import PHONE, opened
from support.records import play, running
from support.sim import at_random, running_sim, started

pytestmark = pytest.mark.needs("chromium")

SAMPLE = Path(__file__).parent / "samples/record-1.txt"


def test_a_record_is_stepped_through_and_marked_by_keyboard(browser, tmp_path):
    path = tmp_path / "game.txt"
    path.write_text("pitlight-record 1\ngame backgammon\nWhite 3,1: 6/2\nBlack 6,5: 24/13\n")
    with running_sim(tmp_path, "--record", str(path)) as address, opened(browser, address) as page:
        expect(page.locator("#board .piece")).to_have_count(30)
        expect(page.locator("#made")).to_have_text("Start")
        page.locator("#records").focus()
        page.keyboard.press("End")
        expect(page.locator("#made")).to_have_text("2. Black 6,5: 24/13")
        expect(page.locator(".lights i:not([hidden])")).to_have_count(6 + 5 + 4)  # pips and turn
        page.keyboard.press("m")
        expect(page.locator("#tally")).to_contain_text("All 2 moves: 1 poor")
        expect(page.locator("#moves .mark").first).to_have_text("?? Poor")
        page.keyboard.press("p")
        expect(page.locator("#verdict")).to_have_text("?? Poor. Better: 8/5 6/5")
        five_point = page.locator(f'[data-place="{games.load("backgammon").layout.number("5")}"]')
        expect(five_point).to_have_count(0)
        page.keyboard.press("b")
        expect(five_point).to_have_count(2)
        expect(page.locator(".arrows.better .head:not(.edge)")).to_have_count(2)
        page.keyboard.press("ArrowLeft")
        expect(page.locator("#made")).to_have_text("Start")


def test_own_games_and_files_open_by_touch_and_their_words_stay_text(browser, tmp_path):
    _, made = play(FolderFiles(tmp_path / "board"), games.load("stone-sprint"), most_moves=6)
    with running_sim(tmp_path) as address, opened(browser, address, PHONE) as page:

        def open_file(name, content):
            page.set_input_files("#file", {"name": name, "mimeType": "", "buffer": content})

        page.get_by_role("link", name="Records").tap()
        expect(page.locator("#moves li")).to_have_count(6)
        page.get_by_role("button", name="Next move").tap()
        expect(page.locator("#made")).to_contain_text(made[0][2])
        page.locator("#moves li").nth(3).tap()
        expect(page.locator("#made")).to_contain_text("4. ")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        open_file("bad.txt", SAMPLE.read_bytes().replace(b"24/13", b"<b>x</b>"))
        expect(page.locator("#refusal")).to_contain_text("line 6: '<b>x</b>' is not a legal move")
        open_file("big.txt", bytes(2_500_000))
        expect(page.locator("#refusal")).to_contain_text("at most 2,000,000 bytes")
        open_file("<b>x.txt", SAMPLE.read_bytes())
        expect(page.locator("#records option").first).to_have_text("<b>x.txt")
        expect(page.locator("#refusal")).to_be_hidden()
        page.select_option("#records", index=1)
        expect(page.locator("#title")).to_have_text("Stone Sprint")


class Cable:
    """Joins a simulated board's link to a serial port, and can be pulled out."""

    def __init__(self, simulation):
        self.simulation, self.lock, self.plugged = simulation, threading.Lock(), True
        self.typed = b""

    def exchange(self, data):
        with self.lock:
            *lines, self.typed = (self.typed + data).split(b"\n")
            if not self.plugged:
                return b"", True
            for line in lines:
                self.simulation.rig.send(line.decode())
                self.simulation.wait(10)
            heard = self.simulation.unasked + self.simulation.rig.receive()
            self.simulation.unasked = []
            return "".join(line + "\n" for line in heard).encode(), True


def test_a_watched_board_is_mirrored_through_restarts_and_a_change_of_game(browser):
    simulation = started("mancala")
    cable = Cable(simulation)
    with (
        serve(cable.exchange) as port,
        running("watch", "--port", port, "--page-port", "0", "--no-browser") as address,
        opened(browser, address) as page,
    ):
        expect(page.locator("#standing")).to_contain_text("A to move")
        expect(page.locator("#board .piece")).to_have_count(48)
        with cable.lock:
            player.play_game(simulation, at_random(1), most_moves=2)
        expect(page.locator("#moves li")).to_have_count(2)
        with cable.lock:
            simulation.wait(1000)
            simulation.power_off()
            cable.plugged = False
        expect(page.locator("#notice")).to_contain_text("does not answer")
        with cable.lock:
            simulation.power_on()
            cable.plugged = True
        expect(page.locator("#notice")).to_be_hidden()
        with cable.lock:
            player.play_move(simulation, at_random(1))
        expect(page.locator("#moves li")).to_have_count(3)
        with cable.lock:
            simulation.power_off()
            simulation.start("backgammon")
        expect(page.locator("#title")).to_have_text("Backgammon")
        expect(page.locator("#board .piece")).to_have_count(30)
        expect(page.locator("#moves li")).to_have_count(0)


def test_watch_waits_for_a_missing_board_and_says_why(browser, tmp_path):
    words = ("watch", "--port", str(tmp_path / "tty"), "--page-port", "0", "--no-browser")
    with running(*words) as address, opened(browser, address) as page:
        expect(page.locator("#notice")).to_contain_text("there is no such port")
