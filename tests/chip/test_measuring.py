"""Tests and benchmarks get the real chip's flash cache and smallest heap, or a plain refusal."""

import functools
import shutil

import pytest

from pitlight.errors import InputError
from pitlight_sim.chip import compiled, repl
from pitlight_sim.chip.engines import CompiledEngine, PlainEngine
from pitlight_sim.chip.image import BUILT_IMAGE, find_image
from pitlight_tools import toolchain
from pitlight_tools.bench.chip.hands import TimedHands
from pitlight_tools.main import main
from support.chip import DISTINCT_CODES, at_repl, execute, with_board

pytestmark = pytest.mark.needs("pico-image")

# The cycles that one read takes, of `count` words of flash that lie `step` bytes apart.
READING = """
import machine, micropython, rp2, time
machine.freq(200_000_000)
@micropython.viper
def read(start: int, step: int, count: int, rounds: int):
    for _ in range(rounds):
        for index in range(count):
            ptr32(start + index * step)[0]
def cycles(step, count, rounds, start=0x1010_0000):
    began = time.ticks_us()
    read(start, step, count, rounds)
    return 200 * time.ticks_diff(time.ticks_us(), began) / (count * rounds)
def extra(step, count, rounds):
    return round(cycles(step, count, rounds) - cycles(0, count, rounds, 0x2000_0000))
"""
HEAP = "import gc; print(gc.mem_free() + gc.mem_alloc())"
ON_EITHER = pytest.mark.parametrize(
    "run", [lambda code: execute(at_repl(), code), repl.run_on_chip], ids=["rig", "run_on_chip"]
)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache folder, and a copy of the usual image beside it."""
    shutil.copy(toolchain.pico_image(), tmp_path / "usual.uf2")
    monkeypatch.delenv("PITLIGHT_IMAGE", raising=False)
    monkeypatch.setattr("platformdirs.user_cache_dir", lambda *_, **__: str(tmp_path / "cache"))
    (tmp_path / "cache").mkdir()
    return tmp_path / "cache"


@pytest.fixture
def no_compiler(tmp_path, monkeypatch):
    image = toolchain.pico_image()
    monkeypatch.setattr(compiled, "library_path", lambda: tmp_path / "engine.so")
    monkeypatch.setattr(compiled, "load", functools.cache(compiled.load.__wrapped__))
    monkeypatch.setenv("PATH", str(tmp_path))
    return image


@ON_EITHER
def test_the_cache_has_two_ways_of_8_kb_and_a_line_of_8_bytes_misses_for_112_cycles(run):
    trials = {
        (8192, 2, 4000): 0,
        (8192, 3, 4000): 112,
        (8, 2048, 100): 0,
        (8, 3072, 50): 112,
        (4, 6144, 25): 56,
    }
    said = run(READING + f"print(*[extra(*trial) for trial in {list(trials)}])")
    assert [int(word) for word in said.split()] == pytest.approx(list(trials.values()), abs=3)


def test_a_flash_write_empties_the_cache():
    code = """
def trial():
    cycles(8, 1000, 1)
    warm = cycles(8, 1000, 1)
    rp2.Flash().ioctl(6, 351)
    print(cycles(8, 1000, 1) - warm)
trial()
"""
    assert 100 < float(execute(at_repl(), READING + code)) < 130


@ON_EITHER
def test_the_heap_is_that_of_micropython_1_29(run):
    assert 230_000 < int(run(HEAP)) <= 233_792


def test_the_benchmark_s_rig_pays_for_misses():
    with TimedHands(1) as hands:
        assert isinstance(hands.chip.pico.engine, CompiledEngine)


def test_a_changed_model_is_built_under_another_name(tmp_path, monkeypatch):
    before = compiled.library_path()
    (tmp_path / "engine.cpp").write_text(compiled._SOURCE.read_text() + "// More.\n")
    monkeypatch.setattr(compiled, "_SOURCE", tmp_path / "engine.cpp")
    assert compiled.library_path() != before


@pytest.mark.parametrize("suite", ["chip", "top_level"])
def test_without_a_compiler_a_benchmark_refuses(no_compiler, capsys, suite):
    assert main(["bench", suite, "--game", "mancala"]) == 2
    assert "install g++" in capsys.readouterr().err


def test_without_a_compiler_the_board_still_scans_and_lights(no_compiler, monkeypatch):
    monkeypatch.setattr(toolchain, "pico_image", lambda: no_compiler)
    rig = with_board()
    assert isinstance(rig.pico.engine, PlainEngine)
    code = "board.show(bytearray(b'abc' * 324)); time.sleep_ms(9); print(list(scan()))"
    assert execute(rig, code).strip() == str(DISTINCT_CODES.tolist())
    assert rig.frame == b"abc" * 324
    assert not rig.violations


def test_a_saved_image_is_used_if_its_heap_is_small_enough(cache, monkeypatch):
    saved = shutil.copy(cache.with_name("usual.uf2"), cache / "RPI_PICO.uf2")
    monkeypatch.setattr(toolchain, "build_pico", lambda scratch: pytest.fail("it was built"))
    assert toolchain.pico_image() == find_image() == saved


def test_an_image_with_a_larger_heap_plays_but_is_not_measured_on(cache, monkeypatch):
    stale = shutil.copy(cache.with_name("usual.uf2"), cache / "RPI_PICO.uf2")
    monkeypatch.setattr(repl, "_heap_bytes", lambda path, _: 245_952 if path == stale else 233_792)
    monkeypatch.setattr(toolchain, "build_pico", lambda scratch: cache.with_name("usual.uf2"))
    assert find_image() == stale
    with pytest.raises(InputError, match="245,952"):
        repl.run_on_chip("pass")
    assert toolchain.pico_image() == find_image() == cache / BUILT_IMAGE
    monkeypatch.setenv("PITLIGHT_IMAGE", str(stale))
    with pytest.raises(InputError, match="245,952"):
        toolchain.pico_image()
