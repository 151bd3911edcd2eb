"""Stand-ins for people: hand scripts, a clumsy player, and the eyes that they read with."""
