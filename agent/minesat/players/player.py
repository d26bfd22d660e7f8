"""What a player must offer. It is handed a knowledge base, and so only what a person would see."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from minesat.board import Cell
from minesat.messages import Setting
from minesat.players.baselines import BASELINES
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.methods import Methods
from minesat.solver.step import Step


@dataclass(frozen=True)
class Move:
    """The cells to open next; `certain` if every one is proved safe. A `note` is kept with it."""

    open: tuple[Cell, ...]
    certain: bool = False
    note: str | None = field(default=None, repr=False)


class Player(Protocol):
    @property
    def count_budget(self) -> int:
        """For the knowledge base that it is handed."""

    def think(self, knowledge: KnowledgeBase, explain: bool) -> Iterator[Step]:
        """Its steps in one game. Before each, the knowledge base is told what the last one showed.

        With `explain`, each step carries its evidence. To stop is to give up.
        """


class NamedPlayer(Player, Hashable, Protocol):
    """A player that can be named in a command and measured in a run."""

    def settings(self) -> dict[str, Any]:
        """As JSON: all that decides how it plays."""

    def cpu_seconds(self) -> float:
        """A clock that runs while it works."""

    def wall_seconds(self) -> float:
        """A clock that runs while it is waited for."""

    def cross_check_agent(self) -> Player | None:
        """Another way of playing that must make the same guesses, to check it against."""


class ExternalPlayer(ABC):
    """A player that is told when a game starts and ends, and whose faults forfeit the game."""

    @abstractmethod
    def start(self, game: int, random: int) -> None: ...

    @abstractmethod
    def finish(self, won: bool) -> None: ...

    def dismiss(self) -> None:  # noqa: B027 - most have nothing running
        """End whatever it, and any copy of it, has running in this process."""


def repeats(settings: Mapping[str, Any]) -> bool:
    """Whether a contestant with these settings is known to play a board the same way each time."""
    return "name" not in settings or settings["name"] in BASELINES


def is_external_name(name: str) -> bool:
    return name in BASELINES or ":" in name.partition(",")[0]


def replay_settings(settings: Mapping[str, Any]) -> list[Setting]:
    """What `watch` must be told to get a contestant with these settings."""
    if name := settings.get("name"):  # an object that was handed over has no name to be loaded by
        return [Setting("agent", name)] if is_external_name(name) else []
    usual = Methods(prover="sat").settings() | {"style": "plain", "digest": settings.get("digest")}
    return [Setting(name, value) for name, value in settings.items() if value != usual.get(name)]
