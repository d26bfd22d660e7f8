"""Reading a file, a link or standard input, within a limit."""

import json
import os
import re
import sys
from dataclasses import dataclass
from functools import cached_property

from minesat.board import MAX_SIDE
from minesat.errors import BadInput
from minesat.formats.screenshot import SIGNATURE_BYTES, picture_kind
from minesat.limits import MAX_FILE_BYTES, MAX_GAMES_BYTES, MAX_LINES, MAX_PICTURE_BYTES

SAVED_GAME_FORMAT = "minesat-game"
SAVED_GAME_START = b'{"format"'
STORED_RUN_START = b"SQLite format 3\0"
ADDRESS = re.compile(r"[a-z]{2,10}://|www\.|[\w-]+(\.[\w-]+)*\.[a-z]{2,}/\S*\?")
_FENCED = re.compile(r"(\s*)```[\w+-]*[ \t]*([\r\n].*)```\s*", re.DOTALL)
_QUERY_OR_ID = re.compile(
    r"\??[a-z]+=\S*&|\?[a-z]+=|p\?[a-z]+/|\d+x\d+(:|n\d|X\d)|([0-9a-fA-F]{2} ?){4,}$"
)


@dataclass(frozen=True)
class Source:
    """A file's bytes, under the name by which messages call it."""

    name: str
    data: bytes

    @cached_property
    def text(self) -> str:
        return self.data.decode(json.detect_encoding(self.data), errors="replace")

    def require_unicode(self) -> None:
        """For text that was refused. Stray bytes in a title alone do no harm."""
        try:
            self.data.decode(json.detect_encoding(self.data))
        except UnicodeDecodeError as error:
            line = self.data.count(b"\n", 0, error.start) + 1
            raise BadInput(f"line {line} is not UTF-8 text: save it as UTF-8") from None

    @cached_property
    def unfenced(self) -> "Source":
        """Without the code fence of a chat or a README round it. Its lines keep their numbers."""
        if b"`" not in self.data[:200] or not (fenced := _FENCED.fullmatch(self.text)):
            return self
        return Source(self.name, (fenced[1] + fenced[2]).encode())


def lines_in(text: str) -> list[str]:
    """Of a board that is written as text."""
    lines = text.splitlines()
    if len(lines) > MAX_LINES:
        raise BadInput(
            f"it has over {MAX_LINES:,} lines, and a board is {MAX_SIDE}x{MAX_SIDE} at most"
        )
    return lines


def read_source(argument: str, limit: int = MAX_FILE_BYTES) -> Source:
    """A file, - for standard input, or a link or game ID given as it is."""
    if (ADDRESS.match(argument) or _QUERY_OR_ID.match(argument)) and not os.path.exists(argument):
        return Source("the argument", argument.encode(errors="replace"))
    name = "standard input" if argument == "-" else argument
    try:
        with open(
            sys.stdin.fileno() if argument == "-" else argument, "rb", closefd=argument != "-"
        ) as file:
            data = file.read(SIGNATURE_BYTES)
            data += file.read(1 + room_for(name, data, os.fstat(file.fileno()).st_size, limit))
    except OSError as error:
        raise BadInput(f"{name}: {(error.strerror or 'cannot be read').lower()}") from None
    room_for(name, data, len(data), limit)
    return Source(name, data)


def room_for(name: str, start: bytes, size: int, limit: int = MAX_FILE_BYTES) -> int:
    """The most bytes that a file which starts so may have. It is refused if its size is more."""
    limit = MAX_PICTURE_BYTES if picture_kind(start) else limit
    limit = MAX_GAMES_BYTES if start.startswith(SAVED_GAME_START) else limit
    if size > limit:
        raise BadInput(f"{name} is over the limit of {limit // 2**20} MiB")
    return limit
