"""Messages that are worded for whoever gets them.

A program counts cells from 0 and gives settings as keywords. A person counts from 1, and gives
them as options. So a message is a phrase: text, with its cells and settings left to be spelled.
"""

import os
import shlex
import sys
from collections.abc import Iterable, Sequence
from string import ascii_letters, digits
from typing import NamedTuple

_PLAIN = f"{ascii_letters}{digits}/._- "


class CellName(NamedTuple):
    """A cell in a message, counted from 0."""

    row: int
    column: int

    def for_programs(self) -> str:
        return f"({self.row}, {self.column})"

    def for_people(self) -> str:
        return f"{self.row + 1},{self.column + 1}"


class Setting(NamedTuple):
    name: str  # as a keyword
    value: object = None  # None to speak of the setting itself

    def for_programs(self) -> str:
        if isinstance(self.value, CellName):
            return f"{self.name}={self.value.for_programs()}"
        return self.name if self.value is None else f"{self.name}={self.value!r}"

    def for_people(self) -> str:
        option = self.name.replace("_", "-")
        if self.value is False:
            return f"--no-{option}"
        if self.value is None or self.value is True:
            return f"--{option}"
        value = self.value.for_people() if isinstance(self.value, CellName) else str(self.value)
        between = "=" if value.startswith("-") else " "  # or it would be taken for an option
        return f"--{option}{between}{quoted_for_shell(value)}"


def printable(text: str) -> str:
    """With escapes for whatever could drive a terminal, break a line or fail to be encoded."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def quoted_for_shell(word: str) -> str:
    """Bash and zsh read the escapes back as the same bytes."""
    if word.isprintable():
        return shlex.quote(word)
    raw = os.fsencode(word)
    return "$'" + "".join(chr(b) if chr(b) in _PLAIN else f"\\x{b:02x}" for b in raw) + "'"


def shell_words(command: str) -> list[str]:
    """As the system's shell splits them. On Windows a backslash is part of a path."""
    if sys.platform != "win32":
        return shlex.split(command)
    return [word.strip("\"'") for word in shlex.split(command, posix=False)]


class OptionHint(NamedTuple):
    """The end of a message, which names a setting. A screen has no settings, and leaves it out."""

    setting: Setting
    before: str = " (see "
    after: str = ")"

    def for_programs(self) -> str:
        return self.before + self.setting.for_programs() + self.after

    def for_people(self) -> str:
        return self.before + self.setting.for_people() + self.after


Part = str | CellName | Setting | OptionHint
Phrase = tuple[Part, ...]


def for_programs(phrase: Iterable[Part]) -> str:
    return "".join(part if isinstance(part, str) else part.for_programs() for part in phrase)


def for_people(phrase: Iterable[Part]) -> str:
    return "".join(part if isinstance(part, str) else part.for_people() for part in phrase)


def for_screens(phrase: Iterable[Part]) -> str:
    """A screen has no options, so the clause that offers one is left out."""
    text = ""
    for part in phrase:
        if isinstance(part, Setting) and text:
            breaks = [text.rfind(mark) for mark in (": ", "; ", ". ", " (")]
            return text[: max(breaks)] if max(breaks) > 0 else text + part.name.replace("_", " ")
        if isinstance(part, Setting):
            text = f"the setting {part.name.replace('_', ' ')!r}"
        elif not isinstance(part, OptionHint):
            text += for_people([part])
    return text


def cell_names(cells: Sequence[tuple[int, int]], most: int = 12) -> Phrase:
    parts: list[Part] = [part for cell in cells[:most] for part in (" ", CellName(*cell))]
    return (*parts[1:], f" and {len(cells) - most} more") if cells[most:] else tuple(parts[1:])


def joined(items: Sequence[str], last: str = "and", between: str = ", ") -> str:
    return f" {last} ".join(filter(None, [between.join(items[:-1]), *items[-1:]]))


def ranges(numbers: Sequence[int], last: str = "or", most: int | None = None) -> str:
    """1 2 3 5 as "1 to 3 or 5". Past `most` runs, the rest are only counted."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    named = [f"{low} to {high}" if low < high else str(low) for low, high in runs[:most]]
    if rest := sum(high - low + 1 for low, high in runs[len(named) :]):
        named.append(f"{rest} more")
    return joined(named, last)


def csv_safe(text: str) -> str:
    """For CSV. What a spreadsheet would run as a formula is kept as text."""
    return ("'" if text.lstrip().startswith(("=", "+", "-", "@")) else "") + printable(text)
