"""Writing a file: whole or not at all, and never over one that could not be made again."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from minesat.errors import BadInput
from minesat.formats import replays
from minesat.formats.files import STORED_RUN_START, Source
from minesat.formats.screenshot import ANSWER_MARK, picture_kind
from minesat.limits import MAX_FILE_BYTES
from minesat.temp_files import clear_stale

_SAVED_GAME = re.compile(r'"format"\s*:\s*"minesat-game"')
_PROGRAM_STARTS = b"#!/", b"#! /", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"MZ\x90"
_SOURCE_ENDING = re.compile(
    r"\.(pyx?|ipynb|c|cc|cpp|h|hpp|cs|rs|go|java|kt|swift|zig|m?js|ts|rb|pl|lua|jl|r|hs|ml|sh|bat|ps1)",
    re.IGNORECASE,
)


def require_replaceable(
    path: str | Path, inputs: Iterable[str] = (), saved_game: bool = False
) -> None:
    """`inputs` are the files that the command reads, with - for standard input."""
    if not os.path.isfile(path):
        return
    kind = _kind_to_keep(path)
    if saved_game and kind == "a saved game":
        return
    if any(_is_same_file(path, name) for name in inputs):
        kind = "the input"
    if kind:
        raise BadInput(f"writing {path} would overwrite {kind}: name a different file")


def _kind_to_keep(path: str | Path) -> str | None:
    try:
        with open(path, "rb") as file:
            old = Source(os.path.realpath(path), file.read(MAX_FILE_BYTES))
    except OSError:
        return "a file that cannot be read"
    if not old.data:
        return None
    if old.data.startswith(STORED_RUN_START):
        return "a stored run"
    if old.data.startswith(_PROGRAM_STARTS) or _SOURCE_ENDING.fullmatch(Path(old.name).suffix):
        return "a program"
    if picture_kind(old.data):
        return None if ANSWER_MARK in Path(path).read_bytes() else "a screenshot"
    if _SAVED_GAME.search(old.text):
        return "a saved game"
    return "a replay" if replays.is_replay(old) else None


def _is_same_file(path: str | Path, name: str) -> bool:
    with suppress(OSError, ValueError):  # an input may be a link or a game ID
        return os.path.samestat(os.stat(path), os.stat(0 if name == "-" else name))
    return False


@contextmanager
def atomic_write(path: str | Path, mode: str = "w", saved_game: bool = False) -> Iterator[IO[Any]]:
    """Write a file that takes the place of `path` only once it is complete.

    Until then it has no name, so that a kill leaves nothing behind. Only a `saved_game` may
    replace another.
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
        require_replaceable(path, saved_game=saved_game)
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
