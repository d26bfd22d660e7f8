"""Boards that can be won by reasoning alone: deal one, and move mines where it gets stuck."""

from minesat.agent import Agent
from minesat.board import Cell, Rules
from minesat.errors import OutOfBudget
from minesat.game import Game, Layout, Random, Setup, child_seed
from minesat.limits import checkpoint
from minesat.messages import Setting
from minesat.players import play
from minesat.puzzles.attempt import Attempt
from minesat.solver.difficulty import RUNGS_FOR
from minesat.solver.ladder import Rungs, clues_by_counting, total_by_counting

# The hardest reasoning allowed, and the rungs that the agent may then use.
REASONING = {
    "clue": {"start", "clue"},
    "sat": {"start", "clue", "sat"},
    "total": {"start", "clue", "sat", "total", "count"},
}
# The same reasoning by exact counting alone, which is quicker.
_RUNGS: dict[str, Rungs] = {
    need: [rung for rung in rungs if rung[1] in (clues_by_counting, total_by_counting)]
    for need, rungs in RUNGS_FOR.items()
}
# Neither may ever be lowered, since a seed must go on dealing its board.
MOST_REPAIRS = 20_000
MOST_CELLS_SOLVED = 150_000_000  # over all repairs, which binds on large boards
PATIENCE = 300  # repairs with no gain before a fresh deal
_BY_SAT = Agent(strategy="safest", prover="sat")


def no_guess_layout(
    rules: Rules, seed: int, first: Cell, hardest: str = "total", effort: int = 1
) -> Layout:
    """`effort` multiplies the repairs allowed. It decides whether a board is found, never which."""
    random = Random(child_seed(seed, 0))
    rungs, kept_clear = _RUNGS[hardest], set(rules.kept_clear(first))
    best, idle = Attempt(Layout.deal(rules, seed, first), rungs), 0
    repairs = effort * min(MOST_REPAIRS, MOST_CELLS_SOLVED // rules.size)
    for _ in range(repairs):
        checkpoint()
        if best.stuck is None and _agent_confirms(best.layout, hardest):
            return best.layout
        if best.stuck is None or idle > PATIENCE:
            best, idle = Attempt(Layout.deal(rules, random.next(), first), rungs), 0
            continue
        trial = _repair(best, kept_clear, random)
        idle = 0 if trial.undecided < best.undecided else idle + 1
        if trial.undecided <= best.undecided:
            best = trial
    raise OutOfBudget(
        f"no {rules} board that needs no guess was found for seed {seed} in {repairs:,} repairs: "
        "try fewer mines, the modern rule or another seed, or generate it with ",
        Setting("effort", 3 * effort),
    )


def _repair(stuck: Attempt, kept_clear: set[int], random: Random) -> Attempt:
    """Make one stuck clue's cells all safe or all mines, trading with cells elsewhere."""
    layout, changed = stuck.layout, list[int]()
    mined = bytearray(layout.mined)
    if components := stuck.components:
        component = components[random.below(len(components))]
        cells, fill = component[random.below(len(component))].cells, random.below(3) == 0
    else:  # what is left lies behind a wall of mines: breach it
        wall = stuck.wall or stuck.interior
        cells, fill = (wall[random.below(len(wall))],), False
    # A trade with ground not yet seen undoes none of the reasoning so far, so try that first.
    unseen = stuck.interior if components and random.below(8) else []
    for cell in cells:
        if mined[cell] == fill or cell in kept_clear:
            continue
        for attempt in range(200):
            near_at_hand = unseen and attempt < 20
            other = unseen[random.below(len(unseen))] if near_at_hand else random.below(len(mined))
            if mined[other] == fill and other not in cells and other not in kept_clear:
                mined[cell], mined[other] = mined[other], mined[cell]
                changed += [cell, other]
                break
    repaired = Layout(layout.width, layout.height, bytes(mined), layout.first)
    return stuck.after(repaired, changed) if changed else stuck


def _agent_confirms(layout: Layout, hardest: str) -> bool:
    game = Game.of(Setup.of_layout(layout))
    return all(step.rung in REASONING[hardest] for step in play(game, _BY_SAT)) and game.won
