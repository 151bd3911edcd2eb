"""The real boards. `full` describes one, as `ports.Description` asks, and the rest are drivers.

The drivers are the only code that imports machine or rp2.
"""
