"""The one drawing of a board, as SVG: for notebooks and for files alike.

It uses no ids, classes or scripts, so that any number of them can stand in one page.
"""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby, product
from math import dist
from typing import NamedTuple

from minesat.board import DIGITS, FLAG, HIDDEN, MINE, SAFE, WALL, Cell
from minesat.explanations.diagrams import Diagram, is_interior
from minesat.explanations.lines import Role, Span
from minesat.solver.counting.odds import Odds

SIDE, MARGIN, LINE_HEIGHT = 28, 26, 18  # in pixels
CAPTION_WIDTH, LETTER_WIDTH = 460, 7
WIDEST_BESIDE = 12  # columns; the words of a wider board go under it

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
ROLE_GROUNDS: dict[Role, str] = {
    "plus": "#b3d1ff",
    "minus": "#ffd29a",
    "clue": "#b3d1ff",
    "group": "#fde68a",
    "safe": "#7fdca4",
    "mine": "#f7b0c0",
    "guess": "#d9a6ff",
    "rival": "#efdcff",
    "toss": "#a8e6e6",
    "hit": "#ff8a80",
}
ROLE_INKS: dict[Role, str] = {
    "plus": "#1446a0",
    "minus": "#8a4500",
    "safe": "#0b5d2e",
    "guess": "#6b21a8",
    "rival": "#6b21a8",
}
_CORNER_SIGNS: dict[Role, str] = {"dead": "×", "toss": "½", "if safe": "?", "if mine": "?"}
# Drawn about the cell's centre, since fonts cannot be relied on to have them.
_SHAPES = {
    MINE: f'<circle r="6" fill="{INK}"/><path d="M-9 0h18M0-9v18M-6.5-6.5l13 13M-6.5 6.5l13-13" '
    f'stroke="{INK}" stroke-width="1.5"/>',
    FLAG: f'<path d="M-3-8l11 5-11 5z" fill="#d92d20"/><path d="M-3-8v16m-4 0h9" stroke="{INK}" '
    'stroke-width="1.6" fill="none"/>',
    SAFE: '<path d="M-6 0l4 5 8-10" stroke="#0b5d2e" stroke-width="2.5" fill="none"/>',
}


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
        text = (
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" '
            f'viewBox="0 0 {self.width} {self.height}" font-family="sans-serif" '
            'text-anchor="middle">\n'
            f'<rect {size} fill="#ffffff"/>\n{self.shapes}\n</svg>'
        )
        return text.encode("ascii", "xmlcharrefreplace").decode()  # right in any file's encoding


def draw(diagram: Diagram, odds: Odds | None = None) -> Picture:
    """With `odds`, the frontier shows its risks in percent, and the interior its one risk."""
    across, down = (MARGIN + SIDE * len(span) + 8 for span in (diagram.columns, diagram.rows))
    beside = len(diagram.columns) <= WIDEST_BESIDE
    left, top = (across + 8, MARGIN) if beside else (8, down)
    room = CAPTION_WIDTH if beside else max(across - 16, CAPTION_WIDTH)
    words = diagram.words(room // LETTER_WIDTH)
    shown = product(_placed(diagram.rows), _placed(diagram.columns))
    corners = {(row, column): (x, y) for (row, y), (column, x) in shown}
    interior = [c for c in corners if odds and is_interior(diagram.position, diagram.marks, c)]
    quiet = set(interior)
    unlabelled = quiet - {middle_of(interior)} if interior else quiet
    parts = [
        *_labels(diagram),
        *_grounds(diagram, odds, quiet),
        *(
            part
            for cell, corner in corners.items()
            if cell not in unlabelled
            for part in _face(diagram, cell, corner, odds)
        ),
        *(_caption(row, left, top + LINE_HEIGHT * n - 4) for n, row in enumerate(words, 1)),
    ]
    if words:
        across, down = max(across, left + room + 8), max(down, top + LINE_HEIGHT * len(words) + 6)
    return Picture(across, down, "\n".join(parts))


def middle_of(cells: Sequence[Cell]) -> Cell:
    centre = [sum(cell[axis] for cell in cells) / len(cells) for axis in (0, 1)]
    return min(cells, key=lambda cell: dist(cell, centre))


def _placed(span: Sequence[int | None]) -> list[tuple[int, int]]:
    """Each row or column that is shown, and the pixel at which it starts."""
    return [(place, MARGIN + SIDE * n) for n, place in enumerate(span) if place is not None]


def _caption(row: Sequence[Span], x: int, y: int) -> str:
    words = "".join(
        f'<tspan font-weight="bold" fill="{ROLE_INKS.get(role, INK)}">{escape(text)}</tspan>'
        if role
        else escape(text)
        for text, role in row
    )
    style = f'font-size="13" fill="{INK}" text-anchor="start" xml:space="preserve"'
    return f'<text x="{x}" y="{y}" {style}>{words}</text>'


def _labels(diagram: Diagram) -> Iterator[str]:
    yield f'<g font-size="10" fill="{FAINT}">'
    for column, x in _placed(diagram.columns):
        yield f'<text x="{x + SIDE // 2}" y="{MARGIN - 7}">{column + 1}</text>'
    for row, y in _placed(diagram.rows):
        yield f'<text x="{MARGIN // 2}" y="{y + SIDE // 2 + 4}">{row + 1}</text>'
    yield "</g>"


def _grounds(diagram: Diagram, odds: Odds | None, interior: set[Cell]) -> Iterator[str]:
    def ground(cell: Cell) -> str:
        symbol, mark = diagram.position[cell], diagram.marks.get(cell)
        if symbol == WALL:
            return WALL_GROUND
        if mark and mark.role in ROLE_GROUNDS:
            return ROLE_GROUNDS[mark.role]
        if odds and symbol in HIDDEN + FLAG and cell not in interior:
            return risk_ground(odds.risk(cell))
        return OPEN_GROUND if symbol in DIGITS else HIDDEN_GROUND

    for row, y in _placed(diagram.rows):
        x = MARGIN
        colours = (None if column is None else ground((row, column)) for column in diagram.columns)
        for colour, alike in groupby(colours):
            width = SIDE * len(list(alike))
            if colour:  # a run of cells, and the rules between them
                rules = "".join(f"M{at} {y}v{SIDE}" for at in range(x + SIDE, x + width, SIDE))
                outline = f"M{x} {y}h{width}v{SIDE}h-{width}z"
                yield f'<path d="{outline}{rules}" fill="{colour}" stroke="{RULING}"/>'
            x += width


def _face(
    diagram: Diagram, cell: Cell, corner: tuple[int, int], odds: Odds | None
) -> Iterator[str]:
    (left, top), symbol = corner, diagram.face(cell)
    role, letter = diagram.marks.get(cell) or (None, "")
    x, y = left + SIDE // 2, top + SIDE // 2
    ink, sign = (ROLE_INKS.get(role, INK), _CORNER_SIGNS.get(role, letter)) if role else (INK, "")
    if symbol in _SHAPES and not letter:
        yield f'<g transform="translate({x} {y})">{_SHAPES[symbol]}</g>'
    elif symbol in DIGITS and (symbol != "0" or role):
        style = f'font-size="17" font-weight="bold" fill="{INK if role else _number_ink(symbol)}"'
        yield f'<text x="{x + 3 * bool(sign)}" y="{y + 6 + 2 * bool(sign)}" {style}>{symbol}</text>'
    elif odds and symbol in HIDDEN + FLAG:
        label, baseline = escape(risk_label(odds, cell)), y + (9 if sign else 4)
        yield f'<text x="{x}" y="{baseline}" font-size="10" fill="{INK}">{label}</text>'
    elif letter:
        style = f'font-size="15" font-style="italic" fill="{ink}"'
        yield f'<text x="{x}" y="{y + 5}" {style}>{letter}</text>'
        sign = ""
    if sign:
        style = f'font-size="10" font-weight="bold" fill="{ink}"'
        yield f'<text x="{left + 7}" y="{top + 11}" {style}>{sign}</text>'
    if role == "guess" or (role and symbol in DIGITS):  # outlined, to show without colour too
        dashes = ' stroke-dasharray="4 2"' if role == "minus" else ""
        yield (
            f'<rect x="{left + 1}" y="{top + 1}" width="{SIDE - 2}" height="{SIDE - 2}" '
            f'fill="none" stroke="{ink}" stroke-width="2"{dashes}/>'
        )


def _number_ink(digit: str) -> str:
    return NUMBER_INKS[int(digit) - 1]


def risk_ground(risk: float) -> str:
    return next(colour for top, colour in RISK_GROUNDS if risk <= top + 1e-9)


def risk_label(odds: Odds, cell: Cell) -> str:
    percent = round(100 * odds.rounded(odds.risk(cell)))
    if not 0 < percent < 100:
        return "<1" if percent == 0 else ">99"
    return f"{percent}%" if odds.exact else f"~{percent}"
