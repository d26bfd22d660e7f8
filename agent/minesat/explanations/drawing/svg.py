"""A scene as SVG: for notebooks and for files alike.

It uses no ids, classes or scripts, so that any number of them can stand in one page.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, product
from math import floor
from typing import NamedTuple

from minesat.board import DIGITS, FLAG, MINE, SAFE, WALL, Cell
from minesat.explanations.drawing.diagrams import Diagram
from minesat.explanations.drawing.outlines import Outline, outlines_of, path_of
from minesat.explanations.drawing.palette import (
    FILLED,
    NEAR_BLACK,
    RULING,
    SCHEMES,
    blend,
    colour_of_group,
    paint_of,
)
from minesat.explanations.drawing.scene import SIGNS, Face, Scene
from minesat.explanations.words import TAKEN_SIGN, Role, Span

SIDE, MARGIN, LINE_HEIGHT = 28, 26, 18  # in pixels
CAPTION_WIDTH, LETTER_WIDTH = 460, 7
WIDEST_BESIDE = 12  # columns; the words of a wider board go under it

INK, FAINT = SCHEMES[False].plain, SCHEMES[False].faint
# Drawn about the cell's centre, since fonts cannot be relied on to have them.
_SHAPES = {
    MINE: '<circle r="6"/><path d="M-9 0h18M0-9v18M-6.5-6.5l13 13M-6.5 6.5l13-13"/>',
    TAKEN_SIGN: '<circle r="7" fill="none" stroke-width="2"/><path d="M-7 0h14" stroke-width="2"/>',
    FLAG: f'<path d="M-3-8l11 5-11 5z" fill="{FILLED["hit"].ground}" stroke="none"/>'
    '<path d="M-3-8v16m-4 0h9" fill="none"/>',
    SAFE: '<path d="M-6 0l4 5 8-10" stroke-width="2.5" fill="none"/>',
    WALL: '<path d="M-11 11l22-22M-11 0l11-11M0 11l11-11" fill="none"/>',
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


def draw(diagram: Diagram) -> Picture:
    across, down = (MARGIN + SIDE * len(span) + 8 for span in (diagram.columns, diagram.rows))
    beside = len(diagram.columns) <= WIDEST_BESIDE
    left, top = (across + 8, MARGIN) if beside else (8, down)
    room = CAPTION_WIDTH if beside else max(across - 16, CAPTION_WIDTH)
    words = diagram.words(room // LETTER_WIDTH)
    shown = product(_placed(diagram.rows), _placed(diagram.columns))
    corners = {(row, column): (x, y) for (row, y), (column, x) in shown}
    faces = diagram.scene.faces(corners)
    parts = [
        *_labels(diagram),
        *_grounds(diagram, faces),
        *(part for cell, at in corners.items() for part in _face(diagram.scene, faces[cell], at)),
        *(part for outline in outlines_of(diagram.scene) for part in _outline(outline, corners)),
        *(_caption(row, left, top + LINE_HEIGHT * n - 4) for n, row in enumerate(words, 1)),
    ]
    if words:
        across, down = max(across, left + room + 8), max(down, top + LINE_HEIGHT * len(words) + 6)
    return Picture(across, down, "\n".join(parts))


def _placed(span: Sequence[int | None]) -> list[tuple[int, int]]:
    """Each row or column that is shown, and the pixel at which it starts."""
    return [(place, MARGIN + SIDE * n) for n, place in enumerate(span) if place is not None]


def _ink_of(role: Role) -> str:
    """Its colour, dark enough to write with."""
    return blend(FILLED[role].ground, NEAR_BLACK, 0.5) if role in FILLED else INK


def _caption(row: Sequence[Span], x: int, y: int) -> str:
    words = "".join(
        f'<tspan font-weight="bold" fill="{_ink_of(role)}">{_escaped(text)}</tspan>'
        if role
        else _escaped(text)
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


def _grounds(diagram: Diagram, faces: dict[Cell, Face]) -> Iterator[str]:
    for row, y in _placed(diagram.rows):
        x = MARGIN
        colours = (None if c is None else paint_of(faces[row, c]).ground for c in diagram.columns)
        for colour, alike in groupby(colours):
            width = SIDE * len(list(alike))
            if colour:  # a run of cells, and the rules between them
                rules = "".join(f"M{at} {y}v{SIDE}" for at in range(x + SIDE, x + width, SIDE))
                outline = f"M{x} {y}h{width}v{SIDE}h-{width}z"
                yield f'<path d="{outline}{rules}" fill="{colour}" stroke="{RULING}"/>'
            x += width


def _face(scene: Scene, face: Face, corner: tuple[int, int]) -> Iterator[str]:
    (left, top), symbol, role, ink = corner, face.settled, face.role, paint_of(face).ink
    x, y = left + SIDE // 2, top + SIDE // 2
    sign = SIGNS[role][-1] if role in ("dead", "toss", "if safe", "if mine") else face.letter
    symbol, sign = TAKEN_SIGN if role == "taken" else symbol, "?" if role == "shows" else sign
    if role in ("if safe", "if mine") and face.letter:  # its turn in the argument
        face, sign = face._replace(letter=""), face.letter
    if symbol in _SHAPES and not face.letter:
        style = f'fill="{ink}" stroke="{ink}" stroke-width="1.5"'
        yield f'<g transform="translate({x} {y})" {style}>{_SHAPES[symbol]}</g>'
    elif symbol in DIGITS and (symbol != "0" or role):
        shift = 3 * bool(sign) - 2 * (face.need is not None)  # clear of both corners' marks
        yield _text(
            x + shift, y + 6 + shift, f'font-size="17" font-weight="bold" fill="{ink}"', symbol
        )
    elif face.risk is not None:
        yield _text(
            x, y + (9 if sign else 4), f'font-size="10" fill="{ink}"', scene.risk_label(face.risk)
        )
    elif face.letter:
        yield _text(x, y + 5, f'font-size="15" font-style="italic" fill="{ink}"', face.letter)
        sign = ""
    if sign:
        yield _text(left + 7, top + 11, f'font-size="10" font-weight="bold" fill="{ink}"', sign)
    yield from _frame_and_need(face, corner)


def _frame_and_need(face: Face, corner: tuple[int, int]) -> Iterator[str]:
    """A frame shows without colour too."""
    (left, top), role, is_clue = corner, face.role, face.symbol in DIGITS
    if role == "guess" or (is_clue and role in ("plus", "minus", "clue", "compared")):
        dashes = ' stroke-dasharray="4 2"' if role in ("minus", "compared") else ""
        yield (
            f'<rect x="{left + 1}" y="{top + 1}" width="{SIDE - 2}" height="{SIDE - 2}" '
            f'fill="none" stroke="{_ink_of(role)}" stroke-width="2"{dashes}/>'
        )
    if is_clue and face.need is not None:
        x, y = left + SIDE - 6, top + SIDE - 6
        yield f'<circle cx="{x}" cy="{y}" r="6" fill="{INK}"/>'
        yield _text(x, y + 4, 'font-size="10" font-weight="bold" fill="white"', f"{face.need}")


def _outline(outline: Outline, corners: dict[Cell, tuple[int, int]]) -> Iterator[str]:
    """Rows and columns are left out only between groups, so one cell places it."""
    (across, down), ink = outline.badge, blend(colour_of_group(outline.group), NEAR_BLACK, 0.45)
    (start_x, start_y), _ = outline.edges[0]
    row, column = floor(start_y), floor(start_x)
    if (row, column) not in corners:
        return
    left, top = corners[row, column][0] - SIDE * column, corners[row, column][1] - SIDE * row
    yield (
        f'<g transform="translate({left} {top}) scale({SIDE})" stroke="{ink}" stroke-width="0.08" '
        f'stroke-linecap="round"><path d="{path_of(outline.edges)}"/>'
        f'<path d="{path_of(outline.links)}" stroke-dasharray="0.01 0.16"/></g>'
    )
    x, y = round(left + SIDE * across), round(top + SIDE * down)
    yield f'<rect x="{x - 13}" y="{y - 8}" width="26" height="16" rx="8" fill="{ink}"/>'
    yield _text(x - 5, y + 4, 'font-size="12" font-weight="bold" fill="white"', f"{outline.mines}")
    mine = 'scale(0.55)" fill="white" stroke="white" stroke-width="1.5"'
    yield f'<g transform="translate({x + 5} {y}) {mine}>{_SHAPES[MINE]}</g>'


def _text(x: int, y: int, style: str, words: str) -> str:
    return f'<text x="{x}" y="{y}" {style}>{_escaped(words)}</text>'


def _escaped(words: str) -> str:
    from html import escape  # slow to import, and every command loads this module

    return escape(words)
