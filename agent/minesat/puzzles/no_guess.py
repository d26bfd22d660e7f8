"""Boards that can be won by reasoning alone: deal one, and move mines where it gets stuck."""

from minesat.agent import Agent
from minesat.board import MINE, Cell, Rules
from minesat.errors import OutOfBudget
from minesat.game import Game, Layout, Random, Setup, child_seed
from minesat.limits import checkpoint
from minesat.players import play
from minesat.players.reasoner import Reasoner
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.ladder import Rungs, clues_by_counting, total_by_counting

# The hardest reasoning allowed, and the rungs that the agent may then use.
REASONING = {
    "clue": {"start", "clue"},
    "sat": {"start", "clue", "sat"},
    "total": {"start", "clue", "sat", "total", "count"},
}
# The same reasoning by counting alone, which is quicker.
_RUNGS: dict[str, Rungs] = {
    "clue": (),
    "sat": (("count", clues_by_counting),),
    "total": (("count", clues_by_counting), ("count", total_by_counting)),
}
MOST_REPAIRS = 20_000
MOST_CELLS_SOLVED = 150_000_000  # over all repairs, which binds on large boards
PATIENCE = 300  # repairs with no gain before a fresh deal
QUICK_COUNT = 100_000  # a component over this budget is taken as stuck, and repaired
_COUNTING = Agent(count_budget=QUICK_COUNT)
_BY_SAT = Agent(strategy="safest", prover="sat")


def no_guess_layout(rules: Rules, seed: int, first: Cell, hardest: str = "total") -> Layout:
    random = Random(child_seed(seed, 0))
    layout, idle = Layout.deal(rules, seed, first), 0
    stuck = _reason(layout, hardest)
    repairs = min(MOST_REPAIRS, MOST_CELLS_SOLVED // rules.size)
    for _ in range(repairs):
        checkpoint()
        if stuck is None and _agent_confirms(layout, hardest):
            return layout
        if stuck is None or idle > PATIENCE:
            layout, idle = Layout.deal(rules, random.next(), first), 0
            stuck = _reason(layout, hardest)
            continue
        trial = _repair(layout, stuck, set(rules.kept_clear(first)), random)
        after = _reason(trial, hardest)
        gain = stuck.undecided - (after.undecided if after else 0)
        idle = 0 if gain > 0 else idle + 1
        if gain >= 0:
            layout, stuck = trial, after
    raise OutOfBudget(
        f"no {rules} board that needs no guess was found for seed {seed} in {repairs:,} repairs: "
        "try fewer mines, the modern rule or another seed"
    )


def _reason(layout: Layout, hardest: str) -> KnowledgeBase | None:
    """What is known where the allowed reasoning runs out; None if it wins."""
    reasoner = Reasoner(_COUNTING, _RUNGS[hardest])
    for _ in play(Game.of(Setup.of_layout(layout)), reasoner):
        pass
    return reasoner.stuck_on.knowledge if reasoner.stuck_on else None


def _repair(layout: Layout, stuck: KnowledgeBase, kept_clear: set[int], random: Random) -> Layout:
    """Make one stuck clue's cells all safe or all mines, trading with cells elsewhere."""
    mined, known = bytearray(layout.mined), stuck.symbols()
    if components := stuck.components():
        component = components[random.below(len(components))]
        cells, fill = component[random.below(len(component))].cells, random.below(3) == 0
    else:  # what is left lies behind a wall of mines: breach it
        behind = stuck.interior()
        wall = [near for cell in behind for near in layout.around(cell) if known[near] == MINE]
        cells, fill = ((wall or behind)[random.below(len(wall or behind))],), False
    # A trade with ground not yet seen undoes none of the reasoning so far, so try that first.
    unseen = stuck.interior() if components and random.below(8) else []
    for cell in cells:
        if mined[cell] == fill or cell in kept_clear:
            continue
        for attempt in range(200):
            near_at_hand = unseen and attempt < 20
            other = unseen[random.below(len(unseen))] if near_at_hand else random.below(len(mined))
            if mined[other] == fill and other not in cells and other not in kept_clear:
                mined[cell], mined[other] = mined[other], mined[cell]
                break
    return Layout(layout.width, layout.height, bytes(mined), layout.first)


def _agent_confirms(layout: Layout, hardest: str) -> bool:
    game = Game.of(Setup.of_layout(layout))
    return all(step.rung in REASONING[hardest] for step in play(game, _BY_SAT)) and game.won
