"""A pytest plugin that lets the processes which tests start share their compiled modules.

Where PYTHONDONTWRITEBYTECODE is set, each would spend seconds compiling NumPy and aiohttp anew.
The cache is kept apart, so no source folder gets a file.
"""

import os
import sys


def pytest_configure(config):
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        folder = str(config.rootpath / ".pytest_cache" / "bytecode")
        os.environ["PYTHONPYCACHEPREFIX"] = sys.pycache_prefix = folder
        sys.dont_write_bytecode = False
