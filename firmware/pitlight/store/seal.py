"""Every stored line ends in a checksum, because littlefs guards its structure but not the data."""

from binascii import crc32

GAME_FORMAT = "pitlight-game 1"
LONGEST_LINE_BYTES = 512  # No line of a game's file is longer.


def ending(parts: list[bytes]) -> bytes:
    """What seals a line that is made of these parts."""
    checksum = 0
    for part in parts:
        checksum = crc32(part, checksum)
    return f"\t{checksum:08x}\n".encode()


def seal(text: str) -> bytes:
    content = text.encode()
    return content + ending([content])


def unseal(line: bytes) -> str | None:
    """The line's text, or None if it is damaged."""
    line = line.rstrip(b"\r\n")
    content = line[:-9]
    try:
        return content.decode() if line[-9:] == ending([content])[:-1] else None
    except ValueError:
        return None


def is_newer(text: str, own_format: str) -> bool:
    """True if a line begins with another version of a format, such as `pitlight-game 1`."""
    first = text.split("\t", 1)[0]
    return first != own_format and first.startswith(own_format.split()[0] + " ")
