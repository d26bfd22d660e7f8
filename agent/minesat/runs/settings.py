"""All that is stored of a run but its games. Reports are made from this."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from minesat.board import MAX_SIDE, Cell, Rules

Kind = Literal["eval", "sweep", "compare"]
OnIllegal = Literal["stop", "lose"]
ON_ILLEGAL: tuple[OnIllegal, ...] = ("stop", "lose")
Side = Annotated[int, Meta(ge=1, le=MAX_SIDE)]
Mines = Annotated[int, Meta(ge=0, le=MAX_SIDE**2)]


class SweepValue(Struct, frozen=True):
    """One value of a sweep."""

    what: str  # mines, density, first or size
    value: int | float  # for the last two, the click's number in the sweep, and the board's cells
    label: str


class LayoutsFile(Struct, frozen=True, omit_defaults=True):
    """Its width, height and mines are given if all its boards share them."""

    file: str
    digest: str | None
    reading: tuple[tuple[str, Any], ...] | None = None  # the settings that it was read with
    width: Side | None = None
    height: Side | None = None
    mines: Mines | None = None


class ArmSettings(Struct, frozen=True):
    """One agent on one kind of board. Where the boards come from a file, it has no rule."""

    label: str
    name: str  # of the agent
    swept: SweepValue | None
    width: Side | None
    height: Side | None
    mines: Mines | None
    rule: str | None
    first: tuple[Side, Side] | None  # counted from 1
    agent: dict[str, Any]  # as that kind of player gives its settings
    also_swept: SweepValue | None = None  # the other value, in a grid of two sweeps

    @property
    def rules(self) -> Rules | None:
        if self.width is None or self.height is None or self.mines is None or self.rule is None:
            return None
        return Rules(self.width, self.height, self.mines, self.rule)

    @property
    def first_click(self) -> Cell | None:
        return (self.first[0] - 1, self.first[1] - 1) if self.first else None


class RunSettings(Struct, frozen=True):
    kind: Kind
    seed: int
    adjust: bool
    layouts: LayoutsFile | None
    sequential: bool
    # The games for which a sequential test is sized. None is the plain test; see summary.py.
    tightest_at: Annotated[int, Meta(ge=1, le=10**12)] | None
    on_illegal: OnIllegal
    move_timeout: float | None
    version: str
    signature: str
    arms: Annotated[tuple[ArmSettings, ...], Meta(min_length=1)]
    record: bool
    stages: bool = False  # each agent is set against the one before, and not against the first
    games_asked: int | None = None  # by the last command that played any; None in an older run

    def __post_init__(self) -> None:
        for arm in self.arms:
            if not self.layouts and not (arm.rules and arm.first):
                raise ValueError("an arm has no board")
            if self.layouts and (arm.width, arm.height, arm.mines, arm.rule) != (None,) * 4:
                raise ValueError("an arm has a board besides the layouts")

    def sized(self, arm: ArmSettings) -> ArmSettings:
        """The arm with the size of the file's boards, if they come from one."""
        file = self.layouts
        return replace(arm, width=file.width, height=file.height, mines=file.mines) if file else arm

    def relabelled(self, labels: Mapping[str, str]) -> "RunSettings":
        """With other names for some of its agents."""

        def renamed(arm: ArmSettings) -> ArmSettings:
            name = labels.get(arm.name, arm.name)
            rest = arm.label.removeprefix(arm.name)
            return replace(arm, name=name, label=arm.label if rest == arm.label else name + rest)

        return replace(self, arms=tuple(map(renamed, self.arms)))
