"""The rewriting that saves the chip's heap. Every test on MicroPython runs its output."""

import sys
import types

import pytest

from pitlight_host.shrinking import shrink

BASE = b"""
from pitlight.viper import const
STEP = const(3)
BACK = const(-STEP)
class Counter:
    def __init__(self, start, by=1):
        self._total, self._by = start, by
    def _add(self, amount):
        self._total += amount * self._by
        return self._total
"""
CHILD = b"""
from toy import base
from toy.base import STEP, Counter
TYPE_CHECKING = False
if TYPE_CHECKING:
    from nowhere import Nothing
_TWICE = [2]
class Child(Counter):
    def __init__(self, first: "Nothing"):
        super().__init__(first, by=_TWICE[0])
        self._steps, self._unit = 0, STEP
    def go(self, times):
        self._steps += 1
        more = lambda: times - base.BACK
        return self._add(self._unit) + more(), self._steps, self._total
"""


@pytest.fixture
def shrunk():
    return shrink({"toy.base": BASE, "toy.child": CHILD})


def test_shrunk_code_computes_the_same(shrunk, monkeypatch):
    for name, text in {"toy": "", **shrunk}.items():
        module = types.ModuleType(name)
        module.const = int  # MicroPython's compiler needs no import for it
        monkeypatch.setitem(sys.modules, name, module)
        exec(text, vars(module))
    assert module.Child(10).go(5) == (16 + 8, 1, 16)


def test_private_data_and_constants_go_but_functions_keep_their_names(shrunk):
    for gone in ("_total", "_TWICE", "STEP", "BACK", "TYPE_CHECKING", "first"):
        assert gone not in shrunk["toy.child"]
    assert "def _add" in shrunk["toy.base"] and "STEP = const(3)" in shrunk["toy.base"]
