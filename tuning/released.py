"""An earlier commit's guesses, as a strategy, so that a trial can pair it with today's."""

import os
import runpy
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from minesat.solver.counting.odds import Odds
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.step import Guess
from minesat.solver.strategy.searching import LOOKAHEAD

# It uses only names that every release has.
SERVER = """
import sys
from minesat import Agent, Position
for line in sys.stdin:
    print(*Agent().decide(Position.parse(line.replace(" ", "\\n"))).open[0], flush=True)
"""
ENDGAME = 3.0002  # log10 of the layouts from which every release plays perfectly


@cache
def _server(commit: str) -> subprocess.Popen:
    built = runpy.run_path(str(Path(__file__).parents[1] / "benchmarks" / "release.py"))["built"]
    environment = os.environ | {"PYTHONPATH": str(built(commit) / "agent")}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-P", "-c", SERVER], env=environment, **pipes)


@dataclass(frozen=True)
class Released:
    name: str  # release=COMMIT

    def guess(self, knowledge: KnowledgeBase, odds: Odds, explain: bool) -> Guess:
        if odds.log10_layouts < ENDGAME:  # any perfect play wins as often, and ours is quicker
            return LOOKAHEAD.guess(knowledge, odds, explain)
        server = _server(self.name.partition("=")[2])
        print(*str(odds.position).split(), file=server.stdin, flush=True)
        cell = tuple(map(int, server.stdout.readline().split()))
        return Guess(cell, odds.risk(cell), odds, "lookahead")
