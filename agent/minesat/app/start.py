"""How a board's first state is made: from a setup, a file, or what was chosen on a form."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import msgspec

from minesat.agent import Agent
from minesat.app.draft import Draft
from minesat.app.state import (
    GameKind,
    GameState,
    Mode,
    PositionState,
    QuizState,
    SlidesState,
    State,
    Stopwatch,
    with_notice,
)
from minesat.app.view import Instruction
from minesat.board import Geometry, Position, Rules, check_size
from minesat.checks import require_choice
from minesat.coach import (
    OWN_GAMES,
    TOPICS,
    Drill,
    Recap,
    Review,
    last_unfinished,
    read_saved_game,
    saved_game_files,
    setup_of,
)
from minesat.coach.seen_boards import viewers_of
from minesat.errors import BadInput
from minesat.explanations.words import plural
from minesat.formats import BoardFile
from minesat.game import MAX_SEED, PLAYER, Difficulty, Game, GameInfo, Layout, Setup, drawn_seed
from minesat.messages import for_screens
from minesat.players import NamedPlayer
from minesat.puzzles import dealt_as

if TYPE_CHECKING:
    from minesat.clicks import ClickPlan

Subject = Setup | Position | BoardFile
RECENT_GAMES = 20  # an unfinished game that is older is not offered
TOUR = Setup(Rules.level("expert", "modern"), 8939)
UNFINISHED = Instruction("{previous_board} goes back to your unfinished game.")


def game_state(
    mode: Mode,
    setup: Setup,
    agent: Agent,
    player: NamedPlayer | None = None,
    file: Path | None = None,
) -> GameState:
    """`file` is in the games folder, and is written to as the game goes on."""
    game, moves = Game.of(setup), setup.moves
    kind: GameKind = "review" if game.over or (mode == "review" and moves) else "play"
    index = len(moves)
    if mode in ("watch", "step"):
        kind, index = "watch", setup.info.shown or 0
    own = [move for move in moves if move.by == PLAYER]
    return GameState(
        kind=kind,
        mode=mode,
        status="ready" if kind == "play" else "solving",
        agent=agent,
        player=player,
        setup=setup._replace(moves=(), info=GameInfo(kind=setup.info.kind)),
        info=setup.full_info()._replace(shown=None),
        moves=moves,
        played=len(moves),
        index=index,
        reopened=bool(moves),
        running=mode == "watch",
        cursor=setup.first_click if kind == "play" else None,
        stopwatch=Stopwatch(max((move.time or 0 for move in own), default=0)),
        clicks=max([len(own), *(move.clicks or 0 for move in own)]),
        file=None if game.over else file,
    )


def first_watched(setup: Setup) -> Setup:
    """For a game whose seed nobody chose. A newcomer gets one that reaches every stage early."""
    is_new = not viewers_of(TOUR.deal(TOUR.first_click), TOUR.seed)
    return TOUR if is_new and setup == TOUR._replace(seed=setup.seed) else setup


def state_for(
    mode: Mode, subject: Subject, agent: Agent, player: NamedPlayer | None = None
) -> State:
    if isinstance(subject, Setup):
        return game_state(mode, subject, agent, player)
    if isinstance(subject, Position):
        return PositionState(drafts=(Draft(subject),), agent=agent, cursor=(0, 0))
    if subject.position is None:
        setup = setup_of(replace(subject, layout=subject.layout_from(None)))
        return with_notice(game_state(mode, setup, agent, player), *map(for_screens, subject.notes))
    draft = Draft.of(subject)
    state = PositionState(drafts=(draft,), agent=agent, cursor=(0, 0))
    # A position shows its own notes and mines.
    objection = None if subject.loss else subject.objection
    return with_notice(state, for_screens(objection)) if objection else state


def drill_state(drill: Drill) -> QuizState:
    state = QuizState(
        kind="drill", title=f"Drill, seed {drill.run.seed}", drill=drill, length=drill.length
    )
    if not (own := min(len(drill.own), drill.length)):
        return state
    come = "comes" if own == 1 else "come"
    return with_notice(
        state, f"{own} of the {plural(drill.length, 'question')} {come} from your own games."
    )


def plan_state(title: str, layout: Layout, plan: "ClickPlan") -> SlidesState:
    return SlidesState(kind="plan", title=title, layout=layout, plan=plan, last=plan.clicks)


class StartSpec(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What a person chose on a form."""

    job: Literal["play", "analyse", "watch", "drill"] = "play"
    width: int = 30
    height: int = 16
    mines: int | None = 99
    rule: str = "modern"
    seed: str = ""  # as it was typed
    no_guess: bool = False
    difficulty: Literal["", Difficulty] = ""  # which implies no guess
    fair: bool = False
    skip_trivial: bool = False
    efficient: bool = False  # the agent's style
    topic: str = ""  # of a drill; none is a mixture
    questions: Annotated[int, msgspec.Meta(ge=1, le=1000)] | None = None  # in a drill's round
    editing: bool = False  # a position to analyse is to be typed, and not pasted
    own: bool = False  # a drill asks about the person's own mistakes
    saved: str = ""  # the name of a file in the games folder, in place of all the rest
    offer_unfinished: bool = False  # the last unfinished game is one command away

    def setup(self) -> Setup:
        if self.mines is None:
            raise BadInput("a game needs a number of mines")
        if self.seed and not (
            re.fullmatch(r"[0-9]{1,20}", self.seed) and int(self.seed) <= MAX_SEED
        ):
            raise BadInput(f"the seed {self.seed!r:.40} is not a whole number from 0 to {MAX_SEED}")
        rules = Rules(self.width, self.height, self.mines, self.rule)
        rules.kept_clear(rules.first_click)
        seed = int(self.seed) if self.seed else drawn_seed()
        setup = Setup(rules, seed, fair=self.fair, skip_trivial=self.skip_trivial)
        return dealt_as(setup, self.difficulty or ("no-guess" if self.no_guess else "random"))


def start_state(spec: StartSpec, agent: Agent) -> State:
    state = _chosen_state(spec, agent)
    recent = saved_game_files()[-RECENT_GAMES:] if spec.offer_unfinished else []
    if path := last_unfinished(recent):
        return with_notice(replace(state, earlier=(_saved_state(path, agent),)), UNFINISHED)
    return state


def _chosen_state(spec: StartSpec, agent: Agent) -> State:
    if spec.saved:
        for path in saved_game_files():
            if path.name == spec.saved:
                return _saved_state(path, agent)
        raise BadInput(f"there is no saved game {spec.saved!r}")
    if spec.job == "analyse":
        check_size(spec.width, spec.height)
        draft = Draft(Position.blank(Geometry(spec.width, spec.height), spec.mines))
        return PositionState(drafts=(draft,), agent=agent, cursor=(0, 0), editing=spec.editing)
    if spec.job == "drill":
        return _drill_of(spec)
    agent = replace(agent, style="efficient") if spec.efficient else agent
    is_free = spec.job == "watch" and not spec.seed
    return game_state(spec.job, first_watched(spec.setup()) if is_free else spec.setup(), agent)


def _saved_state(path: Path, agent: Agent) -> GameState:
    return game_state("play", read_saved_game(path), agent, file=path)


def _drill_of(spec: StartSpec) -> QuizState:
    if spec.topic:
        require_choice("topic", spec.topic, TOPICS)
    games = []
    for path in saved_game_files()[-OWN_GAMES:] if spec.own else []:
        with suppress(BadInput):  # the list of games names a damaged one
            games.append(Recap(Review(Game.of(read_saved_game(path)))))
    drill = Drill.of(spec.setup(), [spec.topic] if spec.topic else [], games, spec.questions)
    if spec.own and not drill.own:
        return with_notice(
            drill_state(drill), "Your games have no such mistake, so these are from other games."
        )
    return drill_state(drill)
