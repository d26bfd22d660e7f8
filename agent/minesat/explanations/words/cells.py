"""Answers to a person's questions: about one cell, or the whole position."""

from collections.abc import Sequence

from minesat.board import DIGITS, FLAG, MINE, WALL, Cell, Position, cell_name, surroundings_of
from minesat.explanations.words.chains import as_supposed
from minesat.explanations.words.clauses import clauses_of, equation
from minesat.explanations.words.doubts import assumed_by, if_read_rightly, settled_if_read_rightly
from minesat.explanations.words.figures import (
    chance_in_words,
    layouts_of,
    risk_of,
    risk_of_guess,
)
from minesat.explanations.words.guesses import explain_guess
from minesat.explanations.words.lines import Line, marked
from minesat.explanations.words.naming import clue_name
from minesat.explanations.words.proofs import explain_proof
from minesat.explanations.words.rivals import hazards_lines
from minesat.explanations.words.wording import are, cell_list, count_of, sentence
from minesat.solver.advice import Advice
from minesat.solver.analysis import Analysis, Doubt, analyze
from minesat.solver.chances import chance_of
from minesat.solver.components import constraint_at
from minesat.solver.counting.odds import Odds
from minesat.solver.hazards import hazards_of
from minesat.solver.logic.encodings import name_of
from minesat.solver.methods import Methods
from minesat.solver.position_chance import Chance

MINES_BEYOND = "They may have more mines beyond the edge."


def explain_odds(odds: Odds, position: Position | None = None) -> Line:
    """The mines that `position` already marks are passed over, and its right flags left alone."""
    mines = [cell for cell in odds.mines if position is None or position[cell] != MINE]
    new = [cell for cell in mines if position is None or position[cell] != FLAG]
    said = [
        f"Safe: {cell_list(odds.safe) or 'none'}. Mines: {cell_list(mines, 5) or 'none'}.",
        *(f"{line}." for line in likely_lines(odds)),
        f"Count: {layouts_of(odds)}.",
        assumed_by(odds),
    ]
    return Line(" ".join(filter(None, said)), marked("safe", odds.safe) | marked("mine", new))


def likely_lines(odds: Odds, most: int = 8) -> list[str]:
    found = {"Safe": odds.if_read_rightly(False), "Mines": odds.if_read_rightly(True)}
    return [
        f"{what} {if_read_rightly(odds)}: {cell_list(cells, most)}"
        for what, cells in found.items()
        if cells
    ]


def explain_analysis(analysis: Analysis) -> list[Line]:
    odds = analysis.odds
    found = explain_odds(odds, analysis.position)
    wrong = [cell for cell, verdict in analysis.flags().items() if verdict == "wrong"]
    flags = [f"Wrong flags: {cell_list(wrong)}."] if wrong else []
    brief = [*flags, "Every cell is settled." if odds.is_settled else "", assumed_by(odds) or ""]
    brief += [] if odds.exact else ["The risks are estimates."]
    dead, tosses = hazards_of(odds)
    hazards = marked("dead", dead) | marked("toss", [cell for toss in tosses for cell in toss])
    first = Line(
        " ".join([found.text, *flags]),
        hazards | dict(found.marks),
        headline=Line(" ".join(filter(None, brief)), found.marks),
    )
    guessed = explain_guess(analysis.guess) if analysis.guess else []
    listed = (Line(f"{text}.", detail=True) for text in hazards_lines(odds))
    return [first, *(line.over(found.marks) for line in guessed), *listed]


def explain_cell(
    position: Position,
    cell: Cell,
    methods: Methods,
    as_solver: bool = False,
    with_clauses: bool = True,
) -> list[Line]:
    if position[cell] in DIGITS and cell in position.doubtful_cells:
        said = f"{cell_name(cell)} seems to show {position[cell]}. No proof uses it until that is"
        return [Line(f"{said} confirmed.", marked("unsure", [cell]))]
    if position[cell] in DIGITS:
        return _explain_clue(surroundings_of(position), cell, methods, with_clauses)
    if position[cell] == WALL:
        return [Line(f"{cell_name(cell)} is a wall: it is no clue, and holds no mine.")]
    answer = analyze(position, methods, with_guess=False).why(cell)
    chance = None if position.in_doubt else chance_of(position, cell, methods.guesser)
    if isinstance(answer, Doubt):
        first, *rest = explain_doubt(answer, position.find(MINE), position.find(FLAG))
        return [first._replace(text=f"{first.text} {explain_chance(chance)}".strip()), *rest]
    first, *rest = explain_proof(answer, as_solver, asked=True)
    winning = (
        f"; chance of winning {chance_in_words(*chance)}" if chance and not answer.mined else ""
    )
    return [first.prefixed(f"Risk {int(answer.mined):.0%}{winning}. "), *rest]


def explain_chance(chance: Chance | None) -> str:
    if chance is None:
        return ""
    play = "with perfect play" if chance.exact else "an estimate"
    return f"The chance of winning by opening it is {chance_in_words(*chance)} ({play})."


def risk_of_doubt(doubt: Doubt) -> str:
    risk = risk_of(doubt.odds, doubt.risk)
    return f"very roughly {doubt.risk:.0%}" if doubt.cell in doubt.odds.rough else risk


def explain_doubt(
    doubt: Doubt, known: Sequence[Cell] = (), flagged: Sequence[Cell] = ()
) -> list[Line]:
    if said := settled_if_read_rightly(doubt.odds, doubt.cell):
        return [Line(said)]
    name, risk = cell_name(doubt.cell), risk_of_doubt(doubt)
    with_mine, without = (
        sorted(set(layout.mines).difference(known)) for layout in (doubt.with_mine, doubt.without)
    )
    flags = as_supposed(flagged, False)  # until the layout puts a mine under one
    beyond = f" {MINES_BEYOND}" if doubt.odds.position.cut else ""
    clear = flags | as_supposed(without, True) | as_supposed([doubt.cell], False)
    return [
        Line(f"{name} is uncertain, with a risk of {risk}. Two layouts that fit show it.{beyond}"),
        Line(
            f"A layout with a mine at {name}.", flags | as_supposed(with_mine, True), supposed=True
        ),
        Line(f"A layout with no mine at {name}.", clear, supposed=True),
    ]


def _explain_clue(
    position: Position, cell: Cell, methods: Methods, with_clauses: bool
) -> list[Line]:
    clue = constraint_at(position, position.index(cell))
    name = sentence(clue_name(position, clue))
    marks = marked("clue", [cell]) | marked("group", map(position.cell, clue.cells))
    if not clue.cells:
        return [Line(f"{name} has no undecided neighbour.", marks)]
    if not with_clauses:
        among = cell_list([*map(position.cell, clue.cells)], 8)
        return [Line(f"{name} needs {count_of(clue.need, 'mine')} among {among}.", marks)]
    text = f"{name} says {equation(position, clue)}."
    if methods.prover == "z3" or methods.encoding == "native":
        return [Line(f"{text} The solver takes that as it is, with no clauses.", marks)]
    clauses = clauses_of(position, clue, methods.encoding)
    heading = f"In the {name_of(methods.encoding)} encoding, {count_of(len(clauses), 'clause')}:"
    return [Line(f"{text} {heading} {' '.join(clauses)}", marks)]


def explain_counter_total(odds: Odds, resting: Sequence[Cell], most: int = 8) -> str:
    """Nothing if no certain cell rests on it."""
    cells = cell_list([cell for cell in resting if odds.risk(cell) in (0, 1)], most)
    return cells and f"The total is read from the counter. These certain cells rest on it: {cells}."


def next_cell(analysis: Analysis) -> Cell | None:
    """A cell that has a wrong flag on it comes last."""
    guessed = analysis.guess.cell if analysis.guess else None
    return min(analysis.odds.safe, key=lambda c: analysis.position[c] == FLAG, default=guessed)


def next_move(analysis: Analysis) -> str:
    """In one line."""
    safe, guess = analysis.odds.safe, analysis.guess
    if safe and (cell := next_cell(analysis)):
        name, flagged = cell_name(cell), analysis.position[cell] == FLAG
        move = f"Take the flag off {name} and open it" if flagged else f"Open {name}"
        more = (
            f", and so {'are' if len(safe) > 2 else 'is'} {len(safe) - 1:,} more"
            if len(safe) > 1
            else ""
        )
        return f"{move}: it is certainly safe{more}."
    if guess:
        name, flagged = cell_name(guess.cell), analysis.position[guess.cell] == FLAG
        if guess.reason == "assumed":
            return f"{name} is safe {if_read_rightly(guess.odds)}."
        move = f"Take the flag off {name} and guess it" if flagged else f"Guess {name}"
        return f"{move}: its risk is {risk_of_guess(guess)}."
    return "There is nothing left to open."


def explain_if_whole(advice: Advice) -> str:
    found = [are(cells, mined) for mined in (False, True) if (cells := advice.more_if_whole(mined))]
    if not (found and advice.analysis.position.cut):
        return ""
    return f"If the board is whole after all, then also {', and '.join(found)}."
