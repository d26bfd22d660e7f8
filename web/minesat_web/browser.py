"""Opening the page in a browser, without showing its token to the machine's other users."""

import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

REDIRECT = """<!doctype html>
<meta http-equiv="refresh" content="0; url={0}">
<title>minesat</title>
<a href="{0}">Open minesat</a>
"""


@contextmanager
def browser_on(address: str) -> Iterator[None]:
    """Anyone can read a command's arguments, so the browser gets a private file that redirects."""
    with TemporaryDirectory(prefix="minesat-") as folder:
        page = Path(folder, "open.html")
        page.touch(mode=0o600)
        page.write_text(REDIRECT.format(escape(address)), encoding="utf-8")
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
        yield
