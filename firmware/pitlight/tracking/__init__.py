"""Works out which legal move explains the pieces. `tracker` says how."""
