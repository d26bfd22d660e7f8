"""All that is stored of a run but its games. Reports are made from this, so old runs still open."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from minesat.board import Cell, Rules, cell_json
from minesat.terms import Setting

Json = dict[str, Any]
Kind = Literal["eval", "sweep", "compare"]
OnIllegal = Literal["stop", "lose"]
ON_ILLEGAL: tuple[OnIllegal, ...] = ("stop", "lose")
SIZE_KEYS = ("width", "height", "mines")


class Swept(NamedTuple):
    """One value of a sweep."""

    what: str  # mines, first or size
    value: int  # the mines, the first click's number in the sweep, or the board's cells
    label: str


class LayoutsFile(NamedTuple):
    file: str
    digest: str | None
    reading: tuple[Setting, ...] | None  # format 1 lacks it
    size: tuple[int, ...] = ()  # the width, height and mines, if all its boards share them

    def stored(self) -> Json:
        reading = {} if self.reading is None else {"reading": [list(s) for s in self.reading]}
        size = dict(zip(SIZE_KEYS, self.size, strict=False))
        return {"file": self.file, "digest": self.digest} | reading | size

    @classmethod
    def of_stored(cls, found: Json) -> "LayoutsFile":
        reading = tuple(Setting(*s) for s in found["reading"]) if "reading" in found else None
        size = tuple(found[key] for key in SIZE_KEYS if key in found)
        return cls(found["file"], found.get("digest"), reading, size)


class ArmSettings(NamedTuple):
    label: str
    name: str  # of the agent
    swept: Swept | None
    rules: Rules | None  # None where the boards come from a file
    first: Cell | None
    agent: Mapping[str, Any]  # as that kind of player gives its settings

    def stored(self) -> Json:
        return {
            "label": self.label,
            "name": self.name,
            "swept": self.swept._asdict() if self.swept else None,
            **{key: self.rules and getattr(self.rules, key) for key in (*SIZE_KEYS, "rule")},
            "first": cell_json(self.first) if self.first else None,
            "strategy": self.agent.get("strategy"),
            "prover": self.agent.get("prover"),
            "agent": self.agent,
        }

    @classmethod
    def of_stored(cls, found: Json, number: int, kind: Kind) -> "ArmSettings":
        label, agent, first = found["label"], found["agent"], found["first"]
        width, height, mines, rule = map(found.__getitem__, (*SIZE_KEYS, "rule"))
        rules = Rules(width, height, mines, rule) if rule else None
        name, swept = str(found.get("name", label)), found.get("swept")
        swept = swept and Swept(*map(swept.__getitem__, Swept._fields))
        if kind == "sweep" and "name" not in found:  # format 1 left these two to be worked out
            name = str(agent.get("name") or agent.get("strategy"))
            by_mines = label.endswith("mines")
            swept = (
                Swept("mines", found["mines"], label) if by_mines else Swept("first", number, label)
            )
        return cls(label, name, swept, rules, first and (first[0] - 1, first[1] - 1), agent)


class RunSettings(NamedTuple):
    kind: Kind
    seed: int
    adjust: bool
    layouts: LayoutsFile | None
    sequential: bool
    tightest_at: int | None  # format 1 lacks it
    on_illegal: OnIllegal
    move_timeout: float | None
    version: str
    signature: str
    arms: tuple[ArmSettings, ...]
    record: bool

    def size_of(self, arm: ArmSettings) -> tuple[int, ...]:
        """Its width, height and mines; or nothing, if its boards differ."""
        if arm.rules:
            return arm.rules.width, arm.rules.height, arm.rules.mines
        return self.layouts.size if self.layouts else ()

    def relabelled(self, labels: Mapping[str, str]) -> "RunSettings":
        """With other names for some of its agents."""

        def renamed(arm: ArmSettings) -> ArmSettings:
            name = labels.get(arm.name, arm.name)
            rest = arm.label.removeprefix(arm.name)
            return arm._replace(name=name, label=arm.label if rest == arm.label else name + rest)

        return self._replace(arms=tuple(map(renamed, self.arms)))

    def stored(self) -> Json:
        stored = self._asdict() | {"layouts": self.layouts and self.layouts.stored()}
        if self.tightest_at is None:
            del stored["tightest_at"]
        return stored | {"arms": [arm.stored() for arm in self.arms]}

    @classmethod
    def of_stored(cls, found: Json) -> "RunSettings":
        """Precondition: soundness.py has nothing against it."""
        arms = enumerate(found["arms"], 1)
        known: Json = {"tightest_at": None, "on_illegal": "stop", "move_timeout": None}
        known |= {"record": False} | found
        known["layouts"] = found["layouts"] and LayoutsFile.of_stored(found["layouts"])
        known["arms"] = tuple(ArmSettings.of_stored(arm, n, found["kind"]) for n, arm in arms)
        return cls._make(known[name] for name in cls._fields)
