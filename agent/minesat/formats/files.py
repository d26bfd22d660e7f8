"""Bytes in, within a limit; bytes out, whole or not at all."""

import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from minesat.board import MAX_SIDE
from minesat.errors import BadInput
from minesat.formats.screenshot import SIGNATURE_BYTES, picture_kind
from minesat.limits import MAX_FILE_BYTES, MAX_GAMES_BYTES, MAX_LINES, MAX_PICTURE_BYTES
from minesat.scratch import clear_stale

SAVED_GAME_START = b'{"format"'
ADDRESS = re.compile(r"[a-z]{2,10}://|www\.|[\w-]+(\.[\w-]+)*\.[a-z]{2,}/\S*\?")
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


@contextmanager
def replacing(path: str | Path, mode: str = "w") -> Iterator[IO[Any]]:
    """Write a file that takes the place of `path` only once it is complete.

    Until then it has no name, so that a kill leaves nothing behind.
    """
    import shutil
    import tempfile  # these two are slow to import

    text = {"encoding": "utf-8", "newline": "", "errors": "backslashreplace"}
    options: dict[str, Any] = {} if "b" in mode else text
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device has no halves
            with open(path, mode, **options) as file:
                yield file
            return
        target = Path(path).resolve()
        clear_stale(target.parent, f".minesat-{'[0-9a-f]' * 8}.tmp")
        draft = target.with_name(f".minesat-{os.urandom(4).hex()}.tmp")
        with tempfile.TemporaryFile(f"{mode}+", dir=target.parent, **options) as file:
            yield file
            file.seek(0)
            try:
                with open(draft, mode, **options) as copy:
                    shutil.copyfileobj(file, copy)
                    copy.flush()
                    os.fsync(copy.fileno())
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {(error.strerror or '').lower()}") from None
