"""Whether a stored run is the one that is asked for, so that it never mixes two agents."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from typing import Any

from minesat.arena.games import game_name
from minesat.arena.plan import Plan
from minesat.arena.results import Result, Round, Unplayed
from minesat.arena.settings import RunSettings
from minesat.arena.store import Store
from minesat.errors import BadInput
from minesat.guests.guest import Guest
from minesat.solver.counting.counter import USUAL_SEED
from minesat.terms import Setting

REPLAYED = 10  # stored games that an outside agent must play again as it did
# The strategies that play today as they did under an earlier signature.
UNCHANGED_SINCE = {"0bdef34e": ("random", "safest")}
# These are no part of what is played, or are checked apart.
PASSED_OVER = ("label", "file", "swept", "tightest_at", "on_illegal", "move_timeout", "record")


def continued(store: Store, plan: Plan) -> RunSettings:
    """The settings under which the run goes on."""
    settings, stored = plan.settings(), store.stored
    if stored is None or store.settings is None:
        return settings
    asked = settings.stored()
    unchanged = (None, *UNCHANGED_SINCE.get(stored["signature"], ()))  # None is an outside agent
    alike = all(arm["strategy"] in unchanged for arm in asked["arms"])
    same = asked | {"signature": stored["signature"]} if alike else asked
    difference = _first_difference(stored, same, "the run")
    if stored.get("move_timeout") != asked["move_timeout"] and store.has_timeouts():
        difference = difference or f"games timed out at {stored['move_timeout']:g} s"
    if plan.record and not store.settings.record:
        difference = difference or "its moves were not recorded"
    if difference:
        raise BadInput(
            f"{store.path} holds a different run: {difference}; use another ", Setting("out")
        )
    begun = store.settings
    return settings._replace(
        tightest_at=begun.tightest_at,
        version=begun.version,
        signature=begun.signature,
        record=begun.record,
    )


def _first_difference(stored: Any, asked: Any, name: str) -> str | None:
    if isinstance(stored, dict) and isinstance(asked, dict):
        if name == "agent" and stored.keys() != asked.keys():
            return _other_agent(stored, asked)
        # What an earlier format did not store cannot differ, and an arm's name is only a label.
        keys = [key for key in asked if key in stored and key not in PASSED_OVER]
        parts = [(stored[k], asked[k], k) for k in keys if (name, k) != ("an arm", "name")]
    elif name == "arms" and len(stored) == len(asked):
        parts = [(old, new, "an arm") for old, new in zip(stored, asked, strict=True)]
    elif name == "arms":
        return f"it has {len(stored)} agents or sweep values, not {len(asked)}"
    else:
        name = {"signature": "agent version", "digest": "agent or layouts file"}.get(name, name)
        return None if stored == asked else f"its {name} is {stored}, not {asked}"
    return next(filter(None, (_first_difference(*part) for part in parts)), None)


def _other_agent(stored: dict[str, Any], asked: dict[str, Any]) -> str:
    """Ours leaves some settings unsaid while they are the usual ones."""
    if "strategy" in stored and "strategy" in asked:
        usual = {"style": "plain", "counter_seed": USUAL_SEED, "digest": None}
        return _first_difference(usual | stored, usual | asked, "ours") or "its agent has changed"
    old, new = (agent.get("name") or agent.get("strategy") for agent in (stored, asked))
    return f"its agent is {old}, not {new}"


def telling_rounds(rounds: Iterable[list[Result]]) -> list[list[Result]]:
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
        if isinstance(arm.player, Guest) and _ending(old) != _ending(new):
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
