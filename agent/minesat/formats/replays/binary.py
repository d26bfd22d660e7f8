"""AVF, RMV, MVF and EVF. ms-toollib parses them in a child process, as it aborts on a bad file."""

import json
import re
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from minesat.errors import BadInput
from minesat.formats.files import Source
from minesat.formats.replays.mouse import ButtonEvent, check_presses
from minesat.formats.replays.rebuilding import Recording
from minesat.game import Layout
from minesat.limits import MAX_REPLAY_CLICKS

CLONE, CLONE_YEAR_AT = b"\x11M", 27  # an MVF's start, and the last digit of the year that follows
CLONE_MARKS_AT = 96
NEWEST_EVF, NEWEST_RMV = 4, 2
# Standard, a board played before (UPK), Density, Windows 7, and two that deal no-guess boards.
NO_GUESS_MODES = (5, 6)
PLAIN_MODES = (0, 1, 3, 4, *NO_GUESS_MODES)
OTHER_MODES = {
    2: "cheat",
    7: "weak no-guess",
    8: "quasi no-guess",
    9: "strong guessable",
    10: "weak guessable",
    11: "recursive chords",
    12: "recursive flags",
    13: "recursive chords and flags",
    14: "no-guess with recursive chords",
    15: "no-guess with recursive flags",
    16: "no-guess with recursive chords and flags",
}
# An AVF has its size and mines, two bytes, a block of text in brackets, and events of eight bytes.
_AVF_TEXT = re.compile(rb"(?P<marks>.).\[[0-3]\|[^]]{0,200}]", re.DOTALL)
_AVF_FIRST_EVENT = re.compile(rb".[\x00\x01]\x01", re.DOTALL)  # by its second, which counts from 1
AVF_MARKS_ON = b"\x11"
SHIFT_DOWN, LEFT_UP, MIDDLE_DOWN, MIDDLE_UP = 11, (5, 21), 33, 65


def games_in(source: Source) -> list[Callable[[], Recording]]:
    if games := _games_of_set(source.data):
        return [partial(_recording, "EVF", game) for game in games]
    if source.name.lower().endswith(".evfs"):
        raise BadInput("this EVFS set is damaged, cut short, or of a version that is not read")
    kind = _kind_of(source)
    return [partial(_recording, kind, source.data)] if kind else []


def _games_of_set(data: bytes) -> list[bytes]:
    """EVFS: a zero and the checksums' size; then each game's name, size, EVF and checksum."""
    games, checksum, at = [], int.from_bytes(data[1:3]), 3
    while data[:1] == b"\0" and (name_end := data.find(b"\0", at)) >= 0:
        start = name_end + 5
        size = int.from_bytes(data[start - 4 : start])
        if not _is_evf_header(game := data[start : start + size]):
            break
        games.append(game)
        if (at := start + size + checksum) == len(data):
            return games
    return []


def _recording(kind: str, data: bytes) -> Recording:
    if version := _unsupported(kind, data):
        raise BadInput(f"this replay is from {version}, which cannot be read: convert it to RAWVF")
    replay = _decoded(kind, _without_shift(data) if kind == "AVF" else data)
    mode = replay["mode"]
    if mode not in PLAIN_MODES and (kind == "EVF" or mode > 3):  # elsewhere, 2 changes no rule
        name = f" ({OTHER_MODES[mode]})" if mode in OTHER_MODES else ""
        raise BadInput(f"this replay is of mode {mode}{name}, whose rules minesat cannot play")
    check_presses(len(replay["events"]) // 2)
    events = [ButtonEvent(button, tuple(cell), time) for button, cell, time in replay["events"]]
    return Recording(
        Layout.of_rows(replay["rows"]),
        events,
        endings=["won"] if replay["won"] and kind in ("EVF", "RMV") else [],
        question_marks=_has_question_marks(kind, data),
        clock_runs_early=kind == "EVF",
        played=_played(kind, replay["played"]),
        no_guess=mode in NO_GUESS_MODES,
    )


def _played(kind: str, seconds: float) -> datetime | None:
    """AVF and MVF hold the time on the player's clock, which ms-toollib gives as if it were UTC."""
    with suppress(ValueError, OverflowError, OSError):
        moment = datetime.fromtimestamp(seconds, UTC)
        return moment.replace(tzinfo=None) if kind in ("AVF", "MVF") else moment
    return None


def _decoded(kind: str, data: bytes) -> Any:
    if find_spec("ms_toollib") is None:
        raise BadInput(f"reading {kind} replays needs the replays extra: pip install '.[replays]'")
    from minesat.processes.children import run_child  # slow to import

    command = [sys.executable, "-P", str(Path(__file__).with_name("decoder.py")), kind]
    command.append(str(2 * MAX_REPLAY_CLICKS + 1))  # a press and a release each
    with TemporaryDirectory(prefix="minesat-") as folder:  # as it aborts, it writes a crash.log
        done = run_child(command, data.hex(), folder)
    if done.returncode:
        raise BadInput(
            f"this {kind} replay is damaged, cut short, or of a version that is not read"
        )
    return json.loads(done.stdout.splitlines()[-1])


def _without_shift(avf: bytes) -> bytes:
    """ms-toollib aborts on a click with Shift, so it is given as the middle button's."""
    text = _AVF_TEXT.search(avf)
    first = text and _AVF_FIRST_EVENT.search(avf, text.end())
    changed, shifted = bytearray(avf), False
    for at in range(first.start(), len(avf) - 7, 8) if first else ():
        if not (avf[at + 2] or avf[at + 6]):  # it has no second, so the events have ended
            break
        if avf[at] == SHIFT_DOWN:
            changed[at], shifted = MIDDLE_DOWN, True
        elif shifted and avf[at] in LEFT_UP:
            changed[at], shifted = MIDDLE_UP, False
    return bytes(changed)


def _has_question_marks(kind: str, data: bytes) -> bool:
    """Metasweeper has none, though its files may leave the bit that says so unset."""
    if kind == "AVF":
        return (text := _AVF_TEXT.search(data)) is not None and text["marks"] == AVF_MARKS_ON
    if kind == "RMV":  # the first of its properties, which follow sections of stated sizes
        form, header = (">10x5H", 28) if data[5] == 1 else (">12x4H", 30)
        return data[header + sum(struct.unpack_from(form, data)) :][:1] == b"\1"
    return kind == "MVF" and data[CLONE_MARKS_AT:][:1] == b"\1"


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
