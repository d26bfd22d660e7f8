"""Whether a stored run is the one that is asked for, so that it never mixes two agents."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from minesat.errors import BadInput
from minesat.messages import Setting
from minesat.runs.external.agent import ExternalAgent, parts_of
from minesat.runs.games import game_name
from minesat.runs.plan import Plan
from minesat.runs.results import Result, Round, Unplayed
from minesat.runs.settings import RunSettings
from minesat.runs.store import Store

REPLAYED = 10  # stored games that an outside agent must play again as it did
# The strategies that play today as they did under an earlier signature.
UNCHANGED_SINCE = {"0bdef34e": ("random", "safest")}
# These are no part of what is played, or are checked apart.
IGNORED_KEYS = (
    "label",
    "file",
    "swept",
    "also_swept",
    "tightest_at",
    "on_illegal",
    "move_timeout",
    "record",
    "games_asked",
)


def continued(store: Store, plan: Plan) -> RunSettings:
    """The settings under which the run goes on."""
    settings, begun = plan.settings(), store.settings
    if begun is None or not (store.games_reached() or store.ahead()):
        return settings
    unchanged = (None, *UNCHANGED_SINCE.get(begun.signature, ()))  # None is an external agent
    alike = all(arm.agent.get("strategy") in unchanged for arm in settings.arms)
    asked = replace(settings, signature=begun.signature) if alike else settings
    difference = _first_difference(to_builtins(begun), to_builtins(asked), "the run")
    if begun.move_timeout != asked.move_timeout and "timeout" in store.forfeits():
        difference = difference or f"games timed out at {begun.move_timeout or 0:g} s"
    if plan.record and not begun.record:
        difference = difference or "its moves were not recorded"
    if difference:
        raise BadInput(
            f"{store.path} holds a different run: {difference}; use another ", Setting("out")
        )
    return replace(
        settings,
        tightest_at=begun.tightest_at,
        version=begun.version,
        signature=begun.signature,
        record=begun.record,
        on_illegal="lose" if store.forfeits() else settings.on_illegal,
    )


def _first_difference(stored: Any, asked: Any, name: str) -> str | None:
    if isinstance(stored, dict) and isinstance(asked, dict) and name != "settings":
        if name == "agent" and stored.keys() != asked.keys():
            return _other_agent(stored, asked)
        keys = [key for key in asked if key in stored and key not in IGNORED_KEYS]
        parts = [(stored[k], asked[k], k) for k in keys if (name, k) != ("an arm", "name")]
    elif name == "arms" and len(stored) == len(asked):
        parts = [(old, new, "an arm") for old, new in zip(stored, asked, strict=True)]
    elif name == "name" and parts_of(str(stored)) == parts_of(str(asked)):
        return None
    else:
        return None if stored == asked else _difference_in_words(stored, asked, name)
    return next(filter(None, (_first_difference(*part) for part in parts)), None)


def _difference_in_words(stored: Any, asked: Any, name: str) -> str:
    if name == "arms":
        return f"it has {len(stored)} agents or sweep values, not {len(asked)}"
    if name == "settings":
        return f"its agent has the settings {stored}, not {asked}"
    if name == "digest":
        return "the file of its agent or its layouts has changed"
    return f"its {'agent version' if name == 'signature' else name} is {stored}, not {asked}"


def _other_agent(stored: dict[str, Any], asked: dict[str, Any]) -> str:
    old, new = (agent.get("name") or agent.get("strategy") for agent in (stored, asked))
    return f"its agent is {old}, not {new}" if old != new else "its agent has changed"


def rounds_to_recheck(rounds: Iterable[list[Result]]) -> list[list[Result]]:
    """Those that would best show a change: the first, the last, and the ones with most guesses."""
    ends: list[list[Result]] = []

    def repeatable() -> Iterator[list[Result]]:
        for results in rounds:
            if all(result.forfeit != "timeout" for result in results):
                ends[2:] = [results]  # which keeps the first two, and the latest
                yield results

    busiest = nlargest(REPLAYED - 3, repeatable(), key=lambda r: sum(each.guesses for each in r))
    return sorted({results[0].game: results for results in busiest + ends}.values())


def require_repeated(store: Store, plan: Plan, stored: Sequence[Result], again: Round) -> None:
    """A game that met an outage this time shows nothing."""
    if isinstance(again, Unplayed):
        return
    for arm, old, new in zip(plan.arms, stored, again, strict=True):
        if isinstance(arm.player, ExternalAgent) and _ending(old) != _ending(new):
            raise BadInput(
                f"{store.path} holds a different run: the agent has changed, or does not repeat. ",
                f"{game_name(arm.label, old.game, old.seed)}, was {_ending(old)}, ",
                f"but is now {_ending(new)}. Use another ",
                Setting("out"),
                ", or if it is the same agent, give ",
                Setting("recheck", False),
            )


def _ending(result: Result) -> str:
    lost = "forfeited" if result.forfeit else f"lost at {result.lost_row},{result.lost_column}"
    risks = sum(risk for (risk,) in struct.iter_unpack("<d", result.risks))
    guesses = f"{result.guesses} guess{'' if result.guesses == 1 else 'es'}"
    return (
        f"{'won' if result.won else lost} with {result.opened:.2%} open, "
        f"after {guesses} risking {risks:.4f}"
    )
