"""A layout drawn at random from all those that fit a position."""

import random
import re

from minesat.board import MINE, Position, pack
from minesat.errors import OutOfBudget
from minesat.game import Layout
from minesat.limits import COUNT_BUDGET
from minesat.solver.knowledge import Facts, KnowledgeBase


def drawn_layout(position: Position, seed: int, count_budget: int = COUNT_BUDGET) -> Layout:
    """All that fit are as likely: each frontier cell goes by its risk, given those before."""
    dice, knowledge = random.Random(seed), KnowledgeBase.of(position, count_budget)
    knowledge.learn_from_single_clues()
    while components := knowledge.components():
        if (count := knowledge.count()) is None:
            raise OutOfBudget("drawing a layout is over budget")
        index = components[0][0].cells[0]
        mined = dice.random() < memoryview(count.risks).cast("d")[index]
        knowledge.learn(Facts(b"", pack([index])) if mined else Facts(pack([index]), b""))
        knowledge.learn_from_single_clues()
    placed = [found.start() for found in re.finditer(re.escape(MINE), knowledge.symbols())]
    scattered = dice.sample(knowledge.interior(), knowledge.mines_left or 0)
    return Layout.of_mines(position.geometry, placed + scattered)
