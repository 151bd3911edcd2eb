"""Viper folds only a module's own constants, so kernels repeat others' under a private name."""

import importlib
import pkgutil

import pytest

from pitlight import games
from pitlight.games import game


def numbers(module):
    found = vars(module).items()
    return {name: value for name, value in found if name.isupper() and isinstance(value, int)}


@pytest.mark.parametrize("name", games.names())
def test_a_repeated_constant_equals_the_public_one(name):
    package = games.module(name)
    found = pkgutil.iter_modules(package.__path__, package.__name__ + ".")
    modules = [importlib.import_module(each.name) for each in found]
    for module in modules:
        for home in (game, *modules):
            public = {"_" + key: value for key, value in numbers(home).items()}
            for key, value in numbers(module).items():
                assert public.get(key, value) == value, f"{module.__name__}.{key}"
