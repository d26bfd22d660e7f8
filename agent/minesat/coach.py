"""Second opinions: hints for a player, verdicts on their clicks, reasons for replayed moves."""

from dataclasses import dataclass
from typing import Literal

from minesat.agent import Agent
from minesat.board import DIGITS, Cell, Position
from minesat.history import Action, bare_step
from minesat.solver.analysis import Analysis, analyze
from minesat.solver.evidence import easiest_proof, with_evidence
from minesat.solver.step import Guess, Proof, Step


@dataclass(frozen=True)
class Verdict:
    kind: Literal["first", "proved", "forced", "needless"]
    cell: Cell
    risk: float
    analysis: Analysis


def hint(position: Position, agent: Agent) -> Proof | Guess | None:
    """The easiest safe cell to see; or, if there is none, the agent's guess."""
    analysis = analyze(position, agent)
    return easiest_proof(analysis, analysis.odds.safe, ()) if analysis.odds.safe else analysis.guess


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
    return with_evidence(bare_step(action, position), position, agent)
