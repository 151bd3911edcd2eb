"""Electronics that run the firmware: their interface, and the rig that runs it on CPython."""
