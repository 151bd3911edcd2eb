"""What the board is waiting for. Each mode has its own lights, words and use for the buttons."""
