"""Long commands show on a terminal that they are at work, and elsewhere print nothing of it."""

import io

import pytest

from pitlight.errors import InputError
from pitlight_host.records import text
from pitlight_tools import progress
from pitlight_tools.main import main
from support.records import record_of


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(params=[Terminal, io.StringIO])
def errors(request, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("TTY_INTERACTIVE", raising=False)
    return request.param()


def test_checking_a_record_shows_progress(errors, monkeypatch, tmp_path, capsys):
    written = text.write(record_of("mancala", most_moves=3))
    (tmp_path / "game.txt").write_text(written)
    monkeypatch.setattr("sys.stderr", errors)
    assert main(["games", "--record", str(tmp_path / "game.txt")]) == 0
    assert ("Checking every move" in errors.getvalue()) == errors.isatty()
    assert capsys.readouterr().out == written


def test_an_error_finds_the_cursor_back(errors, monkeypatch):
    monkeypatch.setattr("sys.stderr", errors)
    with pytest.raises(InputError), progress.counted("Counting", "abc") as each:
        next(each)
        raise InputError("stop")
    assert errors.getvalue().count("\x1b[?25h") == errors.isatty()
