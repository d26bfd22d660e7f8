"""Game IDs and save files of Simon Tatham's Mines."""

import re
from urllib.parse import unquote

from minesat.board import check_size
from minesat.errors import BadInput
from minesat.formats.board_file import BoardFile, Reading
from minesat.formats.files import Source
from minesat.formats.layouts import layout_of_bits
from minesat.game import Layout
from minesat.messages import Phrase

_ID = re.compile(r"(?<!\w)(\d{1,9})x(\d{1,9})((?:[a-zXY]\d{0,9})*)([:#])(\S+)")
_FIELD = re.compile(r"^(C?PARAMS|DESC|GAME) *:\d+:(.*?)\s*$", re.MULTILINE)


def _masked(data: bytes, key: bytes) -> bytes:
    from hashlib import sha1  # loading OpenSSL would slow every command's start

    blocks = range(len(data) // 20 + 1)
    mask = b"".join(sha1(key + b"%d" % block).digest() for block in blocks)
    return bytes(a ^ b for a, b in zip(data, mask, strict=False))


def read(source: Source, reading: Reading) -> BoardFile | None:
    text, notes = source.text, list[Phrase]()
    if text.lstrip().startswith("SAVEFILE"):
        fields = dict(_FIELD.findall(text))
        if fields.get("GAME") != "Mines" or "DESC" not in fields:
            raise BadInput("this save file does not hold a game of Mines")
        text = f"{fields.get('CPARAMS', fields.get('PARAMS'))}:{fields['DESC']}"
        notes = [("a save file of Tatham's Mines: its layout is read, and its moves are not",)]
    found = _ID.search(unquote(text)) if len(text.split(maxsplit=1)) == 1 else None
    if not found:
        return None
    width, height = int(found[1]), int(found[2])
    check_size(width, height)
    parts = re.fullmatch(r"(?:(\d{1,9}),(\d{1,9}),)?([mu]?)([0-9a-f]+)", found[5].lower(), re.ASCII)
    if found[4] == "#" or found[5].startswith("r"):
        raise BadInput(
            "this ID names a seed, which only Tatham's generator can deal: make the first click "
            "there, then copy the ID under Game > Specific (on the web, the 'by game ID' link)"
        )
    if not parts or len(parts[4]) != -(-width * height // 4):
        raise BadInput(f"a {width}x{height} game ID takes {-(-width * height // 4)} hex digits")
    data = bytes.fromhex(parts[4] + "0" * (len(parts[4]) % 2))
    if parts[3] == "m":
        front, back = data[: len(data) // 2], bytearray(data[len(data) // 2 :])
        back[:] = _masked(bytes(back), front)
        back[-1] &= 0xFF << -width * height % 8
        data = _masked(front, bytes(back)) + back
    mined = layout_of_bits(width, height, "".join(f"{byte:08b}" for byte in data), "game ID").mined
    # The first click comes before the mines, or else among the parameters.
    click = parts if parts[1] else re.search(r"X(\d+)Y(\d+)", found[3])
    first = (int(click[2]), int(click[1])) if click else None
    return BoardFile(layout=Layout(width, height, mined, first), notes=notes)
