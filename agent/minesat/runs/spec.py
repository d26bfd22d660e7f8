"""A run as it is asked for, and the one way to play it, for the commands and Python alike."""

import warnings
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from minesat.agent import Agent
from minesat.board import Cell, Rules
from minesat.errors import BadInput, NoEffect
from minesat.formats import Reading
from minesat.game import drawn_seed
from minesat.messages import Phrase, Setting
from minesat.players import NamedPlayer
from minesat.runs.executors import Parallelism
from minesat.runs.external.agent import ExternalAgent
from minesat.runs.external.naming import external_agent_named
from minesat.runs.layouts import layouts_in
from minesat.runs.plan import Arm, Plan
from minesat.runs.results import Round
from minesat.runs.resuming import continued
from minesat.runs.running import run
from minesat.runs.settings import Kind, OnIllegal
from minesat.runs.statistics import TIGHTEST_AT
from minesat.runs.store import open_store
from minesat.runs.summary import Summary
from minesat.runs.sweeps import swept

USUAL_GAMES, MOST_SEQUENTIAL_GAMES = 1_000, 200_000


@dataclass(frozen=True, kw_only=True)
class RunSpec:
    """One agent is an `eval`, and several are a `compare`. None leaves a setting as usual."""

    agents: Sequence[tuple[str, NamedPlayer]]  # each with its label
    rules: Rules | None  # None where the boards come from `layouts`
    first: Cell | None = None
    seed: int | None = None
    games: int | None = None
    sweeps: Sequence[str] = ()
    stages: bool = False  # the agents are those of `stage_agents`
    layouts: str | None = None
    reading: Reading = field(default_factory=Reading)  # of that file
    adjust: bool = False
    sequential: bool = False
    on_illegal: OnIllegal = "stop"
    out: str | None = None
    record: bool = False
    # These change no result.
    recheck: bool | None = None
    workers: int = 1
    concurrency: int | None = None
    scheduler: str | None = None


class Run(NamedTuple):
    games: int  # at most
    notes: list[Phrase]  # on what was assumed of a file of layouts
    summary: Summary  # of the rounds so far
    rounds: Generator[Round, None, None]  # the games are played as these are taken


@contextmanager
def open_run(spec: RunSpec) -> Iterator[Run]:
    _check(spec)
    arms, parallelism = _arms_of(spec), _parallelism_of(spec)
    layouts, file, notes = (
        layouts_in(spec.layouts, spec.reading, spec.first) if spec.layouts else ([], None, [])
    )
    kind, games, sequential = _extent_of(spec, len(layouts))
    with open_store(Path(spec.out), writing=True) if spec.out else nullcontext() as store:
        seed = 0 if layouts else spec.seed
        if seed is None:
            seed = store.settings.seed if store and store.settings else drawn_seed()
        plan = Plan(
            kind=kind,
            arms=tuple(arms),
            seed=seed,
            adjust=spec.adjust,
            layouts=file,
            sequential=sequential,
            tightest_at=min(games, TIGHTEST_AT) if sequential else TIGHTEST_AT,
            on_illegal=spec.on_illegal,
            record=spec.record,
            stages=spec.stages,
            games_asked=games,
        )
        summary = Summary(continued(store, plan) if store else plan.settings(), spec.out)
        recheck = spec.recheck is not False
        rounds = run(
            plan, games, summary, parallelism, layouts=layouts or None, store=store, recheck=recheck
        )
        with closing(rounds):
            yield Run(games, notes, summary, rounds)


def stage_agents(ours: Agent) -> list[tuple[str, NamedPlayer]]:
    """Each has one stage more than the one before, and is labelled by it."""
    return [
        ("single clues", external_agent_named("single-clue")),
        ("SAT", external_agent_named("no-total")),
        ("the total", ours.but(strategy="random")),
        ("model counting", ours.but(strategy="safest")),
        ("the look-ahead", ours.but(strategy="lookahead")),
    ]


def _check(spec: RunSpec) -> None:
    if spec.layouts and spec.adjust:
        raise BadInput(
            Setting("adjust"),
            " holds only for uniformly dealt boards, so not for ",
            Setting("layouts"),
        )
    if spec.record and not spec.out:
        raise BadInput(
            Setting("record"), " needs ", Setting("out"), ", to say where the run is stored"
        )
    if spec.recheck is not None and not spec.out:
        unused = Setting("recheck", spec.recheck), " has no effect without ", Setting("out")
        warnings.warn(NoEffect(*unused), stacklevel=1)


def _extent_of(spec: RunSpec, boards: int) -> tuple[Kind, int, bool]:
    """The kind of run, its games at most, and whether it stops once its answer is clear."""
    if spec.layouts and (spec.games or 0) > boards:
        raise BadInput(
            Setting("games"), f" is {spec.games}, but {spec.layouts} has {boards} boards"
        )
    kind: Kind = "compare" if len(spec.agents) > 1 else "sweep" if spec.sweeps else "eval"
    open_ended = kind == "compare" and not (spec.games or boards or spec.sweeps or spec.stages)
    games = spec.games or boards or (MOST_SEQUENTIAL_GAMES if open_ended else USUAL_GAMES)
    return kind, games, spec.sequential or open_ended


def _arms_of(spec: RunSpec) -> list[Arm]:
    first = spec.first or (spec.rules.first_click if spec.rules else None)
    arms = [Arm(label, player, spec.rules, first) for label, player in spec.agents]
    return swept(arms, spec.sweeps, spec.first) if spec.sweeps else arms


def _parallelism_of(spec: RunSpec) -> Parallelism:
    if spec.concurrency and any(isinstance(player, ExternalAgent) for _, player in spec.agents):
        return Parallelism(concurrency=spec.concurrency)
    return Parallelism(spec.workers, spec.scheduler)
