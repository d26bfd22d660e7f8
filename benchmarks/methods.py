"""The encodings, provers and counters, on the same mid-game positions."""

import os
import shutil
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from statistics import fmean

from common import EXPERT, row, stuck_positions, table
from minesat import Agent, Odds, Position, odds
from minesat.board import MINE, Rules
from minesat.solver.components import cells_of
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.ladder import Ladder, clues_by_counting, clues_by_sat
from minesat.solver.logic.cnf import Cnf
from minesat.solver.logic.encodings import ENCODINGS, encode
from minesat.solver.logic.prover import require_all
from minesat.solver.logic.solvers import PySatSolver


def cpu_ms() -> float:
    return 1000 * (time.process_time() + sum(os.times()[2:4]))


def clauses(position: Position, encoding: str) -> int:
    cnf = Cnf()
    for _, need, cells in KnowledgeBase.of(position).constraints():
        encode(cnf, encoding, cells, need, need)
    return len(cnf.clauses) + len(cnf.at_most)


def naive(position: Position) -> int:
    """A fresh solver for each cell."""
    constraints, certain = KnowledgeBase.of(position).constraints(), 0
    for cell in cells_of(constraints):
        solver = PySatSolver()
        require_all(solver, constraints)
        certain += any(solver.solve([(cell, mined)], 10**6) is None for mined in (True, False))
    return certain


def incremental(agent: Agent, position: Position) -> int:
    prove = clues_by_counting if agent.prover == "count" else clues_by_sat
    facts = prove(Ladder(KnowledgeBase.of(position), agent))
    return len(position.cells_in(facts.safe + facts.mines)) if facts else 0


def compare_provers() -> None:
    positions = [replace(position, mines=None) for position in stuck_positions(EXPERT, 40)]
    agents = {f"`{name}`": Agent(prover="sat", encoding=name) for name in ENCODINGS}
    agents |= {"`--solver cadical195`": Agent(prover="sat", solver="cadical195")}
    if shutil.which("minisat"):
        agents["`--solver minisat`, a process a query"] = Agent(prover="sat", solver="minisat")
    agents |= {"`--prover z3`": Agent(prover="z3"), "`--prover count`": Agent()}
    methods: dict[str, Callable[[Position], int]] = {"a fresh solver for each cell": naive}
    methods |= {name: partial(incremental, agent) for name, agent in agents.items()}
    table("Finding the certain cells", "Clauses", "ms", "Times the naive speed", "Cells missed")
    expected, baseline = [len(odds(p).safe + odds(p).mines) for p in positions], None
    for name, method in methods.items():
        started, found = cpu_ms(), [method(position) for position in positions]
        took, agent = (cpu_ms() - started) / len(positions), agents.get(name, Agent(prover="sat"))
        size = (
            round(fmean(clauses(p, agent.encoding) for p in positions))
            if agent.prover == "sat"
            else ""
        )
        baseline = baseline or took
        row(name, size, took, baseline / took, sum(expected) - sum(found))


def stuck_knowledge(truth: Odds) -> KnowledgeBase:
    return KnowledgeBase.of(truth.position.changed(dict.fromkeys(truth.mines, MINE)))


def compare_counters() -> None:
    every = map(odds, stuck_positions(Rules.level("intermediate"), 40))
    exact = [one for one in every if len(cells_of(stuck_knowledge(one).constraints())) <= 24][:15]
    table("Counting, Intermediate", "ms", "Mean error in risk", "Largest error")
    for name in ("exact", "enumerate", "approxmc"):
        started, errors = cpu_ms(), []
        for truth in exact:
            knowledge = stuck_knowledge(truth)
            found = Ladder(knowledge, Agent(counter=name)).counter.odds()
            cells = cells_of(knowledge.constraints())
            errors += [abs(found.risk_at(index) - truth.risk_at(index)) for index in cells]
        row(name, (cpu_ms() - started) / len(exact), fmean(errors), max(errors))


if __name__ == "__main__":
    compare_provers()
    compare_counters()
