"""Host-only code: the benchmark of playing strength."""
