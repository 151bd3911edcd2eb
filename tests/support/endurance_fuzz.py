"""Starts the whole firmware on damaged files, and plays on. It runs on MicroPython too:

endurance_fuzz.py HARNESS_FOLDER SAMPLES IMAGE TRIALS
"""

# ruff: noqa: RUF005

import os
import sys

from pitlight import games
from pitlight.chance import Chance
from pitlight.play.history import resume
from pitlight.ports import BACK
from pitlight.store import game_files
from pitlight.store.seal import ending

NONSENSE = (
    b"", b"-1", b"0", b"1", b"5", b"7", b"86", b"-9", b"9" * 40, b"1.5", b"\xc2\xb2", b"\xff\xfe",
    b"6,6", b"1,2,3", b"0,9", b"resign", b"m", b"r", b"b", b"a=b", b"stones=9", b"=", b"x" * 600,
    b"[]", b"null", b"{", b"{1:2}", b"[" * 1500 + b"]" * 1500, b'{"a":' * 600 + b"1" + b"}" * 600,
    b'{"zeros":7,"gains":"abc"}', b'{"zeros":[2048.5,null,"x"],"gains":[[128]]}',
    b'{"zeros":[1e400],"gains":[128.0]}', b'{"zeros":[99999999999999999999],"gains":[true]}',
    b'{"brightness":5,"sound":["on"],"dice":{},"mancala.seat1":null}', b'{"brightness":"\\u00e9"}',
    b"pitlight-game 2", b"pitlight-settings 2", b"pitlight-calibration 2",
)  # fmt: skip
ODD_NAMES = ("999999-{}.game", "000000-{}.game", "1234567-{}.game", "12345x-{}.game", "{}.game",
             "000009.game", "000009-.game", "000009-chess.game", "draft",
             "00000\u00b2-{}.game")  # fmt: skip


def pick(chance, items):
    return items[chance.below(len(items))]


def flipped(content, chance):
    damaged = bytearray(content)
    for _ in range(pick(chance, (1, 1, 3, 30))):
        damaged[chance.below(len(content))] ^= 1 << chance.below(8)
    return bytes(damaged)


def truncated(content, chance):
    return content[: chance.below(len(content))]


def spliced(content, chance):
    junk = bytes(chance.below(256) for _ in range(pick(chance, (1, 60, 700))))
    at = chance.below(len(content))
    junk = pick(chance, (junk, b"\n" * 700, b"\xff" * 700))
    return content[:at] + junk + content[at + pick(chance, (0, len(junk))) :]


def resealed(content, chance):
    """A line, most often one of the last, gets a wrong field and a checksum to match."""
    lines = content.split(b"\n")
    full = [at for at, line in enumerate(lines) if line]
    at = pick(chance, full[-pick(chance, (1, 3, len(full))) :] + full[:1])
    fields = lines[at].split(b"\t")[:-1]
    which = pick(chance, list(range(len(fields))) + [-1])
    words = fields[which].split(b" ")
    words[chance.below(len(words))] = pick(chance, NONSENSE)
    fields[which] = pick(chance, (b" ".join(words), pick(chance, NONSENSE)))
    text = b"\t".join(fields)
    lines[at] = text + ending([text])[:-1]
    return b"\n".join(lines)


def trial(files, samples, make_hand, seed):
    chance = Chance(seed)
    contents = dict(samples)
    name = pick(chance, sorted(each for each in samples if each.endswith(".game")))
    game_name = game_files.game_of(name)
    for victim in (name, pick(chance, ("settings", "calibration"))):
        damage = pick(chance, (flipped, truncated, spliced, resealed, resealed, resealed))
        contents[victim] = damage(samples[victim], chance)
    if not chance.below(3):
        contents[pick(chance, ODD_NAMES).format(game_name)] = pick(chance, (b"", contents[name]))
    for old in files.names():
        files.remove(old)
    for each, content in contents.items():
        with files.open(each, "wb") as file:
            file.write(content)

    hand = make_hand(files, seed)
    hand.lay(game_name)
    for _ in range(chance.below(4)):
        hand.press(BACK)
    for _ in range(3):
        hand.act()
    hand.change_setting("sound", "off")
    hand.wait(1000)
    session = hand.session
    saved = resume(files, games.load(game_name, session.game.rules), 0)
    assert (saved.position, saved.roll) == (session.position, session.roll), f"seed {seed}"
    assert make_hand(files, seed).app.settings.get("sound") == "off", f"seed {seed}"


def main(harness, folder, image, trials):
    sys.path.append(harness)
    from flash_disk import Flash, format_disk
    from tidy_hand import TidyHand

    samples = {}
    for name in os.listdir(folder):
        if name[0] != ".":
            with open(folder + "/" + name, "rb") as file:
                samples[name] = file.read()
    with open(image, "w+b") as stream:
        files = format_disk(Flash(stream))
        for seed in range(int(trials)):
            trial(files, samples, TidyHand, 1_000_000 + seed)
    print("trials", seed + 1)


if __name__ == "__main__":
    main(*sys.argv[1:])
