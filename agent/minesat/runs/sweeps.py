"""A sweep: the same agents on a series of boards. Two sweeps make a grid."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from minesat.board import LEVELS, Cell, Rules, cell_name
from minesat.errors import BadInput
from minesat.messages import Setting
from minesat.runs.plan import Arm
from minesat.runs.settings import SweepValue

MOST_VALUES = 500
SWEEP_FORMS = (
    "mines=10..20:5, mines=10,15, density=0.1..0.2:0.02, size=8..24:4, size=9x9/10,16x16/40, "
    "level=beginner,expert, first=1,1/4,4 or first=all"
)
# What each sweep sets. A grid's sweeps are applied in this order.
SETS = {"level": "size", "size": "size", "mines": "mines", "density": "mines", "first": "first"}


class Board(NamedTuple):
    rules: Rules
    first: Cell | None
    values: tuple[SweepValue, ...] = ()  # one from each sweep


def swept(arms: list[Arm], sweeps: Sequence[str], first: Cell | None) -> list[Arm]:
    """Every agent on the first board, then on the second, and so on. `first` is the user's."""
    assert arms[0].rules is not None
    ordered = _in_order(sweeps)
    sets_mines = any(SETS[sweep.partition("=")[0]] == "mines" for sweep in ordered)
    boards = [Board(arms[0].rules, first)]
    for sweep in ordered:
        boards = [new for board in boards for new in _along(sweep, board, sets_mines)]
        if len(boards) > MOST_VALUES:
            raise BadInput(f"the two sweeps make over {MOST_VALUES} boards")
        if (len(arms) > 1 or len(sweeps) > 1) and len(set(boards)) < len(boards):
            raise BadInput(Setting("sweep", sweep), " has a value twice")
    result = []
    for (rules, cell, values), arm in product(boards, arms):
        click = cell or rules.first_click
        rules.kept_clear(click)
        # A chart has the mines across if they are swept, and otherwise the last sweep.
        *other, across = sorted(values, key=lambda value: SETS[value.what] == "mines")
        series = other[0] if other else None
        result.append(Arm(arm.name, arm.player, rules, click, across, series, len(arms) == 1))
    return result


def starting_mines(
    sweeps: Sequence[str], mines: int | None, has_size: bool, has_level: bool
) -> int | None:
    """Of the board that the sweeps start from, given what the user has named of it."""
    parts = [sweep.partition("=") for sweep in sweeps]
    if any(SETS.get(what) == "mines" for what, _, _ in parts):
        return 0 if has_size and mines is None else mines
    sizes = [size for what, _, given in parts if what == "size" for size in given.split(",")]
    if mines is not None and not (has_size or has_level or all("/" in size for size in sizes)):
        raise BadInput(
            Setting("mines"),
            " with no size is ambiguous beside a sweep of sizes. Give each size its mines, "
            "as in size=9x9/10,16x16/40, or name the board whose density they are to keep",
        )
    return mines


def _in_order(sweeps: Sequence[str]) -> list[str]:
    by_name = {}
    for sweep in sweeps:
        if (name := sweep.partition("=")[0]) not in SETS:
            raise _refusal(sweep)
        by_name[name] = sweep
    if len(sweeps) > 2 or len({SETS[name] for name in by_name}) < len(sweeps):
        raise BadInput(
            Setting("sweep"),
            " can be given twice at most, for two of the size, the mines and the first click",
        )
    return [by_name[name] for name in SETS if name in by_name]


def _refusal(sweep: str) -> BadInput:
    return BadInput(
        Setting("sweep", sweep), f": give 1 to {MOST_VALUES} values, as in {SWEEP_FORMS}"
    )


def _along(sweep: str, board: Board, sets_mines: bool) -> list[Board]:
    """With `sets_mines`, some sweep gives the mines, so a size is named without them."""
    (what, _, given), (rules, first, values) = sweep.partition("="), board
    found: list[tuple[SweepValue, Rules, Cell | None]]
    if what == "first":
        cells = enumerate(_first_clicks(given, rules), 1)
        found = [
            (SweepValue(what, n, f"first {cell_name(cell)}"), rules, cell) for n, cell in cells
        ]
    elif SETS[what] == "mines":
        found = [(value, replace(rules, mines=n), first) for value, n in _mines(what, given, rules)]
    else:
        found = [
            (
                SweepValue(
                    "size", new.size, f"{new.width}x{new.height}" if sets_mines else str(new)
                ),
                new,
                first,
            )
            for new in _sizes(what, given, rules)
        ]
    if not 0 < len(found) <= MOST_VALUES:
        raise _refusal(sweep)
    return [Board(new, cell, (*values, value)) for value, new, cell in found]


def _numbers(given: str, number: str = r"\d{1,5}", usual_step: str = "1") -> list[Decimal]:
    if found := re.fullmatch(rf"({number})\.\.({number})(?::({number}))?", given):
        start, end, step = map(Decimal, found.groups(usual_step))
        numbers = (start + steps * step for steps in range(MOST_VALUES + 1))
        return [each for each in numbers if each <= end]
    is_list = re.fullmatch(rf"{number}(,{number})*", given)
    return list(map(Decimal, given.split(","))) if is_list else []


def _mines(what: str, given: str, rules: Rules) -> list[tuple[SweepValue, int]]:
    if what == "mines":
        return [(SweepValue(what, n, f"{n} mines"), n) for n in map(int, _numbers(given))]
    if re.search(r"(?<![\d.])[1-9]", given):
        raise BadInput(Setting("sweep", f"{what}={given}"), ": a density is below 1, such as 0.2")
    return [
        (
            SweepValue(what, float(share), f"density {float(share):g}"),
            int(2 * share * rules.size + 1) // 2,
        )
        for share in _numbers(given, r"(?:0?\.\d{1,6}|0)", "0.01")
    ]


def _sizes(what: str, given: str, rules: Rules) -> list[Rules]:
    """A number alone is the side of a square. Without its mines, a size keeps the density."""
    if what == "level":
        names = LEVELS if given == "all" else given.split(",")
        return [Rules.level(name, rules.rule) for name in names]
    sizes = [(side, side, "") for side in map(int, _numbers(given))]
    parts = [re.fullmatch(r"(\d{1,5})[xX](\d{1,5})(?:/(\d{1,5}))?", p) for p in given.split(",")]
    if all(parts):
        sizes = [(int(part[1]), int(part[2]), part[3]) for part in parts if part]
    density = rules.mines / rules.size
    return [
        Rules(width, height, int(mines or round(width * height * density)), rules.rule)
        for width, height, mines in sizes
    ]


def _first_clicks(given: str, rules: Rules) -> list[Cell]:
    if given == "all":  # the other three quarters are mirror images
        return list(product(range((rules.height + 1) // 2), range((rules.width + 1) // 2)))
    if re.fullmatch(r"\d{1,3},\d{1,3}(/\d{1,3},\d{1,3})*", given):
        return [(int(r) - 1, int(c) - 1) for r, c in re.findall(r"(\d+),(\d+)", given)]
    return []
