"""Answers to positions, marked by the judge that reviews use."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from minesat.board import COVERED, Cell, Position, cell_name, surroundings_of
from minesat.coach.judge import Judged, judge, quick_verdict
from minesat.coach.judged_click import JudgedClick
from minesat.errors import BadInput, ImpossiblePosition
from minesat.formats import Source
from minesat.formats.answers import cells_chosen_in
from minesat.formats.json_boards import parse_json, read_object
from minesat.solver.difficulty import Need, need_in

Standing = Literal["right", "wrong", "illegal", "unreadable"]


class Grade(NamedTuple):
    verdict: Judged
    risk: float
    cost: float  # the chance of winning that it gives up
    best: Cell | None  # for a guess: the best guess, or else the simplest safe cell
    mistake: bool


@lru_cache(4096)  # training asks about one position many times
def grade_of(position: Position, cell: Cell) -> Grade:
    verdict = judge(position, [cell])
    best = JudgedClick(position, verdict).best_cell
    risk = verdict.odds.rounded(verdict.risk) if verdict.odds else 0.0
    return Grade(verdict.kind, risk, verdict.cost, best, verdict.is_mistake)


class Marked(NamedTuple):
    needs: Need
    standing: Standing
    cells: tuple[Cell, ...] = ()
    excess_risk: float | None = None
    why: str | None = None  # it is illegal or unreadable


def marked_answers(questions: Source, answers: Source) -> list[Marked]:
    asked, given = list(_lines_of(questions)), list(_lines_of(answers))
    if not asked:
        raise BadInput(f"{questions.name} has no questions")
    if len(asked) != len(given):
        raise BadInput(
            f"{questions.name} has {len(asked):,} questions, and {answers.name} has {len(given):,} "
            'answers: give a line for each, such as {"text": ""} where there was no reply'
        )
    return [_marked(*question, *answer) for question, answer in zip(asked, given, strict=True)]


def _lines_of(source: Source) -> Iterator[tuple[str, Any]]:
    """Each with its place. A text may hold separators that only Unicode takes for line ends."""
    for number, line in enumerate(re.split(r"\r\n?|\n", source.unfenced.text), 1):
        place = f"{source.name}, line {number}"
        try:
            if line.strip():
                yield place, parse_json(line)
        except BadInput as error:
            raise BadInput(f"{place}: ", *error.phrase) from None


def _marked(asked_at: str, question: Any, given_at: str, answer: Any) -> Marked:
    try:
        if (position := read_object(question).position) is None:
            raise BadInput("this is a layout, and not a position")
        needs = need_in(surroundings_of(position))
    except (BadInput, ImpossiblePosition) as error:
        raise BadInput(f"{asked_at}: ", *error.phrase) from None
    if not (isinstance(answer, dict) and answer.keys() & {"open", "text", "error"}):
        raise BadInput(f'{given_at}: an answer is {{"open": [[1, 3]]}} or {{"text": "..."}}')
    try:
        cells = _cells_of(answer)
    except BadInput as error:
        return Marked(needs, "unreadable", why=error.for_people())
    return _judged(needs, position, cells)


def _cells_of(answer: dict[str, Any]) -> tuple[Cell, ...]:
    if answer.get("open") is None:
        if not isinstance(answer.get("text"), str):
            raise BadInput("there is no answer")
        return cells_chosen_in(answer["text"])
    pairs = answer["open"] if isinstance(answer["open"], list) else []
    # A data frame writes 3 as 3.0, and a model may put it in quotes.
    spelled = [" ".join(map(str, pair)) if isinstance(pair, list) else "" for pair in pairs]
    found = [
        re.fullmatch(r"(-?[0-9]{1,9})(?:\.0)? (-?[0-9]{1,9})(?:\.0)?", each) for each in spelled
    ]
    if not (found and all(found)):
        raise BadInput('"open" must be a list of cells, such as [[1, 3]]')
    return tuple((int(pair[1]) - 1, int(pair[2]) - 1) for pair in found if pair)


def _judged(needs: Need, position: Position, cells: Sequence[Cell]) -> Marked:
    """Where a cell is safe, only safe cells are right. Where none is, any guess but a bad one."""
    for cell in cells:
        if not (position.contains(cell) and position[cell] in COVERED):
            problem = "already open" if position.contains(cell) else "off the board"
            return Marked(needs, "illegal", tuple(cells), why=f"{cell_name(cell)} is {problem}")
    verdict = judge(position, cells)
    right = not (verdict.safe_waiting or verdict.is_mistake)
    excess = quick_verdict(verdict.odds, verdict.risk).excess if verdict.odds else 0.0
    return Marked(needs, "right" if right else "wrong", tuple(cells), excess)
