"""What is pasted on the screen: a board as text, a link, or the path of a dropped file."""

import os
from contextlib import suppress
from urllib.parse import urlsplit
from urllib.request import url2pathname

from minesat.explanations.words import shell_words
from minesat.formats import Source, read_source


def pasted_source(text: str) -> Source:
    """Terminals paste a dropped file's path as it is, quoted for a shell, or as a file: link."""
    path = text.strip()
    spellings = [path]
    with suppress(ValueError):
        if len(words := shell_words(path[:4096])) == 1:
            spellings += words
        if path.startswith("file:"):
            spellings.append(url2pathname(urlsplit(path).path))
    for spelling in map(os.path.expanduser, spellings):
        if os.path.isabs(spelling) and os.path.isfile(spelling):
            return read_source(spelling)
    return Source("the pasted text", text.encode(errors="replace"))
