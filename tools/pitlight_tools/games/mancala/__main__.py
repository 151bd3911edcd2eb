"""Rebuilds the opponent's tables in place. Seeded, so it gives the same bytes each time."""

from pathlib import Path

from rich.progress import track

from pitlight.games.mancala import tables
from pitlight.games.mancala.rules import Rules
from pitlight_tools.games.mancala import network, openings
from pitlight_tools.games.mancala.solver import Solver

_EXACT_STONES = 15  # labels stand on every position this small


def _write(kind: str, game: Rules, content: bytes) -> None:
    Path(tables.path(kind, game)).write_bytes(tables.VERSION + content)


def main() -> None:
    for empty_capture in ("yes", "no"):
        for sweep in ("yes", "no"):
            game = Rules("mancala", {"empty-capture": empty_capture, "sweep": sweep})
            solver = Solver(game, _EXACT_STONES)
            _write("endgame", game, solver.endgame_table())
            judge = network.Network(seed=1)
            title = f"Network for empty-capture={empty_capture} sweep={sweep}"
            *_, error = track(judge.learn(solver, 1.0), title, len(network.ROUNDS))
            print(f"It misjudges by {error:.2f} stones (root mean square).")
            _write("network", game, bytes(judge))
    game = Rules("mancala", {})
    records = track(openings.records(game, 1.0), "Opening book", openings.POSITIONS)
    _write("book", game, b"".join(sorted(records)))


if __name__ == "__main__":
    main()
