"""Rebuilds the opponent's tables in place. Seeded, so it gives the same bytes each time."""

from pathlib import Path

from rich.progress import track

from pitlight.games import table_path
from pitlight.games.mancala import tables
from pitlight.games.mancala.rules import Rules
from pitlight_tools.games.mancala import network, openings
from pitlight_tools.games.mancala.solver import Solver

# The values of empty-capture and sweep, in the order of the file.
_PAIRINGS = (("no", "no"), ("yes", "no"), ("no", "yes"), ("yes", "yes"))
_EXACT_STONES = 15  # The labels stand on every position this small.


def _network_and_endgames(empty_capture: str, sweep: str) -> bytes:
    game = Rules("mancala", {"empty-capture": empty_capture, "sweep": sweep})
    solver, judge = Solver(game, _EXACT_STONES), network.Network(seed=1)
    title = f"Network for empty-capture={empty_capture} sweep={sweep}"
    *_, error = track(judge.learn(solver, 1.0), title, len(network.ROUNDS))
    print(f"It misjudges by {error:.2f} stones (root mean square).")
    return bytes(judge) + solver.endgame_table()


def main() -> None:
    path = Path(table_path("mancala", "tables.bin"))
    rest = b"".join(_network_and_endgames(*pairing) for pairing in _PAIRINGS)
    # The book's search reads the new network and endgames from the file.
    path.write_bytes(tables.HEADER + bytes(openings.BOOK_BYTES) + rest)
    records = track(openings.records(Rules("mancala", {}), 1.0), "Book", tables.BOOK_POSITIONS)
    path.write_bytes(tables.HEADER + b"".join(sorted(records)) + rest)


if __name__ == "__main__":
    main()
