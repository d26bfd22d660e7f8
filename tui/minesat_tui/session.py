"""What is on screen, apart from how it is drawn. Only the solver thread touches a session."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from minesat import Agent, MinesatError, coach, odds
from minesat.agent import Ladder
from minesat.analysis import Analysis, Refused
from minesat.board import DIGITS, HIDDEN, MINE, Cell, Position
from minesat.formats.saved import write_game
from minesat.game.game import chord_cells
from minesat.history import Action, Deductions, History, Turn
from minesat.knowledge import KnowledgeBase
from minesat.limits import checkpoint
from minesat.steps import Guess, Proof, Rung, Step
from minesat_tui import narrate
from minesat_tui.game_setup import Setup
from minesat_tui.narrate import Line
from minesat_tui.narrate.cells import explain_analysis
from minesat_tui.narrate.words import sentence

OVERVIEW = -1  # a position's findings all at once, before its first deduction


class Ending(NamedTuple):
    mines: list[Cell]
    exploded: Cell | None


@dataclass(frozen=True)
class View:
    """The board before turn `index`, with the reasons for that turn."""

    title: str
    index: int
    position: Position
    heading: str
    lines: list[Line]
    turns: tuple[Turn, ...] = ()
    rung: Rung | None = None
    skipped: tuple[Rung, ...] = ()
    guess: Guess | None = None
    at_end: bool = False
    ending: Ending | None = None
    verdicts: Mapping[int, str] = field(default_factory=dict)


class Session:
    history: History | None
    has_own_work = False  # a person's moves or edits

    def __init__(self, agent: Agent) -> None:
        self.agent = agent
        self.index = 0

    def view(self) -> View:
        raise NotImplementedError

    def go(self, index: int) -> None:
        history = self.history
        while history and len(history.turns) <= index and not history.finished:
            checkpoint()
            history.advance()
            self.index = len(history.turns) - 1
        self.index = max(min(index, len(history.turns) if history else 0), 0)

    def move(self, by: int) -> None:
        self.go(self.index + by)

    def seek(self, *rungs: Rung) -> None:
        """To the next turn on one of these rungs, or else to the end."""
        while self.history:
            self.move(1)
            turns = self.history.turns
            if self.index == len(turns) or turns[self.index].action.rung in rungs:
                return

    def step_at(self, index: int) -> Step:
        assert self.history is not None
        action = self.history.turns[index].action
        step = self.history.step(index)
        return step or coach.evidence_for(action, self.history.position(index), self.agent)

    def proof_of_mark(self, cell: Cell) -> list[Line]:
        """The earlier step that settled a cell, if one did."""
        for index, turn in enumerate(
            self.history.turns[: max(self.index, 0)] if self.history else []
        ):
            if turn.action.rung and cell in turn.action.mark + turn.action.open:
                first, *rest = narrate.explain_step(self.step_at(index))
                return [first._replace(text=f"Proved at step {index + 1}. {first.text}"), *rest]
        return []

    def _agent_turn(self, title: str, verdicts: Mapping[int, str]) -> View:
        assert self.history is not None
        step, position = self.step_at(self.index), self.history.position(self.index)
        skipped: tuple[Rung, ...] = ("sat", "total") if self.agent.prover == "count" else ()
        if step.rung in ("count", "guess") and not skipped:
            in_endgame = Ladder(self.agent, KnowledgeBase.of(position)).in_endgame
            skipped = () if in_endgame and position.mines is not None else ("total",)
        heading = (
            f"Step {self.index + 1}: {narrate.headline(self.history.turns[self.index].action)}"
        )
        lines, turns = narrate.explain_step(step), tuple(self.history.turns[: self.index + 1])
        return View(
            title,
            self.index,
            position,
            heading,
            lines,
            turns,
            step.rung,
            skipped,
            step.guess,
            verdicts=verdicts,
        )


class GameSession(Session):
    def __init__(self, setup: Setup, agent: Agent) -> None:
        super().__init__(agent)
        self.setup = setup
        self.history = self.game_history = setup.history(agent)
        self.playing = False
        self.verdicts: dict[int, coach.Verdict] = {}

    def take_over(self) -> None:
        self.playing = True

    def hand_over(self) -> None:
        self.playing = False
        self.go(self.index)

    def click(self, cell: Cell, flag: bool = False) -> None:
        """Open, chord or flag, as the cell allows. What was to come after is forgotten."""
        position = self.game_history.position(self.index)
        action = Action(None, (cell,) if position[cell] == HIDDEN else ())
        if position[cell] in DIGITS:
            action = Action(None, tuple(chord_cells(position, cell)))
        elif flag and position[cell] != MINE:
            action = Action(None, (), (cell,))
        if (action.open or action.mark) and not self._over:
            self._rewind(self.index)
            self.game_history.act(action)
            self.has_own_work = True
            self.index += 1

    def undo(self) -> None:
        self._rewind(max(self.index - 1, 0))

    def saved(self) -> str:
        history = self.game_history
        layout = history.game.layout if history.game else self.setup.deal(history.first)
        turns = history.turns[: self.index if self.playing else None]
        return write_game(layout, [turn.action for turn in turns])

    def _rewind(self, index: int) -> None:
        self.game_history.rewind(index)
        self.verdicts = {turn: verdict for turn, verdict in self.verdicts.items() if turn < index}
        self.index = index

    @property
    def _over(self) -> bool:
        return self.game_history.finished and self.index == len(self.game_history.turns)

    def _verdict(self, index: int) -> coach.Verdict:
        if index not in self.verdicts:
            history = self.game_history
            opened = history.turns[index].action.open
            self.verdicts[index] = coach.judge(history.position(index), opened, self.agent)
        return self.verdicts[index]

    def view(self) -> View:
        history, index, title = self.game_history, self.index, self.setup.title
        if self._over:
            return self._ending()
        position, turns = history.position(index), tuple(history.turns[: index + 1])
        if self.playing:
            return View(title, index, position, "Your move", [], turns[:index])
        action, kinds = turns[index].action, {n: v.kind for n, v in self.verdicts.items()}
        if action.rung:
            return self._agent_turn(title, kinds)
        lines, guess = [Line("You changed a flag.", group=action.mark)], None
        if action.open:
            verdict = self._verdict(index)
            lines = [Line(narrate.explain_verdict(verdict), group=action.open)]
            if verdict.risk == 1 and isinstance(proof := verdict.analysis.why(verdict.cell), Proof):
                lines += narrate.explain_proof(proof)
            guess = verdict.analysis.guess if verdict.kind == "forced" else None
        heading = f"Step {index + 1}: you {narrate.headline(action)}"
        return View(title, index, position, heading, lines, turns, guess=guess, verdicts=kinds)

    def _ending(self) -> View:
        history, game, risks = self.game_history, self.game_history.game, []
        assert game is not None
        for index, turn in enumerate(history.turns):
            checkpoint()
            if turn.action.rung == "guess":
                counted = turn.step.guess.odds if turn.step and turn.step.guess else None
                risks.append((counted or odds(history.position(index))).risk(turn.action.open[0]))
            elif not turn.action.rung and turn.action.open:
                verdict = self._verdict(index)
                risks += [verdict.risk] * (verdict.kind in ("forced", "needless"))
        kinds = {index: verdict.kind for index, verdict in self.verdicts.items()}
        lines = [Line(narrate.outcome(game, risks))]
        if kinds:
            counts = [list(kinds.values()).count(kind) for kind in ("proved", "forced", "needless")]
            text = "Your clicks: {} proved, {} forced, {} needless. Left goes back over them."
            lines.append(Line(text.format(*counts)))
        command = self.setup.command(self.agent, game.layout.first)
        lines.append(Line(f"{'The agent on this board' if kinds else 'Replay'}: {command}"))
        mines = [game.layout.cell(index) for index in game.layout.mine_indices]
        return View(
            self.setup.title,
            self.index,
            history.latest,
            "Won" if game.won else "Lost",
            lines,
            tuple(history.turns),
            at_end=True,
            ending=Ending(mines, game.exploded),
            verdicts=kinds,
        )


class PositionSession(Session):
    """An edit is always kept, even one that makes the position impossible."""

    def __init__(self, position: Position, agent: Agent) -> None:
        super().__init__(agent)
        self.edits = [position]
        self.history, self.index = None, OVERVIEW
        self.analysis: Analysis | None = None
        self.problem: Line | None = None

    def edit(self, position: Position) -> None:
        self.edits.append(position)
        self.has_own_work = True
        self.restart()

    def undo(self) -> None:
        self.edits = self.edits[:-1] or self.edits
        self.restart()

    def restart(self) -> None:
        self.history, self.analysis, self.index = None, None, OVERVIEW
        self.problem = Line("The analysis was cancelled. Any edit starts it again.")
        try:
            self.history = deductions = Deductions(self.edits[-1], self.agent)
            self.analysis = deductions.analysis
        except Refused as refusal:
            self.problem = narrate.explain_clash(refusal.clash)
        except MinesatError as error:
            self.problem = Line(str(error))

    def go(self, index: int) -> None:
        super().go(index)
        if index < 0 or self.history is None:
            self.index = OVERVIEW

    def view(self) -> View:
        position, history, analysis = self.edits[-1], self.history, self.analysis
        total = "no total" if position.mines is None else f"{position.mines} mines"
        title = f"Position {position.width}x{position.height}, {total}"
        if history is None or analysis is None:
            assert self.problem is not None
            text = f"{sentence(self.problem.text)}. Edit on, or undo with z."
            return View(title, OVERVIEW, position, "No answer", [self.problem._replace(text=text)])
        if 0 <= self.index < len(history.turns):
            return self._agent_turn(title, {})
        at_end = self.index != OVERVIEW
        return View(
            title,
            self.index,
            history.latest if at_end else position,
            "Nothing more follows" if at_end else "Analysis (Right steps through it)",
            explain_analysis(analysis),
            tuple(history.turns) if at_end else (),
            guess=analysis.guess,
            at_end=at_end,
        )
