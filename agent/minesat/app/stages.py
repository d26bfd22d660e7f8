"""The agent's stages, with a tally of the steps that each has made."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from minesat.board import FLAG, HIDDEN, Position
from minesat.game import Action
from minesat.solver.methods import Methods
from minesat.solver.step import Rung

# Each stage's name, its rungs, and the command that goes to its next step.
STAGES: tuple[tuple[str, tuple[Rung, ...], str], ...] = (
    ("Single clue", ("clue",), ""),
    ("SAT", ("sat",), "next_sat"),
    ("SAT + total", ("total",), "next_total"),
    ("Model counting", ("count", "guess"), "next_count"),
)


class Stage(NamedTuple):
    name: str
    steps: int  # so far, with the one on show
    state: Literal["answered", "tried", "skipped", ""]
    note: str  # why it is not in use
    command: str


def stages_of(
    moves: Iterable[Action], rung: Rung | None, position: Position, methods: Methods
) -> tuple[Stage, ...]:
    """`rung` is that of the step on show, if there is one."""
    tally, stages = Counter(move.by for move in moves), []
    answering = next((n for n, (_, rungs, _) in enumerate(STAGES) if rung in rungs), -1)
    for number, (name, rungs, command) in enumerate(STAGES):
        note = _why_unused(rungs[0], position, methods)
        stage = Stage(name, sum(tally[each] for each in rungs), "", note, command)
        if number == answering:
            stage = stage._replace(state="answered", note="")
        elif number < answering:
            stage = stage._replace(state="skipped" if note else "tried")
        stages.append(stage)
    return tuple(stages)


def _why_unused(rung: Rung, position: Position, methods: Methods) -> str:
    if rung in ("sat", "total") and methods.prover == "count":
        return "left to counting"
    if rung != "total":
        return ""
    if position.mines is None:
        return "no total"
    undecided = position.cells.count(HIDDEN) + position.cells.count(FLAG)
    in_use = methods.gives_sat_the_total(position.size, undecided)
    return "" if in_use else f"at {methods.endgame_cells(position.size):,} undecided"


def tally_in_words(stages: Iterable[Stage]) -> str:
    return f"Steps by stage: {', '.join(f'{each.name} {each.steps:,}' for each in stages)}."
