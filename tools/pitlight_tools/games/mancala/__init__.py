"""Builds the opponent's tables on a desktop. Not put on the chip."""
