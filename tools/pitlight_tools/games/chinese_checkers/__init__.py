"""The benchmark of playing strength for Chinese Checkers."""
