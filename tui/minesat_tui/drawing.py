"""A board for the commands that print: in colour on a terminal, plain in a pipe."""

import sys
from collections.abc import Mapping

from minesat.board import Cell, Position
from minesat.solver.counting.solutions import Solution

STYLES = {
    **dict(
        zip("12345678", ["blue", "green", "red", "magenta", "yellow", "cyan"] * 2, strict=False)
    ),
    **dict.fromkeys("0?./", "dim"),
    "F": "bold yellow",
    "*": "bold red",
    "X": "bold reverse red",
    "o": "bold reverse green",
    "@": "bold reverse yellow",
}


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
    if not sys.stdout.isatty():
        print("\n".join(label + cells for label, cells in lines))
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(soft_wrap=True)
    for label, text in lines:
        console.print(Text.assemble((label, "dim"), *((s, STYLES.get(s, "")) for s in text)))
