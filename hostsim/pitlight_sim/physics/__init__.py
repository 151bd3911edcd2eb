"""What lies on the board, its magnetic field, and the codes that the sensors make of it."""
