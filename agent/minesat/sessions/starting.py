"""From what a person chose on a form, or from the shelf, to a desk."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from minesat.agent import Agent
from minesat.board import Geometry, Position, Rules, check_size
from minesat.checks import require_choice
from minesat.coach import OWN_GAMES, TOPICS, Recap, Review, kept_game, kept_games, own_questions
from minesat.errors import BadInput
from minesat.game import MAX_SEED, Game, Setup, drawn_seed
from minesat.puzzles import no_guess_layout
from minesat.sessions.desk import Desk
from minesat.sessions.quiz import DrillSession


@dataclass(frozen=True)
class Choices:
    width: int = 30
    height: int = 16
    mines: int | None = 99
    rule: str = "modern"
    seed: str = ""  # as it was typed
    no_guess: bool = False
    efficient: bool = False  # the agent's style
    topic: str = ""  # of a drill; none is a mixture
    own: bool = False  # it asks about the person's own mistakes
    kept: str = ""  # the name of a game on the shelf, in place of all the rest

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
        return Setup(rules, seed, no_guess=no_guess_layout if self.no_guess else None)


def desk_for(job: str, choices: Choices, agent: Agent) -> Desk:
    require_choice("job", job, ("play", "analyse", "watch", "drill"))
    if choices.kept:
        return _from_the_shelf(choices.kept, agent)
    if job == "analyse":
        check_size(choices.width, choices.height)
        blank = Position.blank(Geometry(choices.width, choices.height), choices.mines)
        return Desk("review", blank, agent)
    if job == "drill":
        return Desk("play", _drill(choices), agent)
    agent = replace(agent, style="efficient") if choices.efficient else agent
    return Desk("watch" if job == "watch" else "play", choices.setup(), agent)


def _from_the_shelf(name: str, agent: Agent) -> Desk:
    path = next((path for path in kept_games() if path.name == name), None)
    if path is None:
        raise BadInput(f"there is no game {name!r} on the shelf")
    setup = kept_game(path)
    return Desk("play", setup, agent, kept_at=None if Game.of(setup).over else path)


def _drill(choices: Choices) -> DrillSession:
    kinds, own = [choices.topic] if choices.topic else [], []
    for kind in kinds:
        require_choice("topic", kind, TOPICS)
    for path in kept_games()[-OWN_GAMES:] if choices.own else []:
        with suppress(BadInput):  # the shelf names a damaged one
            own += own_questions(Recap(Review(Game.of(kept_game(path)))))
    own = [question for question in dict.fromkeys(own) if not kinds or question.topic in kinds]
    session = DrillSession.of(choices.setup(), kinds, own)
    if choices.own and not own:
        session.notices.append("Your games have no such mistake, so these are from other games.")
    return session
