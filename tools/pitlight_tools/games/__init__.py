"""A folder for each game's work on a desktop: training, building tables and measuring strength."""
