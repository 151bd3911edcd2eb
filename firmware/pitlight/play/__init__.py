"""One game in play. `runner` owns its state, and calls the modes, which never call back."""
