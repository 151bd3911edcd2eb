"""Drivers for the real board: the only code that imports machine or rp2."""
