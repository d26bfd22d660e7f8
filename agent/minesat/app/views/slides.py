"""The view of a lesson, of a page about a game's clicks, or of a click of the shortest play."""

from dataclasses import replace
from functools import lru_cache

from minesat.app.state import SlidesState
from minesat.app.view import Instruction, View
from minesat.board import HIDDEN, MINE
from minesat.explanations.words import (
    LESSONS,
    Line,
    Mark,
    marked,
    plan_in_words,
    plural,
    sentence,
)
from minesat.explanations.words.proofs import explain_lesson
from minesat.game import Game, Layout, Setup

LESSON_TIP = "Only the cells that matter are shown. The rest are drawn as walls."
TIP = Instruction("{back} and {forward} turn the pages.")


def slides_view(state: SlidesState) -> View:
    if state.kind == "lesson":
        lesson, title = (
            list(LESSONS.values())[state.index],
            f"Lesson {state.index + 1} of {len(LESSONS)}",
        )
        lines = [line._replace(pattern="") for line in explain_lesson(lesson)]
        titles = tuple(sentence(each.title) for each in LESSONS.values())
        heading, position = titles[state.index], lesson.position
        return View(title, state.index, position, heading, lines, contents=titles, tip=LESSON_TIP)
    if state.kind == "plan":
        return _plan_view(state)
    heading, position, lines = state.slides[state.index]
    return View(state.title, state.index, position, heading, lines, length=state.last, tip=TIP)


def _plan_view(state: SlidesState) -> View:
    layout, plan, index = state.layout, state.plan, state.index
    assert layout is not None and plan is not None
    game = _game_for(state.id, layout)
    for do, cell in plan.moves[len(game.record) : index + 1]:
        getattr(game, do)(cell)
    position = game.record.position(index)
    mines = {
        cell: MINE for cell in map(position.cell, layout.mine_indices) if position[cell] == HIDDEN
    }
    position = replace(position.changed(mines), mines=None)  # so that no counter is drawn
    heading, marks = f"Cleared in {plural(state.last, 'click')}", {}
    if index < state.last:
        do, cell = click = plan.moves[index]
        heading = f"Click {index + 1} of {state.last}: {click}"
        marks = {cell: Mark(do, "A" if do == "chord" else "")} | marked(
            "open", game.record.actions[index].open
        )
    return View(
        state.title,
        index,
        position,
        heading,
        [Line(plan_in_words(plan), marks)],
        length=state.last,
        tip=TIP,
    )


@lru_cache(4)
def _game_for(_id: str, layout: Layout) -> Game:
    """A plan is played out only as far as it has been looked at, since a long one is slow."""
    return Game.of(Setup.of_layout(layout))
