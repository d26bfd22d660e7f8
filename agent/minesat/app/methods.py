"""The agent's methods, as choices that a form can offer."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from importlib.util import find_spec
from typing import Any, NamedTuple

from minesat.agent import Agent
from minesat.app.state import State
from minesat.checks import require_choice
from minesat.solver.counting.counter import COUNTERS
from minesat.solver.logic.backends import solver_factory
from minesat.solver.logic.encodings import ENCODINGS, name_of
from minesat.solver.logic.solvers import PYSAT_SOLVERS
from minesat.solver.strategy import STRATEGIES

EXTRAS = {"z3": "z3", "approxmc": "pyapproxmc"}  # the module that each of these options needs
OTHER_PROVERS = ("z3", "count")  # offered among the solvers


class Choice(NamedTuple):
    name: str
    about: str
    value: str
    options: tuple[str, ...]


def choices_in(state: State) -> tuple[Choice, ...]:
    agent = state.agent.for_one_question() if state.kind == "position" else state.agent
    return _choices(agent) if state.kind in ("watch", "position") else ()


@lru_cache(4)
def _choices(agent: Agent) -> tuple[Choice, ...]:
    def choice(name: str, about: str, value: str, options: Iterable[str]) -> Choice:
        return Choice(
            name, about, value, tuple(dict.fromkeys([*filter(_is_installed, options), value]))
        )

    return (
        choice("solver", "proves cells", agent.solver_name, PYSAT_SOLVERS + OTHER_PROVERS),
        choice("encoding", "turns a clue into clauses", name_of(agent.encoding), ENCODINGS),
        choice("counter", "finds the risks", agent.counter, COUNTERS),
        choice("strategy", "chooses the guess", agent.guesser.name, STRATEGIES),
    )


@cache
def _is_installed(option: str) -> bool:
    return option not in EXTRAS or find_spec(EXTRAS[option]) is not None


def chosen_agent(state: State, chosen: Mapping[str, str]) -> Agent:
    """Only what was on offer is taken, so that a form can never name a program or a module."""
    changes: dict[str, Any] = {}
    for name, _, value, options in choices_in(state):
        if chosen.get(name, value) != value:
            require_choice(name, chosen[name], options)
            changes[name] = chosen[name]
    if changes.get("solver") in OTHER_PROVERS:
        changes |= {"prover": changes["solver"], "solver": None, "encoding": "binomial"}
    elif "solver" in changes or ("encoding" in changes and state.agent.prover == "count"):
        changes["prover"] = "sat"
    if "strategy" in changes and state.kind == "position":
        # The name "lookahead" equals the default, which in a position stands for "deep".
        changes["strategy"] = STRATEGIES[changes["strategy"]]
    agent = state.agent.but(**changes)
    solver_factory(agent.prover, agent.encoding, agent.solver)  # refuses what does not go together
    return agent
