"""AVF, RMV, MVF and EVF. ms-toollib reads them in a child process, as it aborts on a bad file."""

import json
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from minesat.errors import BadInput
from minesat.formats.board_file import BoardFile, Reading
from minesat.formats.files import Source
from minesat.formats.replays.rebuilding import Click, Rebuilding
from minesat.game import Layout

CLONE, CLONE_YEAR_AT = b"\x11M", 27  # an MVF's start, and the last digit of the year that follows
NEWEST_EVF, NEWEST_RMV = 4, 2
FLAGGED = 1  # of ms-toollib's `useful_level`s


def read(source: Source, reading: Reading) -> BoardFile | None:
    if (kind := _kind_of(source)) is None:
        return None
    if version := _unsupported(kind, source.data):
        raise BadInput(f"this replay is from {version}, which cannot be read: convert it to RAWVF")
    if find_spec("ms_toollib") is None:
        raise BadInput(f"reading {kind} replays needs the replays extra: pip install '.[replays]'")
    from minesat.solver.children import run_child  # slow to import

    script = str(Path(__file__).with_name("decoder.py"))
    done = run_child([sys.executable, "-P", script, kind], source.data.hex())
    if done.returncode:
        raise BadInput(
            f"this {kind} replay is damaged, cut short, or of a version that is not read"
        )
    return _rebuilt(json.loads(done.stdout.splitlines()[-1]))


def _kind_of(source: Source) -> str | None:
    data, ending = source.data, Path(source.name).suffix[1:].upper()
    if data.startswith(b"*rmv"):
        return "RMV"
    if data.startswith(CLONE) and b"Clone" in data[:CLONE_YEAR_AT]:
        return "MVF"
    if b"\0" in data and b"Minesweeper Arbiter" in data[-400:]:
        return "AVF"
    if data[:1] <= bytes([NEWEST_EVF]) and _is_evf_header(data):
        return "EVF"
    return ending if ending in ("AVF", "RMV", "MVF", "EVF") else None


def _is_evf_header(data: bytes) -> bool:
    """After three bytes come its rows, columns, mines and cell size. No MBF file is so long."""
    if len(data) < 64 or len(data) == 4 + 2 * int.from_bytes(data[2:4]):
        return False
    return 0 < int.from_bytes(data[5:7]) < data[3] * data[4] and data[7] >= 5


def _unsupported(kind: str, data: bytes) -> str | None:
    if len(data) <= CLONE_YEAR_AT:
        return None
    if kind == "MVF" and not data.startswith(CLONE):
        sized = 8 <= data[0] <= 30 and 8 <= data[1] <= 24  # all that marks those files
        return "Minesweeper Clone 0.96 or earlier" if sized else None
    if kind == "MVF" and data[CLONE_YEAR_AT] in b"67":
        return f"Minesweeper Clone 200{chr(data[CLONE_YEAR_AT])}"
    if kind == "RMV" and data.startswith(b"*rmv") and data[4:6] > NEWEST_RMV.to_bytes(2):
        return f"RMV version {int.from_bytes(data[4:6])}"
    return f"EVF version {data[0]}" if kind == "EVF" and NEWEST_EVF < data[0] < 32 else None


def _rebuilt(replay: dict[str, Any]) -> BoardFile:
    if replay["mode"]:
        raise BadInput(f"this replay is of mode {replay['mode']}, and not of the standard game")
    rebuilding = Rebuilding(Layout.of_rows(replay["rows"]))
    for level, row, column, time, clicks in replay["moves"]:
        opening: Click = "chord" if rebuilding.is_open((row, column)) else "open"
        rebuilding.click("flag" if level == FLAGGED else opening, (row, column), time, clicks)
    return rebuilding.finished((True,) if replay["won"] else (False, None))
