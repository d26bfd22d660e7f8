"""The one drawing of a board, as SVG: for notebooks and for files alike.

It uses no ids, classes or scripts, so that any number of them can stand in one page.
"""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import groupby
from textwrap import wrap
from typing import NamedTuple

from minesat.board import DIGITS, FLAG, HIDDEN, MINE, SAFE, WALL, Cell
from minesat.solver.counting.odds import Odds

SIDE, MARGIN, LINE_HEIGHT = 28, 26, 18  # in pixels
NARROWEST_CAPTION, LETTER_WIDTH = 460, 7
LARGEST_WHOLE = 40  # past this many rows or columns, an argument's picture is cropped
CROP_MARGIN = 3

INK, FAINT, OPEN_GROUND, HIDDEN_GROUND, RULING = (
    "#1f2430",
    "#6b7280",
    "#fbfaf7",
    "#d3d8e0",
    "#aab1bd",
)
WALL_GROUND = "#4b5563"
NUMBER_INKS = (
    "#1d4ed8",
    "#15803d",
    "#c81e1e",
    "#6b21a8",
    "#9a3412",
    "#0f766e",
    "#111111",
    "#555555",
)
RISK_GROUNDS = (
    (0.05, "#b5e6c5"),
    (0.12, "#d5ebb0"),
    (0.25, "#f4e6a8"),
    (0.45, "#f8cba2"),
    (1.0, "#f4a9a9"),
)
ROLE_GROUNDS = {
    "clue": "#bcd7ff",
    "group": "#fde68a",
    "safe": "#7fdca4",
    "mine": "#f59a9a",
    "guess": "#e2b8ff",
    "hit": "#ef5350",
}
_ROLE_SYMBOLS = {"safe": SAFE, "mine": MINE, "hit": MINE}
# Drawn about the cell's centre, since fonts cannot be relied on to have them.
_SHAPES = {
    MINE: f'<circle r="6" fill="{INK}"/><path d="M-9 0h18M0-9v18M-6.5-6.5l13 13M-6.5 6.5l13-13" '
    f'stroke="{INK}" stroke-width="1.5"/>',
    FLAG: f'<path d="M-3-8l11 5-11 5z" fill="#d92d20"/><path d="M-3-8v16m-4 0h9" stroke="{INK}" '
    'stroke-width="1.6" fill="none"/>',
    SAFE: '<path d="M-6 0l4 5 8-10" stroke="#0b5d2e" stroke-width="2.5" fill="none"/>',
}


class Window(NamedTuple):
    rows: range
    columns: range

    def corner(self, cell: Cell) -> tuple[int, int]:
        x, y = cell[1] - self.columns.start, cell[0] - self.rows.start
        return MARGIN + SIDE * x, MARGIN + SIDE * y


class Picture(NamedTuple):
    width: int
    height: int
    shapes: str

    def above(self, other: "Picture") -> "Picture":
        moved = f'<g transform="translate(0 {self.height})">{other.shapes}</g>'
        width, height = max(self.width, other.width), self.height + other.height
        return Picture(width, height, f"{self.shapes}\n{moved}")

    @property
    def svg(self) -> str:
        size = f'width="{self.width}" height="{self.height}"'
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" '
            f'viewBox="0 0 {self.width} {self.height}" font-family="sans-serif" '
            'text-anchor="middle">\n'
            f'<rect {size} fill="#ffffff"/>\n{self.shapes}\n</svg>'
        )


def draw(
    rows: Sequence[str],
    roles: Mapping[Cell, str] | None = None,
    odds: Odds | None = None,
    caption: Sequence[str] = (),
    crop: bool = False,
) -> Picture:
    """With `odds`, each hidden cell shows its risk in percent."""
    roles = roles or {}
    window = _window(rows, list(roles) if crop else [])
    width = MARGIN + SIDE * len(window.columns) + 8
    top = MARGIN + SIDE * len(window.rows) + 8
    if caption:
        width = max(width, NARROWEST_CAPTION)
    lines = [line for text in caption for line in wrap(text, (width - 16) // LETTER_WIDTH)]
    height = top + LINE_HEIGHT * len(lines) + (6 if lines else 0)
    parts = [
        *_labels(window),
        *_grounds(rows, window, roles, odds),
        _ruling(window),
        *_faces(rows, window, roles, odds),
        *(
            f'<text x="8" y="{top + LINE_HEIGHT * number - 4}" font-size="13" fill="{INK}" '
            f'text-anchor="start">{escape(line)}</text>'
            for number, line in enumerate(lines, 1)
        ),
    ]
    return Picture(width, height, "\n".join(parts))


def _window(rows: Sequence[str], wanted: Sequence[Cell]) -> Window:
    def span(size: int, places: list[int]) -> range:
        if size <= LARGEST_WHOLE or not places:
            return range(size)
        return range(max(min(places) - CROP_MARGIN, 0), min(max(places) + CROP_MARGIN + 1, size))

    return Window(
        span(len(rows), [row for row, _ in wanted]),
        span(len(rows[0]), [column for _, column in wanted]),
    )


def _labels(window: Window) -> Iterator[str]:
    yield f'<g font-size="10" fill="{FAINT}">'
    for column in window.columns:
        x, _ = window.corner((0, column))
        yield f'<text x="{x + SIDE // 2}" y="{MARGIN - 7}">{column + 1}</text>'
    for row in window.rows:
        _, y = window.corner((row, 0))
        yield f'<text x="{MARGIN // 2}" y="{y + SIDE // 2 + 4}">{row + 1}</text>'
    yield "</g>"


def _grounds(
    rows: Sequence[str], window: Window, roles: Mapping[Cell, str], odds: Odds | None
) -> Iterator[str]:
    def ground(cell: Cell) -> str:
        symbol = rows[cell[0]][cell[1]]
        if symbol == WALL:
            return WALL_GROUND
        if cell in roles:
            return ROLE_GROUNDS[roles[cell]]
        if odds and symbol in HIDDEN + FLAG:
            return next(colour for top, colour in RISK_GROUNDS if odds.risk(cell) <= top + 1e-9)
        return OPEN_GROUND if symbol in DIGITS else HIDDEN_GROUND

    for row in window.rows:
        for colour, alike in groupby(((row, column) for column in window.columns), ground):
            run = list(alike)
            x, y = window.corner(run[0])
            size = f'width="{SIDE * len(run)}" height="{SIDE}"'
            yield f'<rect x="{x}" y="{y}" {size} fill="{colour}"/>'


def _ruling(window: Window) -> str:
    across, down = SIDE * len(window.columns), SIDE * len(window.rows)
    lines = [f"M{MARGIN} {MARGIN + y}h{across}" for y in range(0, down + 1, SIDE)]
    lines += [f"M{MARGIN + x} {MARGIN}v{down}" for x in range(0, across + 1, SIDE)]
    return f'<path d="{"".join(lines)}" stroke="{RULING}" fill="none"/>'


def _faces(
    rows: Sequence[str], window: Window, roles: Mapping[Cell, str], odds: Odds | None
) -> Iterator[str]:
    for cell in ((row, column) for row in window.rows for column in window.columns):
        role, (left, top) = roles.get(cell, ""), window.corner(cell)
        symbol = _ROLE_SYMBOLS.get(role, rows[cell[0]][cell[1]])
        x, y = left + SIDE // 2, top + SIDE // 2
        if symbol in _SHAPES:
            yield f'<g transform="translate({x} {y})">{_SHAPES[symbol]}</g>'
        elif symbol in DIGITS and (symbol != "0" or role):
            style = f'font-size="17" font-weight="bold" fill="{NUMBER_INKS[int(symbol) - 1]}"'
            yield f'<text x="{x}" y="{y + 6}" {style}>{symbol}</text>'
        elif odds and symbol == HIDDEN:
            label = _risk_label(odds, cell)
            yield f'<text x="{x}" y="{y + 4}" font-size="10" fill="{INK}">{label}</text>'
        if role in ("guess", "clue"):  # outlined, so that it shows without colour too
            yield (
                f'<rect x="{left + 1}" y="{top + 1}" width="{SIDE - 2}" height="{SIDE - 2}" '
                f'fill="none" stroke="{INK}" stroke-width="2"/>'
            )


def _risk_label(odds: Odds, cell: Cell) -> str:
    percent = round(100 * odds.rounded(odds.risk(cell)))
    if not 0 < percent < 100:
        return "&lt;1" if percent == 0 else "&gt;99"
    return f"{percent}%" if odds.exact else f"~{percent}"
