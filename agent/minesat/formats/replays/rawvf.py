"""RAWVF: a replay as text, with headers, a board, and each press and release of a button."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import pairwise, takewhile
from typing import NamedTuple

from minesat.board import Cell, check_size
from minesat.errors import BadInput
from minesat.formats.files import Source, lines_in
from minesat.formats.replays.mouse import ButtonEvent, check_presses
from minesat.formats.replays.rebuilding import Ending, Recording
from minesat.game import Layout

BUTTONS = {"lc", "lr", "rc", "rr", "mc", "mr", "sc"}
ENDINGS: dict[str, Ending] = {
    "won": "won",
    "lost": "lost",
    "loss": "lost",
    "boom": "lost",
    "blast": "lost",
}
# A mode's name may be made of these words alone. The rest move mines, or chord by themselves.
PLAIN_MODES = re.compile(r"(classic|standard|normal|density|upk|ng|no.?guess(ing)?|win7|[ _,()-])*")
USUAL_SIDE = 16  # of a cell, in pixels

_VERSION = re.compile(r"^[ \t]*RawVF_Version[ \t]*:", re.MULTILINE | re.IGNORECASE)
_DESCRIPTION = re.compile(r"^[ \t]*Description[ \t]*:", re.MULTILINE | re.IGNORECASE)
_BOARD = re.compile(r"^[ \t]*+(?:Board[ \t]*:.*|(?=[0*]++[ \t]*$))", re.MULTILINE | re.IGNORECASE)
_EVENT = re.compile(r"(?:(-?\d{1,9}(?:[.,]\d*)?)\s+)?([a-z]+)\b\s*(.*)")
_PLACE = re.compile(r"(?:(-?\d{1,9})\s+(-?\d{1,9})\s*)?(?:\(\s*(-?\d{1,9})\s+(-?\d{1,9})\s*\).*)?")

Lines = list[tuple[int, str]]  # each with its number


class _Written(NamedTuple):
    """An event, whose place may be given by cell, by pixel or by both. Rows come first."""

    kind: str
    time: float
    numbered: Cell | None = None
    pixel: Cell | None = None


def games_in(source: Source) -> list[Callable[[], Recording]]:
    named = source.name.lower().endswith(".rawvf")
    if not (named or _VERSION.search(source.text[:5_000].replace("\r", "\n"))):
        return []
    text = source.text.replace("\r\n", "\n").replace("\r", "\n")
    starts = [0, *(found.start() for found in _VERSION.finditer(text))]
    del starts[1:2]  # whatever comes before the first version line belongs to the first game
    return [partial(_recording, text, *span) for span in pairwise([*starts, len(text)])]


def _recording(text: str, start: int, stop: int) -> Recording:
    if not (board := _BOARD.search(text, start, stop)):
        raise BadInput("the replay is damaged: it has no board of 0s and *s")
    headers = _headers(text[start : board.start()])
    if not PLAIN_MODES.fullmatch(mode := headers.get("mode", "")):
        raise BadInput(f"this replay is of the mode {mode!r:.30}, whose rules minesat cannot play")
    if further := _DESCRIPTION.search(text, board.end(), stop):  # it starts the next game
        stop = further.start()
    body = text[board.end() : stop].lower()
    check_presses(sum(map(body.count, ("lc", "rc", "mc", "sc"))))
    check_presses(sum(map(body.count, ("lr", "rr", "mr"))))
    numbered = enumerate(map(str.strip, body.split("\n")), text.count("\n", 0, board.end()) + 1)
    lines = [(number, line) for number, line in numbered if line]
    layout = _layout(lines, headers)
    written = list(_events(lines[layout.height :]))
    endings = [ENDINGS[event.kind] for event in written if event.kind in ENDINGS][-1:]
    endings += [ENDINGS[status]] if (status := headers.get("status", "")) in ENDINGS else []
    return Recording(
        layout,
        _placed([event for event in written if event.kind not in ENDINGS], headers),
        endings,
        question_marks="on" in (headers.get("marks"), headers.get("questionmarks")),
        left_chords=headers.get("superclick") == "on",
        right_flags_round=headers.get("superflag") == "on",
        played=_played(headers.get("timestamp", "")),
        no_guess=bool(re.search(r"\bng\b|guess", mode.replace("_", " "))),
    )


def _played(stamp: str) -> datetime | None:
    """Most programs write it in one of two forms, and some not at all."""
    with suppress(ValueError):
        if arbiters := re.match(r"(\d+\.){3}\d+:\d+:\d+", stamp):
            return datetime.strptime(arbiters[0], "%d.%m.%Y.%H:%M:%S")
        return datetime.fromisoformat(stamp.upper())
    return None


def _headers(text: str) -> dict[str, str]:
    has_gap = (line.partition(":") for line in lines_in(text.lower()))
    return {key.strip(): value.strip() for key, _, value in has_gap}


def _number(headers: dict[str, str], key: str, usual: int) -> int:
    """No header is compulsory."""
    if not re.fullmatch(r"[0-9]{1,9}", value := headers.get(key) or str(usual)):
        raise BadInput(f"the replay is damaged: its header {key.title()} is no number")
    return int(value)


def _layout(lines: Lines, headers: dict[str, str]) -> Layout:
    rows = [row for _, row in takewhile(lambda line: not line[1].strip("0*"), lines)]
    width = _number(headers, "width", len(rows[0]) if rows else 0)
    height = _number(headers, "height", len(rows))
    check_size(width, height)
    for number, row in lines[: max(height, len(rows))]:
        if len(row) != width or row.strip("0*"):
            raise BadInput(
                f"the replay is damaged: line {number} is not a row of {width} 0s and *s"
            )
    found = "".join(rows).count("*")
    mines = _number(headers, "mines", found)
    if (len(rows), found) != (height, mines):
        raise BadInput(
            f"the replay is damaged: its board is not {width}x{height} with {mines} mines"
        )
    return Layout.of_rows([row.replace("0", ".") for row in rows])


def _events(lines: Lines) -> Iterator[_Written]:
    """Those that matter. The mouse's moves, the board's changes and any prose do not."""
    time = 0.0
    for number, line in lines:
        event = _EVENT.fullmatch(line)
        when, kind, place = event.groups() if event else (None, "", "")
        time = float(when.replace(",", ".")) if when else time
        if kind in ENDINGS or kind == "mt":
            yield _Written(kind, time)
        elif kind in BUTTONS or not BUTTONS.isdisjoint(line.split()[:2]):
            if not (kind in BUTTONS and place and (found := _PLACE.fullmatch(place))):
                raise BadInput(
                    f"the replay is damaged: line {number} is not a time, button and place"
                )
            column, row, x, y = found.groups()
            numbered = (int(row), int(column)) if row else None
            yield _Written(kind, time, numbered, (int(y), int(x)) if y else None)


def _placed(written: list[_Written], headers: dict[str, str]) -> list[ButtonEvent]:
    """Some programs number their cells from 0, and not from 1. Their pixels show it."""
    side = max(_number(headers, "squaresize", USUAL_SIDE), 1)
    pairs = [(event.numbered, event.pixel) for event in written if event.numbered and event.pixel]
    from_0 = sum(numbered == (y // side, x // side) for numbered, (y, x) in pairs)
    trusts_pixels = "squaresize" in headers or 2 * from_0 > len(pairs)

    def cell_of(event: _Written) -> Cell:
        if event.pixel and (trusts_pixels or not event.numbered):
            return event.pixel[0] // side, event.pixel[1] // side
        row, column = event.numbered or (0, 0)
        return row - 1, column - 1

    return [ButtonEvent(event.kind, cell_of(event), event.time) for event in written]
