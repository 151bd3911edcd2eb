"""Saved games from part of the way through, played on the desktop, where time is cheap."""

import random
from typing import NamedTuple

from pitlight import games
from pitlight.games.game import NOBODY
from pitlight_host.inventory import Inventory
from pitlight_host.records.stored import ON_BOARD
from pitlight_sim import player
from pitlight_sim.rigs.desktop import DesktopRig
from pitlight_sim.simulation import Simulation

_MOST_MOVES = 120  # random players of some games never finish
_SAVING_MS = 400


class GameInProgress(NamedTuple):
    files: dict[str, bytes]  # by path on the chip
    pieces: Inventory


def random_game(name: str, seed: int) -> list[GameInProgress]:
    """One game with the most players, as it stood before each move."""
    chance = random.Random(seed)
    stages = []
    with Simulation(seed=seed) as desktop:
        assert isinstance(desktop.rig, DesktopRig)
        desktop.pace_ms, desktop.table.motion_ms = 60, 0
        desktop.start(name, players=max(games.load(name).player_counts))
        for _ in range(_MOST_MOVES):
            desktop.wait(_SAVING_MS)
            files = {}
            for stored in desktop.rig.files.names():
                with desktop.rig.files.open(stored, "rb") as file:
                    files[f"{ON_BOARD}/{stored}"] = file.read()
            stages.append(GameInProgress(files, desktop.table.laid.inventory()))
            shown = player.play_move(desktop, lambda _, __, steps: chance.choice(steps))
            if shown["mover"] == str(NOBODY):
                break
    return stages
