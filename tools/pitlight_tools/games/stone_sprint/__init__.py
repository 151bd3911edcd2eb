"""Solves Stone Sprint and writes its table: `python -m pitlight_tools.games.stone_sprint`."""
