"""One zip of all that a board stores. docs/records.md describes it."""

import io
import zipfile
from pathlib import Path

from pitlight.errors import InputError
from pitlight_host.records import stored
from pitlight_host.records.loading import load
from pitlight_host.records.stored import MOST_BYTES, Contents

FORMAT = "pitlight-backup"
VERSION = 1
MOST_MEMBERS = 1000

_FOLDER = stored.ON_BOARD + "/"


def pack(contents: Contents) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(FORMAT, "\n".join([f"{FORMAT} {VERSION}", *sorted(contents), ""]))
        for name in sorted(contents):
            archive.writestr(_FOLDER + name, contents[name])
    return packed.getvalue()


def _check_members(members: list[zipfile.ZipInfo]) -> None:
    if len(members) > MOST_MEMBERS or sum(member.file_size for member in members) > MOST_BYTES:
        raise InputError(f"a backup holds at most {MOST_MEMBERS} files and {MOST_BYTES:,} bytes")
    names = [member.filename for member in members]
    if FORMAT not in names:
        raise InputError("it is not a Pitlight backup")
    for member in members:
        # Other methods cannot be made to stop unpacking at the stated size.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"{member.filename[:60]!r} is packed in a way that backups never are")
        if names.count(member.filename) > 1:
            raise InputError(f"it holds {member.filename[:60]!r} twice")


def _members(data: bytes) -> Contents:
    members = {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_members(archive.infolist())
            for member in archive.infolist():
                with archive.open(member) as file:
                    members[member.filename] = file.read(member.file_size + 1)
    except InputError:
        raise
    except Exception:  # zipfile and zlib report damage with a dozen kinds of exception
        raise InputError("it is damaged, or is not a zip file") from None
    return members


def unpack(data: bytes) -> Contents:
    """Checks the whole backup before it returns any file."""
    if len(data) > MOST_BYTES:
        raise InputError(f"a backup has at most {MOST_BYTES:,} bytes")
    members = _members(data)
    header, *listed = members.pop(FORMAT).decode("utf-8-sig", "replace").splitlines() or [""]
    if header != f"{FORMAT} {VERSION}":
        raise InputError(f"this Pitlight reads {FORMAT} {VERSION}, not {header[:40]!r}")
    members.pop(_FOLDER, None)
    contents = {}
    for path, content in members.items():
        name = path.removeprefix(_FOLDER)
        if name == path or not stored.is_stored_name(name):
            raise InputError(f"it holds {path[:60]!r}, which is none of a board's files")
        contents[name] = content
    if odd := contents.keys() ^ set(filter(None, listed)):
        raise InputError(f"its list of files is wrong about {min(odd)[:60]!r}")
    return contents


def read_file(path: Path) -> Contents:
    return load(path, unpack, MOST_BYTES)
