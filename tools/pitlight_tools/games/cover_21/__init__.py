"""The benchmark of playing strength for Cover 21."""
