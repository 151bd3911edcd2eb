"""Mancala's rules compiled for long jobs, and its tables.bin taken apart by other code."""

from math import comb
from pathlib import Path

from pitlight import games

NETWORK_BYTES = 8 * 256 + 12 * 32 * 8
_BOOK_END = 1 + 2000 * 7


def compiled_rules(name, rules):
    """The same source with its viper functions run by numba. It cannot list purple steps."""
    from pitlight_tools.games.native import compiled_copy

    return compiled_copy(games.module(name, "rules")).Rules(name, rules)


def stored_tables():
    """A network and its endgames for each pair of values of empty-capture and sweep."""
    rest = Path(games.table_path("mancala", "tables.bin")).read_bytes()[_BOOK_END:]
    size, found = NETWORK_BYTES + comb(6 + 12, 12) // 2, {}
    for pairing in (("no", "no"), ("yes", "no"), ("no", "yes")):
        found[pairing], rest = rest[:size], rest[size:]
    return found | {("yes", "yes"): rest}
