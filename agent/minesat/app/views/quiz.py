"""The view of a question, of its answer, and of a drill's result."""

from minesat.app.state import QuizState
from minesat.app.view import Instruction, View
from minesat.board import FLAG, Position
from minesat.coach import TOPICS, Question, drill_summary
from minesat.explanations.words import Line

HOW = Instruction(
    "Click a cell, or use the arrows and {answer}. {flag} flags, and {solution} shows the answer."
)


def quiz_view(state: QuizState) -> View:
    question, drill = state.question, state.drill
    if question is None:
        assert drill is not None
        position = Position.blank(drill.run.rules, None)
        heading = "Finding a question" if state.status == "solving" else "No question"
        lines = [Line(state.problem), Line(Instruction("{new_board} starts something else."))]
        lines = [] if state.status == "solving" else lines
    else:
        flags = () if state.reply or state.settled else state.flags  # they may belie the answer
        position = question.position.changed(dict.fromkeys(flags, FLAG))
        heading, lines = _heading(state, question), _lines(state, question)
    answers, clock = (state.answers, state.stopwatch) if drill else (None, None)
    return View(
        state.title,
        0,
        position,
        heading,
        lines,
        answers=answers,
        length=state.length,
        right=None if state.finished or not state.reply else state.reply.right,
        clock=clock,
        tip="Any right answer counts.",
    )


def _heading(state: QuizState, question: Question) -> str:
    if state.drill is None:
        return "Try again"
    if state.finished:
        return "Result"
    number = len(state.answers) if state.settled else len(state.answers) + 1
    whose = ", from your games" if number <= len(state.drill.own) else ""
    return f"Question {number} of {state.length}{whose}: {TOPICS[question.topic]}"


def _lines(state: QuizState, question: Question) -> list[Line]:
    solver_view = state.preferences.solver_view
    way_on = [Line(_way_on(state))] if state.client == "terminal" else []  # the page has buttons
    if state.finished:
        return [*map(Line, drill_summary(state.answers)), *way_on]
    if state.solution_shown:
        return [*question.solution(state.chosen or (0, 0), solver_view), *way_on]
    if state.chosen and state.reply:
        reply = question.reply(state.chosen, True) if solver_view else state.reply
        return [*reply.lines, *way_on]
    return [Line(question.prompt), *way_on]


def _way_on(state: QuizState) -> Instruction:
    if state.finished:
        return Instruction("{next_round} starts another round.")
    if not (state.reply or state.solution_shown):
        return HOW
    if state.drill is None:
        return Instruction(
            "{close} goes back to the review."
            if state.settled
            else "Try another, or press {solution}."
        )
    if state.reply and not state.reply.right and not state.solution_shown:
        return Instruction("{right_answer} shows a right answer, and {next_question} goes on.")
    return Instruction("{next_question} goes on.")
