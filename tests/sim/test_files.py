"""Files in memory behave like files in a folder."""

import random

import pytest

from pitlight_host.board_files import FolderFiles, MemoryFiles


def outcome(files, verb, name, other, mode):
    try:
        if verb == "rename":
            return files.rename(name, other)
        if verb == "remove":
            return files.remove(name)
        with files.open(name, mode) as file:
            if "r" in mode:
                return file.readline(), file.read()
            return file.write(b"line\n" if "b" in mode else "text\n")
    except OSError as error:
        return error.errno


def test_memory_and_folder_agree_on_any_calls(tmp_path):
    chance, pair = random.Random(0), (MemoryFiles(), FolderFiles(tmp_path / "new"))
    for _ in range(400):
        verb = chance.choice(["open", "open", "open", "rename", "remove"])
        call = (verb, *chance.choices("abc", k=2), chance.choice("rwa") + chance.choice(["", "b"]))
        memory, folder = ((outcome(f, *call), f.names(), f.free_bytes()) for f in pair)
        assert memory == folder


def test_a_file_that_is_never_closed_keeps_its_old_contents():
    files = MemoryFiles()
    files.contents["a"] = b"old"
    files.open("a", "wb").write(b"new")
    assert files.contents == {"a": b"old"}


def test_a_full_disk_refuses_the_write():
    files = MemoryFiles(capacity_bytes=4)
    with pytest.raises(OSError, match="No space"), files.open("a", "wb") as file:
        file.write(b"12345")
    assert files.free_bytes() == 4
