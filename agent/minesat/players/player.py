"""What a player must offer. It is handed a knowledge base, and so only what a person would see."""

from collections.abc import Iterator, Mapping
from typing import Any, Protocol

from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.methods import Methods
from minesat.solver.step import Step
from minesat.terms import Setting


class Player(Protocol):
    @property
    def count_budget(self) -> int:
        """For the knowledge base that it is handed."""

    def think(self, knowledge: KnowledgeBase, explain: bool) -> Iterator[Step]:
        """Its steps in one game. Before each, the knowledge base is told what the last one showed.

        With `explain`, each step carries its evidence. To stop is to give up.
        """


class Contestant(Player, Protocol):
    """A player that can be named in a command and measured in a run."""

    def settings(self) -> dict[str, Any]:
        """As JSON: all that decides how it plays."""

    def cpu_seconds(self) -> float:
        """A clock that runs while it works."""

    def wall_seconds(self) -> float:
        """A clock that runs while it is waited for."""

    def double(self) -> Player | None:
        """Another way of playing that must make the same guesses, to check it against."""


def replay_settings(settings: Mapping[str, Any]) -> list[Setting]:
    """What `watch` must be told to get a contestant with these settings."""
    if "name" in settings:
        return [Setting("agent", settings["name"])]
    usual = Methods(prover="sat").settings()
    return [Setting(name, value) for name, value in settings.items() if value != usual.get(name)]
