"""What a run is: the settings that fix every one of its games."""

from dataclasses import dataclass
from functools import cached_property

from minesat._version import __version__
from minesat.arena.settings import ArmSettings, Kind, LayoutsFile, OnIllegal, RunSettings, Swept
from minesat.arena.statistics import TIGHTEST_AT
from minesat.board import Cell, Rules
from minesat.game import Setup
from minesat.guests.guest import Guest
from minesat.players import Contestant
from minesat.solver.strategy import SIGNATURE

MOST_SEQUENTIAL_GAMES = 200_000


def tightest_for(games: int, sequential: bool) -> int:
    return min(games, TIGHTEST_AT) if sequential else TIGHTEST_AT


def identity() -> str:
    """Two installations with the same identity play the same games."""
    return f"{__version__} (play signature {SIGNATURE})"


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
        agent = self.player.settings()
        return ArmSettings(self.label, self.name, self.swept, self.rules, self.first, agent)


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

    @property
    def guests(self) -> list[Guest]:
        return [arm.player for arm in self.arms if isinstance(arm.player, Guest)]

    def settings(self) -> RunSettings:
        timeout = next((guest.move_timeout for guest in self.guests), None)
        boards = self.kind, self.seed, self.adjust, self.layouts
        rules = self.sequential, self.tightest_at, self.on_illegal, timeout
        arms = tuple(arm.settings() for arm in self.arms)
        return RunSettings(*boards, *rules, __version__, SIGNATURE, arms, self.record)
