"""Clicks in words: why the efficient style makes one, and a few that go together."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import TYPE_CHECKING

from minesat.board import DIGITS, HIDDEN, SAFE, Cell, Click, Position, cell_name
from minesat.explanations.words.lines import Line, Mark, marked
from minesat.explanations.words.wording import cell_list, count_of, in_words, plural, sentence
from minesat.messages import joined
from minesat.solver.step import EfficientStep, Saving

if TYPE_CHECKING:
    from minesat.clicks import ClickPlan

WORTH_MENTIONING = 0.15  # the chance of a zero


def explain_click(step: EfficientStep) -> list[Line]:
    flags = step.geometry.cells_in(step.to_flag)
    marks = marked("open", step.open) | marked("flag", flags)
    if step.chord is None:
        reasons = _why_open(step.open[0], step.saving) if step.saving else ""
        return [Line(f"Open {cell_name(step.open[0])}. {reasons}".strip(), marks)]
    marks[step.chord] = Mark("chord", "A")
    number = f"the {step.saving.position[step.chord]} at " if step.saving else ""
    chord = f"chord {number}{cell_name(step.chord)}"
    said = [f"Flag {cell_list(flags)}, and {chord}." if flags else f"{sentence(chord)}."]
    if step.saving:
        said.append(_sum_for(step, step.saving))
        for flag in flags:
            users = _later_users(flag, step, step.saving.position)
            said += [_use_of(flag, users, step.saving.position)] if users else []
            marks = marked("clue", [c for c in users if step.saving.position[c] in DIGITS]) | marks
    return [Line(" ".join(said), marks)]


def _sum_for(step: EfficientStep, saving: Saving) -> str:
    cost, worth = len(step.clicks), round(saving.worth, 1)
    paid = f"That is {count_of(cost, 'click')} for {count_of(len(step.open), 'cell')}"
    singly = f"{paid}. Without a chord they would take about {worth:g}"
    if len(step.open) - worth >= 0.5:
        singly += ", since openings may show some"
    if worth > cost:
        return f"{singly}, so it saves about {round(worth - cost, 1):g}."
    return f"{singly}, so it pays only by the chords that it may lead to."


def _near(cell: Cell, position: Position) -> list[Cell]:
    return [position.cell(index) for index in position.around(position.index(cell))]


def _later_users(flag: Cell, step: EfficientStep, position: Position) -> list[Cell]:
    """The safe cells beside a flag that will still have two cells or more to open."""

    def shut_round(cell: Cell) -> int:
        return sum(
            position[c] in HIDDEN + SAFE for c in _near(cell, position) if c not in step.open
        )

    safe = [cell for cell in _near(flag, position) if position[cell] in DIGITS + SAFE]
    return [cell for cell in safe if shut_round(cell) > 1]


def _use_of(flag: Cell, users: list[Cell], position: Position) -> str:
    named = [f"the {position[c]} at {cell_name(c)}" for c in users if position[c] in DIGITS]
    if shut := [cell for cell in users if position[cell] == SAFE]:
        named.append(f"{cell_list(shut)} once {'they are' if len(shut) > 1 else 'it is'} open")
    return f"The flag at {cell_name(flag)} can serve again, for {joined(named)}."


def _why_open(cell: Cell, saving: Saving) -> str:
    position = saving.position
    near = [position[other] for other in _near(cell, position)]
    reasons = []
    if saving.opening == 1:
        reasons.append("It is sure to be a zero, which opens its neighbours for nothing.")
    elif saving.opening >= WORTH_MENTIONING:
        chance = round(min(saving.opening, 0.9), 1)
        reasons.append(f"Its chance of being a zero is roughly {chance:.0%}.")
    if unknown := near.count(HIDDEN):
        reasons.append(f"Its number will tell about {count_of(unknown, 'undecided cell')}.")
    elif near.count(SAFE) > 1 and saving.opening < 1:
        reasons.append(f"It can then be chorded, for {in_words(near.count(SAFE))} more cells.")
    reasons = reasons or ["No chord looks likely to open it for less."]
    if waiting := position.cells.count(SAFE) - 1:
        reasons.append(f"{sentence(count_of(waiting, 'other safe cell'))} can wait.")
    return " ".join(reasons)


def explain_way(clicks: Sequence[Click], opening: str) -> Line:
    """Each cell that is clicked gets a letter, in order."""
    letters = dict(zip(dict.fromkeys(cell for _, cell in clicks), ascii_uppercase, strict=False))
    marks = {cell: Mark(do, letters.get(cell, "")) for do, cell in clicks}
    plain = [str(click) for click in clicks]
    lettered = [f"{do} {{{letters[cell]}}}" for do, cell in clicks if cell in letters]
    with_letters = f"{opening}: {', '.join(lettered)}." if len(lettered) == len(plain) else ""
    return Line(f"{opening}: {'; '.join(plain)}.", marks, with_letters)


def plan_in_words(plan: "ClickPlan") -> str:
    least = "No play has fewer." if plan.proved else "It is not proved that no play has fewer."
    efficiency = f", an efficiency of {plan.bbbv / plan.clicks:.0%}" if plan.clicks else ""
    return f"{plural(plan.clicks, 'click')} for a 3BV of {plan.bbbv:,}{efficiency}. {least}"
