"""A sweep: the same agents on a series of boards."""

import re
from dataclasses import replace

from minesat.board import LEVELS, Cell, Rules, cell_name
from minesat.errors import BadInput
from minesat.messages import Setting
from minesat.runs.plan import Arm
from minesat.runs.settings import SweepValue

MOST_VALUES = 500
SWEEP_FORMS = (
    "mines=10..20:5, mines=10,15, size=8..24:4, size=9x9/10,16x16/40, "
    "level=beginner,expert, first=1,1/4,4 or first=all"
)

Board = tuple[SweepValue, Rules, Cell | None]


def swept(arms: list[Arm], sweep: str, first: Cell | None) -> list[Arm]:
    """Every agent on the first board, then on the second, and so on. `first` is the user's."""
    rules = arms[0].rules
    assert rules is not None
    what, _, given = sweep.partition("=")
    makers = {"mines": _by_mines, "size": _by_size, "level": _by_level, "first": _by_first}
    boards = makers[what](given, rules) if what in makers else []
    if not 0 < len(boards) <= MOST_VALUES:
        raise BadInput(
            Setting("sweep", sweep), f": give 1 to {MOST_VALUES} values, as in {SWEEP_FORMS}"
        )
    if len(arms) > 1 and len(set(boards)) < len(boards):
        raise BadInput(Setting("sweep", sweep), " has a value twice")
    result = []
    for value, board, cell in boards:
        click = cell or first or board.first_click
        board.kept_clear(click)
        result += [Arm(arm.name, arm.player, board, click, value, len(arms) == 1) for arm in arms]
    return result


def _numbers(given: str) -> list[int]:
    if found := re.fullmatch(r"(\d{1,5})\.\.(\d{1,5})(?::([1-9]\d{0,4}))?", given):
        return list(range(int(found[1]), int(found[2]) + 1, int(found[3] or 1)))[: MOST_VALUES + 1]
    return list(map(int, given.split(","))) if re.fullmatch(r"\d{1,5}(,\d{1,5})*", given) else []


def _by_mines(given: str, rules: Rules) -> list[Board]:
    counts = _numbers(given)
    return [(SweepValue("mines", n, f"{n} mines"), replace(rules, mines=n), None) for n in counts]


def _by_size(given: str, rules: Rules) -> list[Board]:
    """A number alone is the side of a square. Without its mines, a size keeps the density."""
    sizes = [(side, side, "") for side in _numbers(given)]
    parts = [re.fullmatch(r"(\d{1,5})[xX](\d{1,5})(?:/(\d{1,5}))?", p) for p in given.split(",")]
    if all(parts):
        sizes = [(int(part[1]), int(part[2]), part[3]) for part in parts if part]
    density = rules.mines / rules.size
    return [
        _sized(Rules(width, height, int(mines or round(width * height * density)), rules.rule))
        for width, height, mines in sizes
    ]


def _by_level(given: str, rules: Rules) -> list[Board]:
    names = LEVELS if given == "all" else given.split(",")
    return [_sized(Rules.level(name, rules.rule)) for name in names]


def _sized(rules: Rules) -> Board:
    return SweepValue("size", rules.size, str(rules)), rules, None


def _by_first(given: str, rules: Rules) -> list[Board]:
    cells = []
    if re.fullmatch(r"\d{1,3},\d{1,3}(/\d{1,3},\d{1,3})*", given):
        cells = [(int(r) - 1, int(c) - 1) for r, c in re.findall(r"(\d+),(\d+)", given)]
    elif given == "all":  # the other three quarters are mirror images
        rows, columns = range((rules.height + 1) // 2), range((rules.width + 1) // 2)
        cells = [(row, column) for row in rows for column in columns]
    return [
        (SweepValue("first", number, f"first {cell_name(cell)}"), rules, cell)
        for number, cell in enumerate(cells, 1)
    ]
