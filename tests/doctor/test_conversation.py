import io

import pytest

from pitlight.errors import InputError
from pitlight.service.check import Check
from pitlight_sim.physics.sensors import Fault
from support.doctor import Bench


@pytest.fixture
def answered(monkeypatch, capsys):
    def run(answers, bench=None):
        monkeypatch.setattr("sys.stdin", io.StringIO(answers))
        return (bench or Bench()).converse(Check(9)), capsys.readouterr().out

    return run


def test_with_no_answers_the_check_is_the_quick_one(answered):
    status, said = answered("")
    assert status == 0
    assert "No fault found. Not checked: lights, " in said


def test_a_fault_is_printed_with_its_remedy_and_fails(answered):
    bench = Bench()
    bench.sensors.inject(0, Fault.DEAD)
    status, said = answered("q\n", bench)
    assert status == 1
    assert "FAULT  Dead sensor: A1 (U11) on the far left tile.\n       Resolder" in said


def test_answers_from_a_windows_editor_read_like_clean_ones(answered):
    assert answered("\ufeff Y \r\nSKIP\r\n\r\nq") == answered("y\nskip\n\nq\n")


def test_a_script_s_nonsense_is_refused(answered):
    with pytest.raises(InputError, match="'maybe' is no answer"):
        answered("maybe\n")
