"""A seeded model of a clumsy player, who moves magnets and reads only lights and display."""
