"""The efficient style: prove all that can be proved, and only then choose one click.

A safe cell is left shut until it is the best thing to click, since a later chord or opening may
take it for nothing. Every safe cell is open before a guess, so the guesses are the plain style's.
"""

import json
from array import array
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path

from minesat.board import MINE, SAFE, pack
from minesat.solver._kernel.efficiency import FEATURES, Ways
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.ladder import Ladder
from minesat.solver.step import EfficientStep, Saving, Step

FILE = Path(__file__).with_suffix(".json")  # tuning/fit_clicks.py fits it


@cache
def fitted() -> "array[float]":
    found = json.loads(FILE.read_text())
    rows = [*map(found["inner"].get, FEATURES), found["biases"], found["outer"]]
    return array("d", chain(*rows, map(found["direct"].get, FEATURES)))


def efficient_steps(
    ladder: Ladder, explain: bool, choose: Callable[[Ways], int] = lambda ways: ways.best(fitted())
) -> Iterator[Step]:
    knowledge, geometry = ladder.knowledge, ladder.knowledge.geometry
    prove = ladder.climb_with_proof if explain else ladder.climb
    flags = bytearray(geometry.size)
    for index in knowledge.flags:
        flags[index] = 1
    while True:
        while step := prove():
            yield EfficientStep(
                step.rung, geometry, b"", step.to_mark, proof=step.proof, to_clear=step.to_open
            )
        if SAFE in (symbols := knowledge.symbols()):
            ways = Ways(geometry.width, symbols, _risks(knowledge), flags, symbols.find(SAFE))
            yield _clicked(knowledge, symbols, ways, choose(ways), flags, explain)
        elif step := ladder.guess(explain):
            yield step
        else:
            return


def _risks(knowledge: KnowledgeBase) -> "memoryview[float]":
    """Past the counter's budget, every undecided cell is taken to be as risky as any other."""
    if count := knowledge.count():
        return memoryview(count.risks).cast("d")
    density = (knowledge.mines_left or 0) / max(knowledge.undecided, 1)
    return memoryview(array("d", [density]) * knowledge.geometry.size)


def _clicked(
    knowledge: KnowledgeBase, symbols: str, ways: Ways, way: int, flags: bytearray, explain: bool
) -> Step:
    geometry, index, saving = knowledge.geometry, ways.cells[way], None
    if explain:
        figures = ways.feature(way, "worth"), ways.feature(way, "opening")
        saving = Saving(knowledge.position(), *figures)
    if symbols[index] == SAFE:
        return EfficientStep("click", geometry, pack([index]), saving=saving)
    near = geometry.around(index)
    flagged = [cell for cell in near if symbols[cell] == MINE and not flags[cell]]
    for cell in flagged:
        flags[cell] = 1
    opened, clue = pack(cell for cell in near if symbols[cell] == SAFE), geometry.cell(index)
    return EfficientStep(
        "click", geometry, opened, to_flag=pack(flagged), chord=clue, saving=saving
    )
