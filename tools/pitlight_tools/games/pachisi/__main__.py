"""Writes the two-player network and the one for three and four, from fixed seeds."""

from pathlib import Path

from rich.progress import track

from pitlight import games
from pitlight.games.pachisi.network import HEADER
from pitlight_tools.games.pachisi.training import packed, train

# Each network's player counts, batches of games and seed.
_NETWORKS = (((2,), 300, 1), ((3, 4), 40, 2))

content = HEADER
for player_counts, batches, seed in _NETWORKS:
    title = f"Training for {' and '.join(map(str, player_counts))} players"
    *_, weights = track(train(player_counts, batches, seed), title, batches)
    content += packed(weights)
Path(games.table_path("pachisi", "networks.bin")).write_bytes(content)
