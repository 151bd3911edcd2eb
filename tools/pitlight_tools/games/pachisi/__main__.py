"""Writes the two-player network and the one for three and four, from fixed seeds."""

from pathlib import Path

from rich.progress import track

from pitlight import games
from pitlight.games.pachisi.network import file_name
from pitlight_tools.games.pachisi.training import packed, train

# Player counts, batches of games, seed.
_NETWORKS = (((2,), 300, 1), ((3, 4), 40, 2))

for player_counts, batches, seed in _NETWORKS:
    name = file_name(player_counts[0])
    *_, weights = track(train(player_counts, batches, seed), f"Training {name}", batches)
    Path(games.table_path("pachisi", name)).write_bytes(packed(weights))
