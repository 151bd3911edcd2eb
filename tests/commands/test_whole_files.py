"""A file is replaced whole or not at all, and no draft is ever left behind."""

import pytest

from pitlight.errors import InputError
from pitlight_host.whole_files import drafted, write_whole


def test_the_old_file_stands_until_the_new_one_is_whole(tmp_path):
    path = tmp_path / "notes"
    write_whole(path, b"old")
    with drafted(path) as draft:
        draft.write_bytes(b"new")
        assert path.read_bytes() == b"old"
    assert path.read_bytes() == b"new" and list(tmp_path.iterdir()) == [path]


def test_an_interrupted_write_leaves_only_the_old_file(tmp_path):
    path = tmp_path / "notes"
    write_whole(path, b"old")
    with pytest.raises(KeyboardInterrupt), drafted(path) as draft:
        draft.write_bytes(b"ne")
        raise KeyboardInterrupt
    assert path.read_bytes() == b"old" and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("name", ["folder", "missing/notes"])
def test_a_failure_names_the_file_and_not_its_draft(tmp_path, name):
    (tmp_path / "folder").mkdir()
    with pytest.raises(InputError, match=f"cannot write .*{name}: [A-Z][a-z ]+$"):
        write_whole(tmp_path / name, b"new")
    assert list(tmp_path.rglob("*")) == [tmp_path / "folder"]
