"""Other tools' layouts: MBF, share links, Tatham's game IDs and Discord boards."""

import hashlib
import re
import struct
from urllib.parse import unquote

from minesat.board import HIDDEN, LEVELS, Geometry, Position, cell_name, check_size
from minesat.errors import BadInput
from minesat.formats.board_file import BoardFile
from minesat.game import Layout

BASE_32 = "0123456789abcdefghijklmnopqrstuv"
_LEVEL_SIZES = {str(number): level[:2] for number, level in enumerate(LEVELS.values(), 1)}
_TATHAM_ID = re.compile(r"(?<!\w)(\d{1,9})x(\d{1,9})(?:n\d+)?[a-z]*([:#])(\S+)")
_TATHAM_FIELD = re.compile(r"^(C?PARAMS|DESC|GAME) *:\d+:(.*?)\s*$", re.MULTILINE)
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_DISCORD_SYMBOLS = {
    **{f":{word}:": str(number) for number, word in enumerate(_NUMBER_WORDS)},
    **{str(number): str(number) for number in range(9)},
    **dict.fromkeys((":bomb:", ":boom:", "💣", "💥"), "*"),
    **dict.fromkeys((":white_large_square:", ":blue_square:", "⬜", "🟦"), "0"),
}
_DISCORD_CELL = re.compile(r"\|\| ?(:\w+:|[^\s|]) ?\|\||(:\w+:|[^\s|])")


def has_mbf_length(data: bytes) -> bool:
    return len(data) >= 4 and len(data) == 4 + 2 * int.from_bytes(data[2:4], "big")


def read_mbf(data: bytes) -> Layout:
    if len(data) < 4:
        raise BadInput(f"truncated MBF: {len(data)} bytes, where the header alone takes 4")
    width, height, count = struct.unpack(">BBH", data[:4])
    if not has_mbf_length(data):
        problem = "truncated MBF" if len(data) < 4 + 2 * count else "not text, and too long for MBF"
        raise BadInput(f"{problem}: {count} mines take {4 + 2 * count} bytes, not {len(data)}")
    check_size(width, height)
    shape, mines = Geometry(width, height), set()
    for number, (column, row) in enumerate(struct.iter_unpack("BB", data[4:]), 1):
        mine = f"MBF mine {number}, at {cell_name((row, column))},"
        if not shape.contains((row, column)):
            raise BadInput(f"{mine} is off the {width}x{height} board")
        if shape.index((row, column)) in mines:
            raise BadInput(f"{mine} is listed twice")
        mines.add(shape.index((row, column)))
    return Layout.of_mines(shape, mines)


def write_mbf(layout: Layout) -> bytes:
    pairs = (bytes(layout.cell(index)[::-1]) for index in layout.mine_indices)
    return struct.pack(">BBH", layout.width, layout.height, layout.mines) + b"".join(pairs)


def read_hex_mbf(text: str) -> Layout | None:
    """None unless it is plainly hex: a grid of digits and flags is made of hex digits too."""
    words = re.sub(r"\b0[xX]|,", " ", text).split()
    digits = "".join(words)
    if len(digits) < 8 or not re.fullmatch(r"[0-9a-fA-F]+", digits):
        return None
    in_pairs = all(len(word) == 2 for word in words) and len(text.strip().split("\n")[0]) > 7
    data = bytes.fromhex(digits[: len(digits) // 2 * 2])
    whole = has_mbf_length(data) and len(digits) % 2 == 0 and all(data[:2])
    if in_pairs or (len(words) == 1 and (whole or re.search(r"[9a-eA-E]", digits))):
        return read_mbf(data)
    return read_mbf(data) if whole and re.search(r"[9a-eA-E]", digits) else None


def _of_bits(width: int, height: int, bits: str, what: str) -> Layout:
    if "1" in bits[width * height :]:
        raise BadInput(f"the {what} has mines off its {width}x{height} board")
    return Layout(width, height, bytes(bit == "1" for bit in bits[: width * height]))


def read_link(text: str) -> Layout | None:
    fields = dict(re.findall(r"(?:^|[?&;])([bm])=(\w*)", text.strip(), re.ASCII))
    if not fields:
        return None
    size, mines = fields.get("b", ""), fields.get("m", "").lower()
    if size in _LEVEL_SIZES:
        width, height = _LEVEL_SIZES[size]
    elif size.isdecimal() and len(size) in (2, 4, 6):
        width, height = int(size[: len(size) // 2]), int(size[len(size) // 2 :])
    else:
        raise BadInput("the link's b= must be 1, 2 or 3, or a width and height of equal length")
    check_size(width, height)
    if unknown := mines.strip(BASE_32):
        raise BadInput(f"the link's m= has {unknown[0]!r}, which is not one of 0-9 a-v")
    if len(mines) != (wanted := -(-width * height // 5)):
        raise BadInput(
            f"the link's m= has {len(mines)} digits, but {width}x{height} takes {wanted}"
        )
    return _of_bits(width, height, "".join(f"{int(digit, 32):05b}" for digit in mines), "link")


def write_link(layout: Layout) -> str:
    """The query alone, to be put after either tool's address."""
    size, digits = (layout.width, layout.height), len(str(max(layout.width, layout.height)))
    custom = f"{layout.width:0{digits}}{layout.height:0{digits}}"
    board = next((code for code, level in _LEVEL_SIZES.items() if level == size), custom)
    bits = "".join(map(str, layout.mined))
    fives = (bits[start : start + 5].ljust(5, "0") for start in range(0, len(bits), 5))
    return f"?b={board}&m={''.join(BASE_32[int(five, 2)] for five in fives)}"


def _masked(data: bytes, key: bytes) -> bytes:
    blocks = range(len(data) // 20 + 1)
    mask = b"".join(hashlib.sha1(key + b"%d" % block).digest() for block in blocks)
    return bytes(a ^ b for a, b in zip(data, mask, strict=False))


def read_tatham(text: str) -> BoardFile | None:
    notes = []
    if text.lstrip().startswith("SAVEFILE"):
        fields = dict(_TATHAM_FIELD.findall(text))
        if fields.get("GAME") != "Mines" or "DESC" not in fields:
            raise BadInput("this save file does not hold a game of Mines")
        text = f"{fields.get('CPARAMS', fields.get('PARAMS'))}:{fields['DESC']}"
        notes = ["a save file of Tatham's Mines: its layout is read, and its moves are not"]
    found = _TATHAM_ID.search(unquote(text)) if len(text.split()) == 1 else None
    if not found:
        return None
    width, height = int(found[1]), int(found[2])
    check_size(width, height)
    parts = re.fullmatch(r"(?:(\d{1,9}),(\d{1,9}),)?([mu]?)([0-9a-f]+)", found[4].lower(), re.ASCII)
    if found[3] == "#" or found[4].startswith("r"):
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
    mined = _of_bits(width, height, "".join(f"{byte:08b}" for byte in data), "game ID").mined
    first = (int(parts[2]), int(parts[1])) if parts[1] else None
    return BoardFile(layout=Layout(width, height, mined, first), notes=notes)


def read_discord(text: str) -> BoardFile | None:
    """Cells between spoiler bars are hidden; the others are already open."""
    text = re.sub("[\ufe0f\u20e3]", "", text)
    if not re.search(r"\|\| ?(:\w+:|[💣💥]) ?\|\|", text):
        return None
    rows: list[list[tuple[str, bool]]] = []
    for number, line in enumerate(text.splitlines(), 1):
        cells = [(hidden or shown, bool(hidden)) for hidden, shown in _DISCORD_CELL.findall(line)]
        unknown = [name for name, _ in cells if name not in _DISCORD_SYMBOLS]
        if not cells or (unknown and "||" not in line and 2 * len(unknown) > len(cells)):
            continue
        if unknown:
            raise BadInput(f"line {number}: unknown symbol {unknown[0]!r}")
        if rows and len(cells) != len(rows[0]):
            raise BadInput(
                f"line {number} has {len(cells)} cells, but the first row has {len(rows[0])}"
            )
        rows.append([(_DISCORD_SYMBOLS[name], hidden) for name, hidden in cells])
    every = [cell for row in rows for cell in row]
    shape = Geometry(len(rows[0]) if rows else 0, len(rows))
    check_size(shape.width, shape.height)
    solution = "".join(symbol for symbol, _ in every)
    seen = "".join(HIDDEN if hidden else symbol for symbol, hidden in every)
    position = Position(shape.width, shape.height, seen, solution.count("*"))
    layout = layout_under(position, solution)
    return BoardFile(position if layout.first else None, layout)


def layout_under(position: Position, solution: str) -> Layout:
    """The layout whose mines are the * of `solution`, starting from an open cell if any."""
    opened = position.find("0") or position.find("12345678")
    mined = bytes(symbol == "*" for symbol in solution)
    layout = Layout(position.width, position.height, mined, opened[0] if opened else None)
    numbers = layout.numbers
    for index, (shown, true) in enumerate(zip(solution, numbers, strict=True)):
        if shown.isdigit() and shown != true:
            raise BadInput(f"the {shown} at {cell_name(layout.cell(index))} touches {true} mines")
    return layout
