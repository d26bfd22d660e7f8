"""The view of a position: its findings, one of its deductions, or why it has no answer."""

from dataclasses import replace

from minesat.app.derived import findings_of, history_of
from minesat.app.state import OVERVIEW, PositionState
from minesat.app.view import Instruction, View
from minesat.app.views.steps import step_view, with_agents_work
from minesat.board import FLAG, Position
from minesat.coach import LastClick
from minesat.errors import BadInput, ImpossiblePosition, OutOfBudget
from minesat.explanations.words import Line, assumptions_of, marked, sentence
from minesat.explanations.words.cells import explain_analysis, next_move
from minesat.formats.board_file import Loss

TIP = "Move to a cell to ask about it, or type over it. Paste to replace the board."
NOT_WHOLE = (
    "A safe cell may have been out of sight, so only a whole board can be judged. If this one is "
    "whole, say that no edge is cut."
)
OTHER_METHODS = Instruction("{choose_methods} answers it again, by these or other methods.")
WHICH_MINE = Instruction(
    "The picture does not show which mine was hit. Go to it, and choose {name_hit}."
)


def position_view(state: PositionState) -> View:
    draft = state.draft
    screenshot = None if state.picture_hidden else draft.screenshot
    if state.awaits_board:
        return View("", OVERVIEW, draft.position, "", [], awaits_board=True)
    view = replace(_words(state), editing=state.can_edit)
    if history := history_of(state):
        view = with_agents_work(view, state, history)
    if state.index == OVERVIEW and state.status == "ready":
        view = _with_doubts(view, draft.position)
    return replace(
        view, length=state.steps, screenshot=screenshot, corrected=draft.corrected, tip=TIP
    )


def _with_doubts(view: View, position: Position) -> View:
    """The doubtful cells are marked under whatever else the words mark."""
    marks = marked("unsure", position.doubtful_cells)
    texts = tuple(each.text for each in assumptions_of(position))
    lines = [line.over(marks) if line.marks or not n else line for n, line in enumerate(view.lines)]
    return replace(view, lines=lines, to_confirm=texts)


def _words(state: PositionState) -> View:
    draft, position = state.draft, state.draft.position

    def overview(heading: str, *lines: Line) -> View:
        return View(draft.title, OVERVIEW, position, heading, list(lines))

    way_on = Line(
        Instruction("Edit on, or go back with {undo}.") if len(state.drafts) > 1 else "Edit on."
    )
    way_on = way_on if state.can_edit else Line(Instruction("{edit} lets you put it right."))
    if state.status == "solving":
        return overview("Solving")
    if state.status == "stopped":
        return overview("No answer", Line(state.problem), Line(OTHER_METHODS), way_on)
    history, notes = findings_of(state)
    if history is None:
        return overview("No answer", *notes, way_on)
    if 0 <= state.index < state.steps:
        return step_view(state, draft.title, history)
    if draft.loss and state.index == OVERVIEW:
        heading, lines = _last_click(position, draft.loss)
        return overview(heading, *lines, *notes)
    analysis = history.analysis
    found, *rest = explain_analysis(analysis)
    guess = analysis.guess
    heading = next_move(analysis)
    if guess and position[guess.cell] != FLAG:  # its own line names it
        heading = (
            "No cell is certainly safe" if guess.reason == "assumed" else "It is time to guess"
        )
    view = replace(overview(heading, found, *notes, *rest), guess=guess, odds=analysis.odds)
    if state.index == OVERVIEW:
        return view
    position, actions = history.record.position(state.steps).inside, tuple(history.record.actions)
    return replace(
        view,
        index=state.index,
        position=position,
        heading="Nothing more follows",
        actions=actions,
        at_end=True,
    )


def _last_click(position: Position, loss: Loss) -> tuple[str, list[Line]]:
    mines = marked("known mine", loss.mines)
    if position.cut or len(loss.hit) != 1:
        said = NOT_WHOLE if position.cut else WHICH_MINE
        return "This game is lost", [Line(said, mines)]
    try:
        click = LastClick.of(position, loss)
    except (BadInput, ImpossiblePosition, OutOfBudget) as error:
        return "This game is lost", [Line(f"{sentence(error.for_screens())}.", mines)]
    (verdict, *rest), hit = click.lines(), marked("hit", loss.hit)
    better = click.better() if click.verdict.is_mistake else []
    better = [line.over(hit) for line in better]
    heading = "Lost by a mistake" if click.verdict.is_mistake else "Lost by bad luck"
    return heading, [Line(verdict, hit), *better, *map(Line, rest)]
