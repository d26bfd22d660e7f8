"""Boards and diagrams for the commands that print: in colour on a terminal, plain in a pipe."""

import sys
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import zip_longest

from minesat.board import HIDDEN, SAFE
from minesat.explanations.drawing import FILLED, Diagram, Face, Paint, Scene, paint_of
from minesat.explanations.words import MINE_SIGN, SAFE_SIGN, TAKEN_SIGN
from minesat_tui.output import terminal_width

SIGNS_IN_WORDS = {
    SAFE_SIGN: "[o]",
    MINE_SIGN: "[*]",
    TAKEN_SIGN: "(*)",
}  # in brackets for what is new
PIPE_WIDTH, NARROWEST_WORDS = 100, 44

Styled = tuple[str, Paint | None]


def _symbol(face: Face) -> str:
    return {"hit": "X", "guess": "@"}.get(face.role or "", face.settled.replace(SAFE, "o"))


def print_board(scene: Scene, hidden: str = HIDDEN, labelled: bool = True) -> None:
    """Column numbers read downwards, a digit to a line."""
    width, height = scene.position.width, scene.position.height
    margin, gap, digits = len(str(height)) + 2, " " if labelled else "", len(str(width))
    names = [f"{column:>{digits}}" for column in range(1, width + 1)]
    lines: list[list[Styled]] = [
        [(" " * margin + " ".join(name[line] for name in names), None)]
        for line in range(digits if labelled else 0)
    ]

    @cache
    def styled(face: Face) -> Styled:
        return _symbol(face).replace(HIDDEN, hidden) + gap, paint_of(face, True)

    for row in range(height):
        faces = (scene.face((row, column)) for column in range(width))
        label = f"{row + 1}  ".rjust(margin) if labelled else ""
        lines.append([(label, None), *map(styled, faces)])
    _print(lines)


def print_diagram(diagram: Diagram) -> None:
    """With its words beside it, or under it where there is no room."""
    rows, columns = (
        ["" if at is None else str(at + 1) for at in span]
        for span in (diagram.rows, diagram.columns)
    )
    cells = [
        [
            ("", None)
            if row is None or column is None
            else _cell(diagram.scene.face((row, column)))
            for column in diagram.columns
        ]
        for row in diagram.rows
    ]
    margin, usual = max(map(len, rows)) + 2, max(3, max(map(len, columns)) + 1)
    longest = (max(len(text) for text, _ in column) for column in zip(*cells, strict=True))
    steps = [usual if length <= 3 else 7 for length in longest]
    labels = "".join(
        f"{name or ':':>2} ".center(step) for name, step in zip(columns, steps, strict=True)
    )
    board: list[list[Styled]] = [[(" " * margin + labels, None)]]
    for row, name in zip(cells, rows, strict=True):
        spaced = [
            (text.center(step), paint) for (text, paint), step in zip(row, steps, strict=True)
        ]
        board.append([(f"{name or ':'} ".rjust(margin), None), *spaced])
    _print(_with_words(board, diagram, margin + len(labels) + 3))


def _with_words(board: list[list[Styled]], diagram: Diagram, taken: int) -> list[list[Styled]]:
    width = min(terminal_width(), 120) if sys.stdout.isatty() else PIPE_WIDTH
    beside = width - taken >= NARROWEST_WORDS
    # A sign is one letter when the words are wrapped, and three when they are printed.
    words: list[list[Styled]] = [
        [(SIGNS_IN_WORDS.get(text, text), FILLED.get(role) if role else None) for text, role in row]
        for row in diagram.words(width - 5 - (taken if beside else 0))
    ]
    if not beside:
        return [*board, *words]
    pairs = zip_longest(board, [[], *words], fillvalue=list[Styled]())
    return [
        [*(left or [(" " * (taken - 3), None)]), ("   ", None), *right] for left, right in pairs
    ]


def _cell(face: Face) -> Styled:
    symbol = face.settled.replace(SAFE, "o")
    text = f" {symbol} "
    if face.role in ("if safe", "if mine", "shows"):
        text = f"{symbol}? "
    elif face.letter or face.need is not None:
        text = face._replace(need=None).label()
        text = (text if face.need is None else f"{text[:2]}>{face.need}{text[2:]}".strip()).center(
            3
        )
    elif face.role in ("plus", "minus", "clue", "taken"):
        text = f"({symbol})"
    elif face.role in ("safe", "mine"):
        text = f"[{symbol}]"
    return text, paint_of(face, True)


def _print(rows: Iterable[Sequence[Styled]]) -> None:
    if not sys.stdout.isatty():
        print("\n".join("".join(text for text, _ in row).rstrip() for row in rows))
        return
    from rich.text import Text

    from minesat_tui.console import OutputConsole

    def styled(text: str, paint: Paint | None) -> tuple[str, str]:
        return text, f"bold {paint.ink} on {paint.ground}" if paint else ""

    lines = (Text.assemble(*(styled(*part) for part in row)) for row in rows)
    OutputConsole(soft_wrap=True).print(Text("\n").join(lines))
