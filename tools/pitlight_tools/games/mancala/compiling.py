"""The chip's search, compiled for the desktop."""

from pitlight.games.mancala import search
from pitlight.games.mancala.rules import Rules
from pitlight.games.mancala.searcher import MEMORY_BITS, Searcher
from pitlight_tools.games.native import compiled


def desktop_searcher(game: Rules, memory_bits: int = MEMORY_BITS) -> Searcher:
    """With the chip's memory it gives the chip's answers."""
    return Searcher(game, compiled(search.search), memory_bits, slice_work=1 << 29)
