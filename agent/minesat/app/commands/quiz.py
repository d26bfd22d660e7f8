"""Commands that answer a question, and go on to the next."""

import time
from dataclasses import replace

from minesat.app.commands.game import Button, in_flag_mode
from minesat.app.state import QuizState, Stopwatch, with_board_changed, with_notice
from minesat.board import Cell
from minesat.coach import Answer

DOUBLE_PRESS_SECONDS = 0.3  # the key that answers also goes on, and must not wipe a result


def deal_question(state: QuizState) -> QuizState:
    assert state.drill is not None
    began = time.monotonic()
    question = state.drill.question_after(state.answers)
    position, found_at = question.position, state.now + time.monotonic() - began
    cursor = state.cursor or (position.height // 2, position.width // 2)
    cursor = cursor if position.contains(cursor) else (0, 0)
    return replace(
        state,
        status="ready",
        question=question,
        cursor=cursor,
        stopwatch=Stopwatch().running(found_at),
    )


def is_open(state: QuizState) -> bool:
    return state.question is not None and not state.settled


def click(state: QuizState, button: Button, cell: Cell) -> QuizState:
    return (flag if "flag" in in_flag_mode(state, button) else answer)(state, cell)


def answer(state: QuizState, cell: Cell | None = None) -> QuizState:
    """Answer with that cell, or the one under the cursor."""
    question, cell = state.question, cell or state.cursor or (0, 0)
    assert question is not None
    question.position.index(cell)
    state = with_board_changed(state, cursor=cell)
    if cell in state.flags and question.topic != "all-mines":
        return with_notice(state, "That cell is flagged. Take the flag off first.")
    if not question.takes(cell):
        return state
    reply = question.reply(cell)
    if reply.then:
        flags = frozenset(filter(reply.then.takes, state.flags))
        return replace(state, question=reply.then, flags=flags, chosen=None, reply=None)
    return replace(_scored(state, reply.right), chosen=cell, reply=reply)


def flag(state: QuizState, cell: Cell | None = None) -> QuizState:
    """Put a flag on that cell or the one under the cursor, or take it off."""
    question, cell = state.question, cell or state.cursor or (0, 0)
    assert question is not None
    return (
        with_board_changed(state, cursor=cell, flags=state.flags ^ {cell})
        if question.takes(cell)
        else state
    )


def show_solution(state: QuizState) -> QuizState:
    """Asking for the answer is a miss."""
    return with_board_changed(
        state if state.settled else _scored(state, False), solution_shown=True
    )


def _scored(state: QuizState, right: bool) -> QuizState:
    assert state.question is not None
    stopwatch = state.stopwatch.stopped(state.now)
    given = Answer(state.question.topic, right, stopwatch.seconds)
    return replace(state, stopwatch=stopwatch, answers=(*state.answers, given))


def finish(state: QuizState) -> QuizState:
    """End the round early. A question that has not been answered does not count."""
    stopwatch = state.stopwatch.stopped(state.now)
    return with_board_changed(state, finished=True, length=len(state.answers), stopwatch=stopwatch)


def next_question(state: QuizState, by_key: bool = True) -> QuizState:
    """After a round comes its result, and then another round, in which misses still come back."""
    assert state.drill is not None
    is_repeat = by_key and state.now < state.stopwatch.since + DOUBLE_PRESS_SECONDS
    if is_repeat and (state.reply or state.finished):
        return state
    length = state.length + state.drill.length if state.finished else state.length
    if len(state.answers) >= length:
        return with_board_changed(
            state, finished=True, stopwatch=state.stopwatch._replace(since=state.now)
        )
    return with_board_changed(
        state,
        status="solving",
        length=length,
        finished=False,
        question=None,
        flags=frozenset(),
        chosen=None,
        reply=None,
        solution_shown=False,
    )
