"""What a run is: the settings that fix every one of its games."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from minesat._version import __version__
from minesat.arena.statistics import TIGHTEST_AT
from minesat.board import Cell, Rules, cell_json
from minesat.players import Contestant, Guest
from minesat.solver.strategy import SIGNATURE

Json = dict[str, Any]
Kind = Literal["eval", "sweep", "compare"]

OnIllegal = Literal["stop", "lose"]
ON_ILLEGAL: tuple[OnIllegal, ...] = ("stop", "lose")


def identity() -> str:
    """Two installations with the same identity play the same games."""
    return f"{__version__} (play signature {SIGNATURE})"


class Swept(NamedTuple):
    """One value of a sweep."""

    what: str  # mines, first or size
    value: int  # the mines, the first click's place in the sweep, or the board's cells
    label: str


@dataclass(frozen=True)
class Arm:
    """One agent on one kind of board. A sweep or a comparison has several."""

    name: str  # of the agent
    player: Contestant
    rules: Rules | None  # None where the boards come from a file
    first: Cell | None
    swept: Swept | None = None
    alone: bool = True  # the run has no other agent

    @property
    def label(self) -> str:
        if not self.swept:
            return self.name
        return self.swept.label if self.alone else f"{self.name}, {self.swept.label}"

    def settings(self) -> Json:
        rules, agent = self.rules, self.player.settings()
        return {
            "label": self.label,
            "name": self.name,
            "swept": self.swept._asdict() if self.swept else None,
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
    tightest_at: int = TIGHTEST_AT  # the games for which its intervals are sized
    on_illegal: OnIllegal = "stop"

    @property
    def guests(self) -> list[Guest]:
        return [arm.player for arm in self.arms if isinstance(arm.player, Guest)]

    def settings(self) -> Json:
        """As stored with a run. Reports are made from this alone, so that old runs still open."""
        return {
            "kind": self.kind,
            "seed": self.seed,
            "adjust": self.adjust,
            "layouts": self.layouts,
            "sequential": self.sequential,
            "tightest_at": self.tightest_at,
            "on_illegal": self.on_illegal,
            "move_timeout": next((guest.move_timeout for guest in self.guests), None),
            "version": __version__,
            "signature": SIGNATURE,
            "arms": [arm.settings() for arm in self.arms],
        }
