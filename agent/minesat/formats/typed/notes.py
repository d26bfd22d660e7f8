"""What is said of a reading: what it assumed, or what would tell it from another."""

from itertools import pairwise

from minesat.formats.typed.candidates import CandidateBoard
from minesat.formats.typed.lines import BLANK
from minesat.formats.typed.symbols import assumptions, question_about
from minesat.terms import Phrase, Setting, joined, ranges


def notes_on(candidate: CandidateBoard) -> list[Phrase]:
    """At most one line for what was assumed, and one for what was passed over."""
    sheet, notes = candidate.sheet, list[Phrase]()
    if assumed := _assumed(candidate):
        notes.append(("; ".join(assumed),))
    aside = list(sheet.set_aside)
    if numbers := [line.number for line in sheet.passed_over]:
        aside.append(f"{'line' if len(numbers) == 1 else 'lines'} {ranges(numbers, 'and', most=4)}")
    if aside:
        notes.append((f"passed over: {joined(aside)}",))
        if len(sheet.header) % 2 == 0 and any("mines" in n.text.lower() for n in sheet.passed_over):
            notes[-1] += ("; a total goes in ", Setting("mines"))
    return notes


def _assumed(candidate: CandidateBoard) -> list[str]:
    sheet, meaning = candidate.sheet, candidate.spelling.meaning
    assumed = assumptions(candidate.spelling)
    if meaning.get("m") == "?" or (meaning.get("M") == "?" and len(sheet.header) < 3):
        letter = "m" if "m" in meaning else "M"
        assumed.append(f"{letter!r} is read as hidden, though some programs mean a known mine")
    if len(sheet.header) == 1:
        assumed.append(f"{sheet.header[0]} is taken as the total")
    if sheet.parted and any(b.number - a.number > 1 for a, b in pairwise(sheet.rows)):
        assumed.append("the rows above and below the blank line are read as one board")
    return assumed


def doubt_about(candidate: CandidateBoard, had_rivals: bool) -> Phrase | None:
    """For a reading that no layout fits. None if it rests on nothing, so the board is at fault."""
    said = "no layout fits, which may be because "
    if guessed := list(candidate.spelling.guessed):
        return (f"{said}{assumptions(candidate.spelling)[0]}, though ", *question_about(guessed[0]))
    if notes := notes_on(candidate):
        return (f"{said}of what was assumed ({notes[0][0]})",)
    if had_rivals:
        return (f"{said}labels or a header are read as cells: put the size above the grid",)
    return None


def question_between(one: CandidateBoard, other: CandidateBoard) -> Phrase:
    """What would settle which of two readings is meant."""
    for symbol in one.spelling.guessed | other.spelling.guessed:
        meanings = one.spelling.meaning.get(symbol), other.spelling.meaning.get(symbol)
        if None not in meanings and meanings[0] != meanings[1]:
            return question_about(symbol)
    lines, rival_lines = ({row.number for row in each.sheet.rows} for each in (one, other))
    disputed = min(lines ^ rival_lines, default=None)
    if one.sheet.header != other.sheet.header and disputed:
        either = Setting("header", True), " or ", Setting("header", False)
        return (f"line {disputed} may be a header or a row: use ", *either)
    sizes = [f"{len(each.sheet.rows[0].cells)}x{len(each.sheet.rows)}" for each in (one, other)]
    if sizes[0] == sizes[1]:
        return ("it can be read as two boards: keep one grid, with commas between its cells",)
    if disputed:
        cause = f"line {disputed} may be a row or not"
    elif BLANK in one.spelling.meaning | other.spelling.meaning:
        cause = "some blanks may be cells or only spacing"
    else:
        cause = "a column may be cells or labels"
    within = "".join(f" within {thing}" for thing in one.sheet.set_aside if "frame" in thing)
    return (f"{cause}{within}: put the size on a line above the grid, {sizes[0]} or {sizes[1]}",)
