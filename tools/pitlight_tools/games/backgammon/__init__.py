"""Host-only tools: training the network, and exporting matches."""
