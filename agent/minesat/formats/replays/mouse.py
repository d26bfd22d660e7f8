"""From the presses and releases of a mouse's buttons to the clicks that they make."""

from typing import NamedTuple

from minesat.board import Cell, ClickKind
from minesat.errors import BadInput
from minesat.limits import MAX_REPLAY_CLICKS


class ButtonEvent(NamedTuple):
    """`kind` is a button (l, r, m, or s for the left with Shift), then c for down or r for up.

    Some files do not say which way a button went, or as `cc` which went down second. `pf` is a flag
    that was placed before the recording began, and `mt` switches question marks on or off.
    """

    kind: str
    cell: Cell
    time: float


def check_presses(count: int) -> None:
    if count > MAX_REPLAY_CLICKS:
        raise BadInput(f"this replay is over the limit of {MAX_REPLAY_CLICKS:,} clicks")


class Mouse:
    """Pressing the right button flags. Letting go of the left opens; with both down, it chords."""

    def __init__(self) -> None:
        self._down: set[str] = set()
        self._chording = False
        self._spent = False  # a chord is over, but one of its buttons is still down

    def click_of(self, kind: str) -> ClickKind | None:
        if kind == "pf":
            return "flag"
        if kind == "cc":
            kind = "rc" if "l" in self._down else "lc"
        button, way = kind[0], kind[1:] or ("r" if kind in self._down else "c")
        return self._pressed(button) if way == "c" else self._released(button)

    def _pressed(self, button: str) -> ClickKind | None:
        self._down.add("l" if button == "s" else button)
        self._chording = button in "sm" or self._down >= {"l", "r"}
        return "flag" if button == "r" and not self._chording else None

    def _released(self, button: str) -> ClickKind | None:
        chording, spent = self._chording or button == "m", self._spent
        self._down.discard(button)
        self._chording, self._spent = False, bool(self._down) and (chording or spent)
        if chording:
            return "chord"
        return "open" if button == "l" and not spent else None
