"""A position as a question, for an agent that reads."""

from minesat.board import FLAG, HIDDEN, MINE, SAFE, WALL, Position
from minesat.explanations.words.wording import plural
from minesat.messages import joined

SYMBOLS = {
    FLAG: "is a flag, which may be wrong",
    MINE: "is a known mine",
    WALL: "is a wall, which is no mine and cannot be opened",
}


def prompt_for(position: Position) -> str:
    position = position.swapped(SAFE, HIDDEN)
    width, pad = position.width, len(str(max(position.width, position.height)))
    grid = [" " * (pad + 2) + " ".join(f"{column:>{pad}}" for column in range(1, width + 1))]
    for number, row in enumerate(position.rows, 1):
        grid.append(f"{number:>{pad}}: " + " ".join(symbol.rjust(pad) for symbol in row))
    total = "The number of mines is not known."
    if position.mines is not None:
        total = f"It has {plural(position.mines, 'mine')} in all."
    if position.cut:
        total += f" The board goes on, unseen, beyond its {joined(position.cut)} side."
    key = "".join(f" {sign} {what}." for sign, what in SYMBOLS.items() if sign in position.cells)
    return (
        f"This Minesweeper board has {plural(position.height, 'row')} and "
        f"{plural(width, 'column')}. {total}\n"
        f"{HIDDEN} is a hidden cell. A number says how many of the eight cells round it hold "
        f"mines.{key}\n"
        "Rows are numbered from 1 down the left, and columns from 1 along the top.\n\n"
        + "\n".join(grid)
        + "\n\nChoose one hidden cell to open. Choose one that is certainly safe if you can, and "
        "otherwise the best guess.\nEnd your reply with a line of the form\nAnswer: ROW,COLUMN"
    )
