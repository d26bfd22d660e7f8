"""What a run is: the settings that fix every one of its games."""

from dataclasses import dataclass
from typing import Any, Literal

from minesat._version import __version__
from minesat.board import Cell, Rules, cell_json
from minesat.players import Contestant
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
    player: Contestant
    rules: Rules | None  # None where the boards come from a file
    first: Cell | None

    def settings(self) -> Json:
        rules, agent = self.rules, self.player.settings()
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
    layouts: Json | None = None  # the file's name, digest and reading, and any size they share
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
