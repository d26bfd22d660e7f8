"""Boards of a chosen difficulty, which is the reasoning that they need.

A board is solved by single clues for as long as they serve, and then by two clues together. A stall
is a point at which neither gives anything. There, every provably safe cell is opened, and no mine
is marked.
"""

from functools import partial
from itertools import permutations
from typing import NamedTuple

from minesat.board import Cell, Rules, pack
from minesat.errors import OutOfBudget
from minesat.game import DIFFICULTIES, BoardKind, Difficulty, Layout, Random, Setup, child_seed
from minesat.limits import checkpoint
from minesat.messages import Setting
from minesat.puzzles.attempt import QUICK_COUNT
from minesat.puzzles.no_guess import no_guess_layout
from minesat.solver.knowledge import Facts, KnowledgeBase

# None of these may ever be lowered, nor CELLS_DEALT changed, since a seed must keep its board.
CELLS_DEALT = 2_000_000  # over all the deals that are tried before searching
MOST_TRIES, CELLS_SEARCHED = 30_000, 40_000_000
PATIENCE = 1_500  # tries with no gain, before the search starts from another board
EVIL_STALLS = 3


class Reasoning(NamedTuple):
    """What a board took to solve."""

    stalls: int
    pairs: int  # the times that it took two clues together

    @property
    def difficulty(self) -> Difficulty:
        if self.stalls:
            return "evil" if self.stalls >= EVIL_STALLS else "hard"
        return "medium" if self.pairs else "easy"


def reasoning_for(layout: Layout, hardest: Difficulty = "evil") -> Reasoning | None:
    """None if it needs a guess or harder reasoning than that, or is too costly to count."""
    assert layout.first is not None
    field, knowledge = layout.field(), KnowledgeBase(layout, layout.mines, QUICK_COUNT)
    knowledge.tell(field.reveal(pack([layout.index(layout.first)])))
    stalls = pairs = 0
    while not field.over:
        if facts := knowledge.learn_from_single_clues():
            knowledge.tell(field.reveal(facts.safe))
            continue
        if hardest == "easy":
            return None
        if facts := _by_pairs(knowledge):
            pairs += 1
        else:
            count = knowledge.count() if hardest != "medium" else None
            if not (certain := count and count.certain()) or not certain.safe:
                return None
            facts, stalls = Facts(certain.safe, b""), stalls + 1
        knowledge.learn(facts)
        knowledge.tell(field.reveal(facts.safe))
    too_hard = hardest == "hard" and stalls >= EVIL_STALLS
    return None if too_hard or field.safe_left else Reasoning(stalls, pairs)


def _by_pairs(knowledge: KnowledgeBase) -> Facts | None:
    """Where one clue needs all that another allows, and a mine in every cell of its own."""
    safe, mines = set[int](), set[int]()
    for component in knowledge.components(unexamined_only=True):
        clues = {frozenset(cells): need for _, need, cells in component}
        settled = [
            (more - less, less - more)
            for more, less in permutations(clues, 2)
            if not more.isdisjoint(less) and clues[more] - clues[less] == len(more - less)
        ]
        for own, freed in settled:
            mines |= own
            safe |= freed
        if not settled:
            knowledge.mark_examined(component)
    return Facts(pack(sorted(safe)), pack(sorted(mines))) if safe or mines else None


def difficulty_of(layout: Layout) -> Difficulty | None:
    reasoning = reasoning_for(layout)
    return reasoning.difficulty if reasoning else None


def graded_layout(
    rules: Rules, seed: int, first: Cell, difficulty: Difficulty, effort: int = 1
) -> Layout:
    """Deal until one fits, which gives an even sample. If that takes too long, search."""
    random = Random(child_seed(seed, 1 + DIFFICULTIES.index(difficulty)))
    for _ in range(0 if difficulty == "evil" else min(CELLS_DEALT // rules.size, 5_000)):
        checkpoint()
        layout = Layout.deal(rules, random.next(), first)
        if (found := reasoning_for(layout, difficulty)) and found.difficulty == difficulty:
            return layout
    tries = effort * min(MOST_TRIES, CELLS_SEARCHED // rules.size)
    if searched := _searched(rules, first, difficulty, random, tries, effort):
        return searched
    raise OutOfBudget(
        f"no {difficulty} {rules} board was found for seed {seed} in {tries:,} tries: try another "
        "size, number of mines or difficulty, or generate it with ",
        Setting("effort", 3 * effort),
    )


def _searched(
    rules: Rules, first: Cell, difficulty: Difficulty, random: Random, tries: int, effort: int
) -> Layout | None:
    """From a board that needs no guess, move one mine at a time, and keep what is no easier."""
    free = sorted(set(range(rules.size)).difference(rules.kept_clear(first)))
    layout, best, idle = None, None, 0
    for _ in range(tries if 0 < rules.mines < len(free) else 0):
        checkpoint()
        if layout is None or idle > PATIENCE:
            hardest = "total" if difficulty == "evil" else "clue"
            trial, best, idle = (
                no_guess_layout(rules, random.next(), first, hardest, effort),
                None,
                0,
            )
        else:
            trial = _with_a_mine_moved(layout, free, random)
        found, idle = reasoning_for(trial, difficulty), idle + 1
        if found and found.difficulty == difficulty:
            return trial
        if found and (best is None or found.stalls >= best.stalls):
            layout, best, idle = trial, found, 0 if best and found.stalls > best.stalls else idle
    return None


def _with_a_mine_moved(layout: Layout, free: list[int], random: Random) -> Layout:
    mined = bytearray(layout.mined)
    while True:
        one, other = free[random.below(len(free))], free[random.below(len(free))]
        if mined[one] != mined[other]:
            mined[one], mined[other] = mined[other], mined[one]
            return Layout(layout.width, layout.height, bytes(mined), layout.first)


def dealt_as(setup: Setup, kind: BoardKind | None) -> Setup:
    """The setup, with boards of that kind."""
    if kind is None or kind == "random":
        return setup._replace(no_guess=None, difficulty=None)
    if kind == "no-guess":
        return setup._replace(no_guess=no_guess_layout, difficulty=None)
    return setup._replace(no_guess=partial(graded_layout, difficulty=kind), difficulty=kind)
