"""Boards and diagrams for the commands that print: in colour on a terminal, plain in a pipe."""

import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from minesat.board import DIGITS, SAFE, Cell, Position
from minesat.explanations import Diagram, Role
from minesat.explanations.lines import MINE_SIGN, SAFE_SIGN
from minesat.solver.counting.solutions import Solution

STYLES = {
    **dict(
        zip("12345678", ["blue", "green", "red", "magenta", "yellow", "cyan"] * 2, strict=False)
    ),
    **dict.fromkeys("0?./", "dim"),
    "F": "bold yellow",
    "*": "bold",
    "X": "bold reverse red",
    "o": "bold reverse green",
    "@": "bold reverse yellow",
}
ROLE_STYLES: dict[Role | None, str] = {
    "plus": "bold black on sky_blue1",
    "minus": "bold black on orange1",
    "clue": "bold black on sky_blue1",
    "safe": "bold black on pale_green3",
    "mine": "bold black on pink1",
}
SIGNS = {SAFE_SIGN: "[o]", MINE_SIGN: "[*]"}  # as analyze draws them, in brackets for what is new
PIPE_WIDTH, NARROWEST_WORDS = 100, 44

Styled = tuple[str, str]


def column_labels(width: int) -> list[str]:
    """Column numbers read downwards, a digit to a line."""
    digits = len(str(width))
    names = [f"{column:>{digits}}" for column in range(1, width + 1)]
    return [" ".join(name[line] for name in names) for line in range(digits)]


def print_board(
    position: Position | Solution, marks: Mapping[Cell, str], labelled: bool = True
) -> None:
    margin = len(str(position.height)) + 2 if labelled else 0
    lines = [(" " * margin + labels, "") for labels in column_labels(position.width) if labelled]
    for row, symbols in enumerate(position.rows):
        cells = [marks.get((row, column), symbol) for column, symbol in enumerate(symbols)]
        label = f"{row + 1}  ".rjust(margin) if labelled else ""
        lines.append((label, (" " * labelled).join(cells)))
    _print([(label, "dim"), *((s, STYLES.get(s, "")) for s in text)] for label, text in lines)


def print_diagram(diagram: Diagram) -> None:
    """With its words beside it, or under it where there is no room."""
    rows, columns = (
        ["" if at is None else str(at + 1) for at in span]
        for span in (diagram.rows, diagram.columns)
    )
    margin, step = max(map(len, rows)) + 2, max(3, max(map(len, columns)) + 1)
    labels = "".join(f"{name or ':':>{step - 1}} " for name in columns)
    board = [[(" " * margin + labels, "dim")]]
    for row, name in zip(diagram.rows, rows, strict=True):
        cells = (
            ("", "") if row is None or column is None else _cell(diagram, (row, column))
            for column in diagram.columns
        )
        label = f"{name or ':'} ".rjust(margin)
        board.append([(label, "dim"), *((text.rjust(step), style) for text, style in cells)])
    width = min(shutil.get_terminal_size().columns, 120) if sys.stdout.isatty() else PIPE_WIDTH
    taken = margin + len(labels) + 3
    beside = width - taken >= NARROWEST_WORDS
    # A sign is one letter when the words are wrapped, and three when they are printed.
    words = [
        [(SIGNS.get(text, text), ROLE_STYLES.get(role, "")) for text, role in row]
        for row in diagram.words(width - 5 - (taken if beside else 0))
    ]
    if not beside:
        _print([*board, *words])
        return
    pairs = zip_longest(board, [[], *words], fillvalue=list[Styled]())
    _print([*(left or [(" " * (taken - 3), "")]), ("   ", ""), *right] for left, right in pairs)


def _cell(diagram: Diagram, cell: Cell) -> Styled:
    symbol = diagram.face(cell).replace(SAFE, "o")
    role, letter = diagram.marks.get(cell) or (None, "")
    if role not in ROLE_STYLES:
        return f" {symbol} ", "green" if symbol == "o" else STYLES.get(symbol, "")
    if not letter:
        return f"({symbol})" if symbol in DIGITS else f"[{symbol}]", ROLE_STYLES[role]
    side = "+" if role == "plus" else "-" if role == "minus" else " "
    return f"{letter}{symbol}{side}" if symbol in DIGITS else f" {letter} ", ROLE_STYLES[role]


def _print(rows: Iterable[Sequence[Styled]]) -> None:
    if not sys.stdout.isatty():
        print("\n".join("".join(text for text, _ in row).rstrip() for row in rows))
        return
    from rich.console import Console
    from rich.text import Text

    Console(soft_wrap=True).print(Text("\n").join(Text.assemble(*row) for row in rows))
