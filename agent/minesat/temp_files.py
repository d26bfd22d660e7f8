"""Temporary files that a killed process could not clear away itself."""

import time
from contextlib import suppress
from functools import cache
from pathlib import Path

STALE_SECONDS = 24 * 3600  # far longer than any is in use


@cache
def clear_stale(folder: Path, pattern: str) -> None:
    """Once for each process and place."""
    import shutil  # slow to import

    for path in folder.glob(pattern):
        with suppress(OSError):
            if time.time() - path.lstat().st_mtime > STALE_SECONDS:
                shutil.rmtree(path) if path.is_dir() else path.unlink()
