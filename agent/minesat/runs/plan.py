"""What a worker needs to play a run: its agents, and all that fixes their games."""

from dataclasses import dataclass
from functools import cached_property

from minesat._version import __version__
from minesat.board import Cell, Rules
from minesat.game import Setup
from minesat.players import NamedPlayer
from minesat.runs.external.agent import ExternalAgent
from minesat.runs.settings import ArmSettings, Kind, LayoutsFile, OnIllegal, RunSettings, SweepValue
from minesat.runs.statistics import TIGHTEST_AT
from minesat.solver.strategy import SIGNATURE


def identity() -> str:
    """Two installations with the same identity play the same games."""
    return f"{__version__} (play signature {SIGNATURE})"


@dataclass(frozen=True)
class Arm:
    """One agent on one kind of board. A sweep or a comparison has several."""

    name: str  # of the agent
    player: NamedPlayer
    rules: Rules | None  # None where the boards come from a file
    first: Cell | None
    swept: SweepValue | None = None
    also_swept: SweepValue | None = None
    alone: bool = True  # the run has no other agent

    @property
    def label(self) -> str:
        if not self.swept:
            return self.name
        values = [each.label for each in (self.also_swept, self.swept) if each]
        return ", ".join(values if self.alone else [self.name, *values])

    def setup(self, seed: int | None) -> Setup:
        """Precondition: its boards are dealt, and do not come from a file."""
        assert self.rules is not None and seed is not None
        return Setup(self.rules, seed, self.first)

    @cached_property
    def counts_clicks(self) -> bool:
        return self.player.settings().get("style") == "efficient"

    @cached_property
    def proves_by_sat(self) -> bool:
        return self.player.settings().get("prover") in ("sat", "z3")

    def settings(self) -> ArmSettings:
        rules = self.rules
        return ArmSettings(
            label=self.label,
            name=self.name,
            swept=self.swept,
            also_swept=self.also_swept,
            width=rules.width if rules else None,
            height=rules.height if rules else None,
            mines=rules.mines if rules else None,
            rule=rules.rule if rules else None,
            first=(self.first[0] + 1, self.first[1] + 1) if self.first else None,
            agent=self.player.settings(),
        )


@dataclass(frozen=True)
class Plan:
    kind: Kind
    arms: tuple[Arm, ...]
    seed: int
    adjust: bool = False
    layouts: LayoutsFile | None = None
    sequential: bool = False  # a comparison that stops once its answer is clear
    tightest_at: int = TIGHTEST_AT  # the games for which its intervals are sized
    on_illegal: OnIllegal = "stop"
    record: bool = False  # every game's moves are stored
    stages: bool = False
    games_asked: int | None = None

    @property
    def external_agents(self) -> list[ExternalAgent]:
        return [arm.player for arm in self.arms if isinstance(arm.player, ExternalAgent)]

    def settings(self) -> RunSettings:
        return RunSettings(
            kind=self.kind,
            seed=self.seed,
            adjust=self.adjust,
            layouts=self.layouts,
            sequential=self.sequential,
            tightest_at=self.tightest_at,
            on_illegal=self.on_illegal,
            move_timeout=next((agent.move_timeout for agent in self.external_agents), None),
            version=__version__,
            signature=SIGNATURE,
            arms=tuple(arm.settings() for arm in self.arms),
            record=self.record,
            stages=self.stages,
            games_asked=self.games_asked,
        )
