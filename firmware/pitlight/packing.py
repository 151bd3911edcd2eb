"""Keeps the heap in one piece while code is loaded.

MicroPython never moves an object. Imports leave garbage between what they keep, so without
frequent collections they scatter it over the whole heap, and no large block is left.
"""

import gc
import sys

_COLLECT_EVERY_BYTES = 12288
_TABLE_WORDS = (2816, 2368)
_IS_MICROPYTHON = sys.implementation.name == "micropython"

# Objects that are kept only for their room, and go when an opponent is loaded.
spares: list[object] = []


def _collect() -> None:
    if _IS_MICROPYTHON:
        gc.collect()


class Packed:
    """A context in which the heap is collected often. Too slow for play."""

    depth = 0

    def __enter__(self) -> None:
        self._change(1)

    def __exit__(self, *_: object) -> None:
        self._change(-1)

    @staticmethod
    def _change(by: int) -> None:
        Packed.depth += by
        if Packed.depth == (by > 0):
            _collect()
        if _IS_MICROPYTHON:
            gc.threshold(_COLLECT_EVERY_BYTES if Packed.depth else -1)


class TableRoom:
    """A context that keeps room for an opponent's tables from being split by the code loaded."""

    def __enter__(self) -> None:
        spares.clear()
        self._blocks = []
        try:
            for words in _TABLE_WORDS:
                self._blocks.append([0] * words)
        except MemoryError:
            pass

    def __exit__(self, *_: object) -> None:
        _collect()  # so that small objects find room elsewhere
        for block in self._blocks:
            block.clear()  # which hands the room straight back


def load_packed(module: str) -> None:
    """Call before a late import, whose code would otherwise settle all over the heap."""
    if module not in sys.modules:
        with Packed():
            __import__(module)


def forget(module: str) -> None:
    """The heap gets the module back once nothing else holds it."""
    package_name, _, name = module.rpartition(".")
    package = sys.modules.get(package_name)
    if sys.modules.pop(module, None) and hasattr(package, name):
        delattr(package, name)


def unload(package_name: str) -> None:
    """Forget all of a package's modules."""
    for module in [module for module in sys.modules if module.startswith(package_name + ".")]:
        forget(module)
