"""A module for each kind of board, which describes it as `ports.Description` asks."""
