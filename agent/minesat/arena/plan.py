"""What a run is: the settings that fix every one of its games."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from minesat import __version__
from minesat.agent import Agent
from minesat.arena.outside import OutsideAgent
from minesat.board import Cell, Rules, cell_json
from minesat.solver.strategy import SIGNATURE

Json = dict[str, Any]
Kind = Literal["eval", "sweep", "compare"]


def identity() -> str:
    """Two installations with the same identity play the same games."""
    return f"{__version__} (play signature {SIGNATURE})"


@dataclass(frozen=True)
class Arm:
    """One agent on one kind of board. A sweep or a comparison has several."""

    label: str
    agent: Agent | OutsideAgent
    rules: Rules | None  # None where the boards come from a file
    first: Cell | None

    def settings(self) -> Json:
        rules, agent = (
            self.rules,
            self.agent.settings() if isinstance(self.agent, Agent) else asdict(self.agent),
        )
        return {
            "label": self.label,
            "width": rules and rules.width,
            "height": rules and rules.height,
            "mines": rules and rules.mines,
            "rule": rules and rules.rule,
            "first": cell_json(self.first) if self.first else None,
            "strategy": agent.get("strategy"),
            "prover": agent.get("prover"),
            "agent": agent,
        }


@dataclass(frozen=True)
class Plan:
    kind: Kind
    arms: tuple[Arm, ...]
    seed: int
    adjust: bool = False
    layouts: Json | None = (
        None  # the file's name and digest, and its boards' size if they share one
    )
    sequential: bool = False  # a comparison that stops once its answer is clear

    def settings(self) -> Json:
        """As stored with a run. Reports are made from this alone, so that old runs still open."""
        return {
            "kind": self.kind,
            "seed": self.seed,
            "adjust": self.adjust,
            "layouts": self.layouts,
            "sequential": self.sequential,
            "version": __version__,
            "signature": SIGNATURE,
            "arms": [arm.settings() for arm in self.arms],
        }
