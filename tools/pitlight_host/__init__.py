"""What a computer needs in order to work with a board, whether it is real or simulated."""
