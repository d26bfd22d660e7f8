"""Second opinions: hints for a player, verdicts on their clicks, reasons for replayed moves."""

from dataclasses import dataclass, replace
from typing import Literal

from minesat.agent import Agent
from minesat.board import DIGITS, FLAG, MINE, Cell, Position, pack
from minesat.history import Action, bare_step
from minesat.solver.analysis import Analysis, analyze
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.proofs import simplest_proof
from minesat.solver.step import Guess, Proof, Step


@dataclass(frozen=True)
class Verdict:
    kind: Literal["first", "proved", "forced", "needless"]
    cell: Cell
    risk: float
    analysis: Analysis


def _easiest(analysis: Analysis, safe: tuple[Cell, ...], mines: tuple[Cell, ...]) -> Proof:
    """The proof may lean on those of the player's flags that are themselves proved."""
    position = analysis.position
    sound = [c for c in position.find(FLAG) if c in analysis.odds.mines and c not in mines]
    knowledge = KnowledgeBase.of(position.changed(dict.fromkeys(sound, MINE)))
    return simplest_proof(knowledge, *(pack(map(position.index, c)) for c in (safe, mines)))


def hint(position: Position, agent: Agent) -> Proof | Guess | None:
    """The easiest safe cell to see; or, if there is none, the agent's guess."""
    analysis = analyze(position, agent)
    return _easiest(analysis, analysis.odds.safe, ()) if analysis.odds.safe else analysis.guess


def judge(position: Position, opened: tuple[Cell, ...], agent: Agent) -> Verdict:
    """Of a chord's cells, the riskiest is the one judged."""
    analysis = analyze(position, agent)
    cell = max(opened, key=analysis.odds.risk)
    risk = analysis.odds.risk(cell)
    if not position.find(DIGITS):
        return Verdict("first", cell, risk, analysis)
    if risk == 0:
        return Verdict("proved", cell, risk, analysis)
    needless = analysis.odds.safe or risk == 1
    return Verdict("needless" if needless else "forced", cell, risk, analysis)


def evidence_for(action: Action, position: Position, agent: Agent) -> Step:
    """A saved move of the agent's, with whatever today's agent can say for it."""
    step = bare_step(action, position)
    if action.rung == "start":
        return step
    analysis = analyze(position, agent, with_guess=action.rung == "guess")
    odds = analysis.odds
    if action.rung == "guess":
        cell = action.open[0]
        same = analysis.guess and analysis.guess.cell == cell
        return step._replace(
            guess=analysis.guess if same else Guess(cell, odds.risk(cell), odds, "replayed")
        )
    cells = action.open or action.mark
    if not set(cells) <= set(odds.safe if action.open else odds.mines):
        return step
    proof = _easiest(analysis, action.open, () if action.open else action.mark)
    own = tuple(index for index in proof.cells if position.cell(index) in cells)
    return step._replace(proof=replace(proof, cells=own))
