"""`pitlight bench`: finding suites, the page of figures, and the timing of a lift."""

import sys

import pytest

from pitlight import games
from pitlight_host import firmware_build
from pitlight_sim.simulation import BoardError
from pitlight_tools import bench
from pitlight_tools.bench import report, suites
from pitlight_tools.bench.chip import hands as timed
from pitlight_tools.bench.chip import lift_figures
from pitlight_tools.main import main

SUITE = """
from pitlight_tools.bench.figures import Figure

def measure(seed, effort, game=None):
    return [Figure(game, "a | b", 1234.5 * effort, "ms", "calculated", (0.5, 2), at_most=2000)]
"""


@pytest.fixture
def toy_suite(tmp_path, monkeypatch):
    (tmp_path / "toy.py").write_text(SUITE)
    monkeypatch.setattr(bench, "__path__", [str(tmp_path)])
    yield
    sys.modules.pop("pitlight_tools.bench.toy", None)


def rows(page):
    return [line for line in page.read_text().splitlines() if line.startswith("| toy")]


def test_each_game_has_a_job_in_both_suites():
    jobs = suites.find_jobs(["Chip", "strength"])
    expected = [(suite, game) for suite in ("chip", "strength") for game in games.names()]
    assert [job[:2] for job in jobs] == expected


def test_a_new_module_is_a_suite_and_a_miss_shows(toy_suite, capsys):
    assert main(["bench"]) == 0
    assert report.MISSED not in capsys.readouterr().out
    assert main(["bench", "toy", "--game", "mancala", "--effort", "2"]) == 1
    said = capsys.readouterr().out
    assert "2,469 ms" in said
    assert said.count(report.MISSED) == 1


def test_seeds_are_fresh(toy_suite, capsys):
    for _ in range(3):
        main(["bench", "--game", "mancala"])
    seeds = {line for line in capsys.readouterr().out.splitlines() if line.startswith("Seed")}
    assert len(seeds) > 1


@pytest.mark.parametrize("resave", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_write_replaces_only_what_was_measured(toy_suite, tmp_path, resave):
    page = tmp_path / "figures.md"
    main(["bench", "--seed", "1", "--write", str(page)])
    before = rows(page)
    page.write_bytes(resave("Before.\n" + page.read_text() + "\nAfter.\n").encode())
    main(["bench", "--seed", "2", "--game", "mancala", "--write", str(page)])
    assert len(before) == len(games.names())
    assert rows(page) == [r.replace("seed 1", "seed 2") if "mancala" in r else r for r in before]
    assert page.read_text().startswith("Before.\n")
    assert page.read_text().endswith("\nAfter.\n")


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["nothing"], "choose from toy"),
        (["--game", "chess"], "chess"),
        (["--effort", "nan"], "--effort"),
        (["--effort", "0"], "--effort"),
        (["--seed", "-1"], "--seed"),
        (["--write", "no/such/page.md"], "no folder"),
    ],
)
def test_bad_input_gets_one_line(toy_suite, capsys, words, named):
    assert main(["bench", *words]) == 2
    said = capsys.readouterr().err
    assert named in said
    assert said.count("\n") == 1


@pytest.mark.parametrize(
    ("count", "slow", "held", "missed"),
    [
        (199, 0, "worst", False),
        (199, 1, "worst", True),
        (200, 2, "99th percentile", False),
        (200, 3, "99th percentile", True),
        (300, 3, "99th percentile", False),
    ],
)
def test_only_200_lifts_or_more_make_a_percentile(count, slow, held, missed):
    lifts = [timed.Lift(0, 21 if n < slow else 15, "1", "in play", False) for n in range(count)]
    figures = list(lift_figures("mancala", lifts))
    targets = [(figure.what, figure.missed) for figure in figures if figure.at_most]
    assert targets == [("lift to lights, " + held, missed)]
    assert any("percentile" in figure.what for figure in figures) == (count >= 200)


@pytest.mark.needs("pico-image")
def test_the_app_may_start_again_only_when_that_is_expected():
    def soft_reset():
        hands.chip.send_bytes(b"\x03")
        hands.wait(100)
        hands.chip.send_bytes(b"\x04")
        hands.until(lambda: not watcher.hosting, "start again")

    with timed.TimedHands(1) as hands:
        watcher = hands.watcher
        hands.lay("cover-21")
        watcher.may_restart = True
        soft_reset()
        hands.until(lambda: watcher.hosting and any(watcher.frames[-1].marks), "light its game")
        with pytest.raises(BoardError, match="the app started again"):
            soft_reset()


@pytest.mark.needs("pico-image")
def test_a_lift_is_timed_to_its_answer_and_not_to_an_animation(monkeypatch):
    """With a scene that lags by 100 ms while frames go on, the figure must show the lag."""
    files = timed.probed_files()
    lag = b"""
import time
from pitlight.play.runner import Runner
def late(self, now_ms, heed=Runner.cells_changed):
    self.late = now_ms, heed
def keep_time(self, now_ms, paused, keep=Runner.keep_time):
    if self.late and time.ticks_diff(now_ms, self.late[0]) >= 100:
        self.late[1](self, now_ms)
        self.late = None
    keep(self, now_ms, paused)
Runner.late, Runner.cells_changed, Runner.keep_time = None, late, keep_time
"""
    files[firmware_build.MAIN] = files[firmware_build.MAIN].replace(
        b"import probe;", b"import probe,lag;"
    )
    monkeypatch.setattr(timed, "probed_files", lambda: files | {"lag.py": lag})
    with timed.TimedHands(1) as hands:
        hands.start("mancala")
        frames = len(hands.watcher.frames)
        hands.lift_now("3", 4)
    assert len({frame.colours for frame in hands.watcher.frames[frames:]}) >= 4
    assert 100 < hands.lifts[0].took_ms < 160
