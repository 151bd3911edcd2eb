"""The page moves the computer's pieces itself."""

import json

import pytest
from playwright.sync_api import expect

from pitlight import games
from pitlight.colours import BLUE, RED
from pitlight_host.inventory import inventory
from pitlight_sim.page import messages
from pitlight_sim.page.playing import Playing
from support.play import at
from support.sim import started


def playing_itself(simulation):
    game, position = simulation.position()
    playing = Playing(simulation, lambda _: None)
    playing.open(game.name)
    for seat in game.playing(position):
        send(playing, "seat", seat=seat, player="1")
    return playing


def send(playing, kind, **fields):
    playing.handle(messages.parse(json.dumps({"type": kind, **fields})))


def pass_time_until(playing, test):
    for _ in range(3000):
        if test():
            return
        playing.pass_time(100)
    raise AssertionError(f"the board waits: {playing.simulation.screen_text()!r}")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "rules"),
    [*((name, {}) for name in games.names()), ("mancala", {"purple": "yes", "stones": "6"})],
)
def test_computers_play_each_other_and_the_pieces_follow(name, rules):
    simulation = started(name, games.load(name).player_counts[-1], **rules)
    playing = playing_itself(simulation)
    for moves in range(1, 31):
        pass_time_until(playing, lambda least=moves: int(simulation.show()["moves"]) >= least)
        playing.come_to_rest()
        game, position = simulation.position()
        assert simulation.table.laid.inventory() == inventory(game, position)
        if game.mover(position) < 0:
            break


def test_a_capture_of_the_same_pole_and_a_move_between_stacks_are_taken():
    for position, roll in (
        ("R:71,71,71,3/B:-,-,-,56/G:-,-,-,- R 0", "1,1"),
        ("R:3,3,6,6/G:-,-,-,- R 0", "3,3"),
    ):
        simulation = at("pachisi", position, roll)
        playing = playing_itself(simulation)
        pass_time_until(playing, lambda board=simulation: board.show()["moves"] != "0")
        held = simulation.table.laid.inventory()
        assert held == inventory(*simulation.position()) and {RED, BLUE} & {c for _, c in held}


def test_a_tap_in_mid_move_finds_the_move_finished():
    simulation = at("mancala", "9,0,0,0,0,0/15/4,4,4,4,4,4/0 A")
    playing, held = playing_itself(simulation), simulation.table.laid.inventory
    send(playing, "seat", seat=1, player="person")
    before = held()
    pass_time_until(playing, lambda: held() != before)
    assert (before - held()).total() == 1
    send(playing, "tap", place=simulation.table.laid.number("12"), colour=0, scoop=True, all=False)
    assert simulation.show()["moves"] == "1" and len(simulation.table.hand) == 4


def test_it_leaves_the_pieces_alone_when_told_to_or_while_one_is_held():
    simulation = started("mancala")
    playing, held = playing_itself(simulation), simulation.table.laid.inventory
    before = held()
    for pause, resume in (
        (("computer-hand", {"on": False}), ("computer-hand", {"on": True})),
        (("spare", {"colour": RED}), ("put-away", {})),
    ):
        send(playing, pause[0], **pause[1])
        for _ in range(50):
            playing.pass_time(100)
        assert held() == before
        send(playing, resume[0], **resume[1])
    pass_time_until(playing, lambda: held() != before)


@pytest.mark.needs("chromium")
def test_by_default_the_computers_stones_slide_one_at_a_time(visit):
    board = visit(at("mancala", "0,0,0,0,0,3/21/4,4,4,4,4,4/0 B"))
    page = board.page
    page.evaluate(
        """() => {
          window.slides = [];
          addEventListener("transitionrun", ({ target, propertyName }) => {
            if (target.dataset.place && !slides.includes(target)) slides.push(target);
          });
        }"""
    )
    page.select_option("#seat-1", "1")
    expect(page.get_by_label("Move the computer's pieces for me")).to_be_checked()
    expect(board.display).to_contain_text("A to play")
    assert page.evaluate("slides.length") >= 4
