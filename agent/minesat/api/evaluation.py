"""`evaluate` and `compare`: a run from a program or a notebook, with no command line."""

import math
import os
from collections import deque
from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from minesat.agent import Agent
from minesat.board import LEVELS, Cell
from minesat.checks import integer, require_choice, require_type
from minesat.errors import BadInput, WrongType, warn_unused
from minesat.game import Game

if TYPE_CHECKING:
    from minesat.players import NamedPlayer
    from minesat.runs.external.agent import ExternalAgent


class Evaluation:
    """Each key of the command's JSON is an attribute, and `report` has them all."""

    def __init__(self, report: dict[str, Any]) -> None:
        self.report = report

    def __getattr__(self, name: str) -> Any:
        try:
            return vars(self)["report"][name]
        except KeyError:
            raise AttributeError(f"an Evaluation has no {name!r}") from None

    def __dir__(self) -> list[str]:
        return ["report", *self.report]

    def __repr__(self) -> str:
        if self.kind == "compare":
            pairs = [
                f"{p['agent']} against {p['baseline']}: {p['verdict']}" for p in self.comparisons
            ]
            return f"<Evaluation over {self.games} games: {'; '.join(pairs)}>"
        if self.kind == "sweep":
            rates = (f"{arm['label']}: {arm['win_rate']:.1%}" for arm in self.arms)
            return f"<Evaluation over {self.games} games: {'; '.join(rates)}>"
        low, high = self.interval
        return (
            f"<Evaluation of {self.name}: won {self.wins} of {self.games}, {self.win_rate:.1%} "
            f"({low:.1%} to {high:.1%}), needless_guesses={self.needless_guesses}>"
        )


def evaluate(
    agent: Any,
    level: str | None = None,
    *,
    games: int | None = None,
    seed: int | None = None,
    width: int | None = None,
    height: int | None = None,
    mines: int | None = None,
    rule: str = "classic",
    first: Cell | None = None,
    adjust: bool = False,
    on_illegal: str = "stop",
    move_timeout: float | None = None,
    workers: int = 1,
    concurrency: int = 1,
    retries: int | None = None,
    out: str | os.PathLike[str] | None = None,
    record: bool = False,
    recheck: bool = True,
    sweep: str | Sequence[str] = (),
    layouts: str | os.PathLike[str] | None = None,
) -> Evaluation:
    """Play the games that `eval` would, and grade every move.

    The agent is an Agent; an object with `decide` or `decide_batch`, or its class; a function from
    a position to a move; or a name, as the commands take one. Only an Agent or a name can have
    several workers.
    """
    return _run([(None, agent)], SimpleNamespace(**locals(), sequential=False, stages=False))


def compare(
    *agents: Any, sequential: bool = False, stages: bool = False, **options: Any
) -> Evaluation:
    """Play agents on the same boards, and set each against the first. The options are `evaluate`'s.

    The agents may also be given as one list, or as a dictionary by their labels. With no number of
    games, it stops once every verdict is clear. With `stages` it takes no agents, and sets
    each of our own stages against the one before.
    """
    usual = {"level": None, **(evaluate.__kwdefaults__ or {})}
    if unknown := options.keys() - usual.keys():
        raise TypeError(f"compare() got an unexpected keyword argument {min(unknown)!r}")
    if agents and isinstance(agents[-1], str) and agents[-1] in LEVELS:
        agents, options["level"] = agents[:-1], agents[-1]
    listed = (
        agents[0] if len(agents) == 1 and isinstance(agents[0], list | tuple | Mapping) else agents
    )
    labelled = list(listed.items()) if isinstance(listed, Mapping) else [(None, a) for a in listed]
    if stages and labelled:
        raise BadInput("stages has its own five agents, so name no other")
    if len(labelled) < 2 and not stages:
        raise BadInput("compare needs two agents or more")
    return _run(labelled, SimpleNamespace(**usual | options, sequential=sequential, stages=stages))


def _run(agents: list[tuple[Any, Any]], asked: SimpleNamespace) -> Evaluation:
    from minesat.runs import (  # slow to import
        ExternalAgent,
        RunSpec,
        open_run,
        report_of,
        stage_agents,
        starting_mines,
    )

    _check(asked)
    board = {
        key: getattr(asked, key) for key in ("width", "height", "mines", "rule", "seed", "first")
    }
    sweeps = [asked.sweep] if isinstance(asked.sweep, str) else list(asked.sweep or ())
    board["mines"] = starting_mines(sweeps, asked.mines, bool(asked.width), bool(asked.level))
    setup = Game(asked.level, **board).setup
    players = stage_agents(Agent()) if asked.stages else []
    for label, agent in agents:
        name, player = _contestant(agent, asked)
        players.append((str(label or name), player))
    _warn_of_unused(asked, any(isinstance(player, ExternalAgent) for _, player in players))
    spec = RunSpec(
        agents=players,
        rules=None if asked.layouts else setup.rules,
        first=setup.first,
        sweeps=sweeps,
        stages=bool(asked.stages),
        layouts=asked.layouts and os.fspath(asked.layouts),
        seed=None if asked.seed is None else setup.seed,
        games=asked.games,
        adjust=bool(asked.adjust),
        sequential=bool(asked.sequential),
        on_illegal=asked.on_illegal,
        out=asked.out and os.fspath(asked.out),
        record=bool(asked.record),
        recheck=None if asked.recheck else False,
        workers=asked.workers,
        concurrency=asked.concurrency if asked.concurrency > 1 else None,
    )
    with open_run(spec) as run:
        deque(run.rounds, maxlen=0)
    return Evaluation(report_of(run.summary).as_json())


def _warn_of_unused(asked: SimpleNamespace, has_outside_agent: bool) -> None:
    usual = evaluate.__kwdefaults__ or {}
    for name in () if has_outside_agent else ("move_timeout", "retries", "concurrency"):
        if getattr(asked, name) != usual[name]:
            warn_unused(name, "on minesat's own agent")
    if has_outside_agent and asked.concurrency > 1 and asked.workers > 1:
        warn_unused("workers", "beside concurrency")


def _check(asked: SimpleNamespace) -> None:
    from minesat.runs import ON_ILLEGAL

    require_choice("on_illegal", asked.on_illegal, ON_ILLEGAL)
    require_type("move_timeout", asked.move_timeout, int | float | None, "a number of seconds")
    require_type("out", asked.out, str | os.PathLike | None, "a path")
    require_type("layouts", asked.layouts, str | os.PathLike | None, "a path")
    require_type("sweep", asked.sweep, str | list | tuple | None, "a text, or a list of two")
    for sweep in asked.sweep or ():
        require_type("sweep", sweep, str, "a text, or a list of two")
    for name in ("level", "width", "height", "mines", "sweep") if asked.layouts else ():
        if getattr(asked, name):
            raise BadInput(f"{name} does not go with layouts, which gives the boards")
    for name in (
        ("workers", "concurrency") if asked.games is None else ("games", "workers", "concurrency")
    ):
        setattr(asked, name, integer(name, getattr(asked, name)))
    for name in ("games", "workers", "concurrency", "move_timeout"):
        if (value := getattr(asked, name)) is not None and not 0 < value < math.inf:
            raise BadInput(f"{name} is {value}, but must be above 0")
    if asked.retries is not None and integer("retries", asked.retries) < 0:
        raise BadInput(f"retries is {asked.retries}, but cannot be negative")


def _contestant(agent: Any, asked: SimpleNamespace) -> "tuple[str, NamedPlayer]":
    from minesat.players import is_external_name
    from minesat.runs.external.naming import external_agent_named

    if isinstance(agent, str) and not is_external_name(agent):
        return agent, Agent(strategy=agent)
    if type(agent) is Agent:  # a subclass may decide in its own way
        return agent.guesser.name, agent
    if isinstance(agent, str):
        external = external_agent_named(agent, asked.move_timeout, asked.concurrency)
    else:
        external = _in_this_process(agent, asked)
    external.retries = external.retries if asked.retries is None else int(asked.retries)
    return external.name, external


def _in_this_process(agent: Any, asked: SimpleNamespace) -> "ExternalAgent":
    from minesat.runs.external.agent import run_settings_of
    from minesat.runs.external.object_player import ObjectPlayer, takes_batches

    decides = hasattr(agent, "decide") or hasattr(agent, "decide_batch")
    if not (decides or (callable(agent) and not isinstance(agent, type))):
        raise WrongType(f"the agent must have a decide method or be a function, not {agent!r:.40}")
    if asked.workers > 1:
        raise BadInput("an object plays in this process: for workers, name it as module:Class")
    batches, is_class = takes_batches(agent, asked.concurrency), isinstance(agent, type)
    if asked.concurrency > 1 and hasattr(agent, "start") and not (is_class or batches):
        raise BadInput("one object cannot start several games at once: give its class")
    itself = agent if decides else SimpleNamespace(decide=agent)
    name = getattr(agent, "__name__", type(agent).__name__)
    maker = agent if is_class else lambda: itself
    try:
        identity = run_settings_of(_declaring(agent) if is_class else agent)
    except BadInput as error:
        raise BadInput(f"the agent {name} ", *error.phrase) from None
    return ObjectPlayer(name, maker, asked.move_timeout, batches, identity)


def _declaring(agent_class: type) -> object:
    """An object of the class, if it has settings to declare. No other is made before its game."""
    declares = hasattr(agent_class, "run_settings")
    return agent_class() if declares else None
