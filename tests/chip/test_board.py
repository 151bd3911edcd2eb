"""Controls, files, entropy and the heap."""

import pytest

from pitlight import ports
from pitlight_sim.chip import repl
from pitlight_tools import toolchain
from support.chip import execute, run_until, with_board

pytestmark = pytest.mark.needs("pico-image")


def test_each_button_has_its_bit():
    rig = with_board()
    for held in (ports.GO, ports.BACK, ports.HINT, ports.KNOB, ports.GO | ports.HINT, 0):
        rig.hold(held)
        rig.run(1000)
        assert int(execute(rig, "print(board.buttons())")) == held


def test_no_click_of_a_bouncing_knob_is_lost_while_the_flash_holds_the_cpu():
    rig = with_board()
    for clicks in (9, -10, 1, -1):
        rig.send_bytes(repl.request("import rp2; rp2.Flash().ioctl(6, 351)"))
        run_until(rig, lambda: rig.pico.flash.writing, 100)
        rig.turn_knob(clicks)
        rig.run(60_000)
        rig.receive_bytes()
        said = execute(rig, "print(board.knob_clicks(), board.knob_clicks())")
        assert said.split() == [str(clicks), "0"]


def test_files_live_in_data_and_outlast_the_power():
    rig = with_board()
    code = """
files = board.files
before = files.free_bytes()
for name in ("a", "b"):
    with files.open(name, "wb") as file:
        file.write(name * 5000)
files.rename("a", "c")
files.remove("b")
print(files.names(), before - files.free_bytes())
"""
    assert execute(rig, code) == "['c'] 8192\n"
    rig.power(False)
    assert rig.stored_files()["data/c"] == b"a" * 5000


def test_entropy_is_30_changing_bits():
    said = execute(with_board(), "print(*[board.entropy() for _ in range(20)])")
    draws = [int(word) for word in said.split()]
    assert len(set(draws)) == 20
    assert max(draws).bit_length() == 30


def test_no_call_of_an_idle_loop_allocates():
    code = """
import micropython
def loop(frame, screen):
    micropython.heap_lock()
    for turn in range(60):
        board.scan(); board.show(frame); board.draw(screen); board.buttons(); board.knob_clicks()
        board.tone(turn % 2 * 440); board.ticks_ms(); board.read_line()
        if turn == 30:
            board.write_line("sent")
    micropython.heap_unlock()
loop(bytearray(972), bytearray(1024))
"""
    assert execute(with_board(), code) == "sent\n"


def test_garbage_is_collected_early_at_a_good_time_and_late_at_any_other():
    code = """
from pitlight import memory
def tidy_frees(kilobytes, good_time):
    gc.collect()
    for _ in range(kilobytes):
        bytearray(1024)
    before = gc.mem_free()
    memory.tidy(good_time)
    return gc.mem_free() > before
print(*[tidy_frees(size, good_time) for good_time in (True, False) for size in (2, 8, 24)])
"""
    assert execute(with_board(), code) == "False True True False False True\n"


def test_run_on_chip_gives_output_files_and_errors():
    image = toolchain.pico_image()
    code = "import extra; from pitlight.grid import CELLS; print(CELLS, extra.WORD)"
    assert repl.run_on_chip(code, {"extra.py": "WORD = 'hello'"}, image) == "324 hello\n"
    with pytest.raises(repl.ChipError, match="ZeroDivisionError"):
        repl.run_on_chip("1 / 0", image=image)
    with pytest.raises(repl.ChipError, match="no end"):
        repl.run_on_chip("while True: pass", image=image, limit_s=0.1)
