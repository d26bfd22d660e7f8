"""A step in words."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from minesat.board import Cell, cell_name
from minesat.explanations.words.clicks import explain_click
from minesat.explanations.words.figures import risk_of
from minesat.explanations.words.guesses import explain_guess
from minesat.explanations.words.lines import Line, marked
from minesat.explanations.words.proofs import explain_proof
from minesat.explanations.words.wording import cell_list, count_of
from minesat.game import PLAYER, Action, Game, bbbv_of
from minesat.messages import printable
from minesat.solver.counting.odds import Odds
from minesat.solver.step import EfficientStep, NotedStep, Rung, Step

STAGES: dict[str, tuple[Rung, ...]] = {
    "Single clue": ("clue",),
    "SAT": ("sat",),
    "SAT + total": ("total",),
    "Model counting": ("count", "guess"),
}


def steps_by_stage(made_by: Iterable[str]) -> dict[str, int]:
    made = Counter(made_by)
    return {name: sum(made[rung] for rung in rungs) for name, rungs in STAGES.items()}


def tally_in_words(moves: Iterable[Action]) -> str:
    tally = steps_by_stage(move.by for move in moves)
    each = (f"{name} {steps:,}" for name, steps in tally.items())
    return f"Steps by stage: {', '.join(each)}."


def move_in_words(action: Action, most: int = 3) -> str:
    marking = "flag" if action.by == PLAYER else "mines at" if len(action.mark) > 1 else "mine at"
    parts = [("open", action.open), (marking, action.mark)]
    parts.append(("safe at", action.geometry.cells_in(action.cleared)))
    if action.by == "click" and action.chorded:
        parts = [("flag", action.geometry.cells_in(action.flagged)), ("chord", (action.chorded,))]
    return "; ".join(f"{verb} {cell_list(cells, most)}" for verb, cells in parts if cells)


def is_trivial(step: Step) -> bool:
    """Whether one clue is all that it takes."""
    if step.proof:
        return len(step.proof.constraints) <= 1 and not step.proof.uses_total
    return step.rung in ("start", "clue") or (step.rung == "click" and len(step.open) == 1)


def explain_step(step: Step, as_solver: bool = False) -> list[Line]:
    return _reasons_for(step, as_solver) + quoted(step.note if isinstance(step, NotedStep) else "")


def quoted(note: str | None) -> list[Line]:
    """An agent's own words, a line for each of its lines."""
    said = [
        printable(line.strip().expandtabs()) for line in (note or "").splitlines() if line.strip()
    ]
    return (
        [Line(f"It said: {said[0]}"), *(Line(line, depth=1) for line in said[1:])] if said else []
    )


def _reasons_for(step: Step, as_solver: bool) -> list[Line]:
    if step.proof:
        return explain_proof(step.proof, as_solver)
    if step.guess:
        return explain_guess(step.guess)
    if step.rung == "click" and isinstance(step, EfficientStep):
        return explain_click(step)
    if step.rung == "start":
        text = f"Nothing is known yet. The first click is {cell_name(step.open[0])}."
        return [Line(text, marked("guess", step.open))]
    what = f"opens {cell_list(step.open)}" if step.open else f"marks {cell_list(step.mark)}"
    return [Line(f"The saved game {what}, but the clues on the board do not prove it.")]


def explain_batch(steps: Sequence[Step]) -> list[Line]:
    """Trivial steps, taken together."""
    marks = marked("clue", [clue for step in steps if step.proof for clue in step.proof.clues])
    marks |= marked("safe", [cell for step in steps for cell in _safe_by(step)])
    marks |= marked("mine", [cell for step in steps for cell in step.mark])
    return [Line("Each of these clues settles its neighbours by itself.", marks)]


def _safe_by(step: Step) -> tuple[Cell, ...]:
    return step.geometry.cells_in(step.to_clear) if isinstance(step, EfficientStep) else step.open


def outcome(game: Game, guess_risks: Sequence[tuple[Odds, float]]) -> str:
    """`guess_risks` are the moves that were made unproved: the odds at the time, and the risk."""
    if game.exploded and guess_risks and guess_risks[-1][0].risk(game.exploded) == 1:
        return f"Lost at {cell_name(game.exploded)}, which was provably a mine."
    ending = "Won" if game.won else "Stopped"
    ending = f"Lost at {cell_name(game.exploded)}" if game.exploded else ending
    if not guess_risks:
        return f"{ending} without a guess.{_efficiency(game)}"
    survival = math.prod(1 - risk for _, risk in guess_risks)
    roughest = min((odds for odds, _ in guess_risks), key=lambda odds: odds.exact)
    guesses = count_of(len(guess_risks), "guess", "guesses")
    if game.setup.fair:
        return f"{ending} after {guesses}.{_efficiency(game)}"
    them = "it" if len(guess_risks) == 1 else "them all"
    chance = risk_of(roughest, survival)
    return (
        f"{ending} after {guesses}; the chance of surviving {them} was {chance}.{_efficiency(game)}"
    )


def _efficiency(game: Game) -> str:
    """Of a game that the efficient style won by itself."""
    makers = {action.by for action in game.record.actions}
    if not (game.won and game.layout and "click" in makers and PLAYER not in makers):
        return ""
    bbbv, clicks = bbbv_of(game.layout), sum(each.clicks_made for each in game.record.actions)
    return (
        f" It took {clicks:,} clicks for a 3BV of {bbbv:,}: an efficiency of {bbbv / clicks:.0%}."
    )
