"""Trains Pachisi's networks on a desktop: `python -m pitlight_tools.games.pachisi`."""
