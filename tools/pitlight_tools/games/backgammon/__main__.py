"""Rebuilds the opponent's tables in place: about seven minutes of self-play on one core."""

from pathlib import Path

from rich.progress import track

from pitlight.games import table_path
from pitlight_tools.games.backgammon import selfplay, tables

_SEED = 1
_GAMES = 2_500_000


def main() -> None:
    stages = selfplay.stages(_SEED, _GAMES)
    *_, (contact, race) = track(stages, "Self-play", total=selfplay.STAGES)
    Path(table_path("backgammon", "tables.bin")).write_bytes(tables.whole_file(contact, race))


if __name__ == "__main__":
    main()
