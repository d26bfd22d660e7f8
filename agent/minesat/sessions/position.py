"""A position from elsewhere, and the edits made to it."""

from dataclasses import replace
from typing import NamedTuple

from minesat.agent import Agent
from minesat.board import DIGITS, FLAG, HIDDEN, MINE, WALL, Cell, Position, edges_named
from minesat.checks import require_choice
from minesat.coach.history import Deductions
from minesat.coach.last_click import LastClick
from minesat.errors import BadInput, Cancelled, ImpossiblePosition, MinesatError, OutOfBudget
from minesat.formats import BoardFile, Reading
from minesat.formats.board_file import Loss
from minesat.sessions.base import Preferences, action
from minesat.sessions.draft import Draft
from minesat.sessions.guessing import GuessingSession
from minesat.sessions.view import Aside, View
from minesat.solver.advice import resting_on_total
from minesat.solver.proofs.clash import Refused
from minesat.words import Line, marked, marks_of
from minesat.words.cells import explain_analysis, explain_counter_total, next_cell, next_move
from minesat.words.wording import cell_list, sentence

OVERVIEW = -1  # a position's findings all at once, before its first deduction
HOW_TO_CHECK = (
    "Type what the cell under the cursor shows: 0 to 8, f for a flag, or space if it is hidden. "
    "Enter keeps it as it was read, and a keeps them all."
)
NOT_WHOLE = (
    "A safe cell may have been out of sight, so only a whole board can be judged. If this one is "
    "whole, say that no edge is cut."
)
WHICH_MINE = "The picture does not show which mine was hit. Go to it, and press H."


class Analysed(NamedTuple):
    """What came of analysing a draft: its deductions, or else why there are none."""

    deductions: Deductions | None
    lines: list[Line]  # on what was read or assumed, or on the problem


class PositionSession(GuessingSession):
    """An edit is always kept, even one that makes the position impossible."""

    kind = "position"

    def __init__(self, draft: Draft, agent: Agent, preferences: Preferences) -> None:
        super().__init__(agent, preferences, (0, 0))
        self.drafts = [draft]
        self._leading = True  # the cursor goes to what stands in the way, or to a picture's answer
        self._typed_a_row = False  # and so the cursor has already gone on to the next
        self._restart()

    def _restart(self) -> None:
        self.index = OVERVIEW
        self._findings: Analysed | None = None
        self._interrupted = False
        cursor = (
            self.cursor if self.cursor and self.draft.position.contains(self.cursor) else (0, 0)
        )
        self.cursor = next(iter(self.draft.unsure), cursor)

    @property
    def adviser(self) -> Agent:
        return self.agent.for_one_question()

    @property
    def draft(self) -> Draft:
        return self.drafts[-1]

    @property
    def position(self) -> Position:
        return self.board_view().position if self.index != OVERVIEW else self.draft.position

    @property
    def has_own_work(self) -> bool:
        return len(self.drafts) > 1

    @property
    def history(self) -> Deductions | None:
        return self._found().deductions

    def _found(self) -> Analysed:
        self._findings = self._findings or self._analysed()
        return self._findings

    def _analysed(self) -> Analysed:
        position, unsure = self.draft.position, self.draft.unsure
        if unsure:
            text = f"{cell_list(unsure)} could not be read for sure. {HOW_TO_CHECK}"
            return Analysed(None, [Line(text, marked("unsure", unsure))])
        try:
            deductions = Deductions(position, self.adviser)
            said = [" ".join(self.draft.notes)] if self.draft.notes else []
            if self.draft.total_from_counter:
                resting = resting_on_total(deductions.analysis, self.agent, from_counter=True)
                said.append(explain_counter_total(position.mines, resting or ()))
            return Analysed(deductions, [*map(Line, said)])
        except Cancelled:  # perhaps only to let something else go first, so it is tried again
            self._interrupted = True
            raise
        except MinesatError as error:
            clues = error.clash.clues if isinstance(error, Refused) else ()
            text = f"{sentence(error.for_people())}. Edit on, or undo with z."
            return Analysed(None, [Line(text, marked("clue", clues))])

    def saved(self) -> tuple[str, str]:
        return "position.txt", f"{self.draft.position}\n"

    def _go(self, index: int) -> None:
        super()._go(index)
        if index < 0 or self.history is None:
            self.index = OVERVIEW

    def _board_view(self) -> View:
        view, draft, history = self._plain_view(), self.draft, self.history
        length = len(history.record) if history else 0
        return replace(view, length=length, screenshot=draft.screenshot, corrected=draft.corrected)

    def _plain_view(self) -> View:
        (history, said), position, title = self._found(), self.draft.position, self.draft.title
        if history is None:
            if self._leading and not self.draft.unsure:
                self.cursor = next(filter(position.contains, marks_of(said)), self.cursor)
            self._leading = bool(self.draft.unsure)
            return View(
                title,
                OVERVIEW,
                position,
                "Check the reading" if self.draft.unsure else "No answer",
                said,
            )
        if self._leading and self.draft.screenshot:
            hit = self.draft.loss and next(iter(self.draft.loss.hit), None)
            self.cursor = hit or next_cell(history.analysis) or self.cursor
        self._leading = False
        if 0 <= self.index < len(history.record):
            return self._agent_step(title, history)
        if self.draft.loss and self.index == OVERVIEW:
            heading, lines = _last_click(position, self.draft.loss)
            return View(title, OVERVIEW, position, heading, [*lines, *said])
        at_end, (found, *rest) = self.index != OVERVIEW, explain_analysis(history.analysis)
        return View(
            title,
            self.index,
            history.latest.inside if at_end else position,
            "Nothing more follows" if at_end else next_move(history.analysis),
            [found, *said, *rest],
            tuple(history.record.actions) if at_end else (),
            guess=history.analysis.guess,
            odds=history.analysis.odds,
            at_end=at_end,
        )

    def _edit(self, draft: Draft) -> None:
        self.forget_view()
        self.drafts.append(draft)
        self._restart()

    def replace_board(self, board: BoardFile) -> None:
        """As one more edit, which can be undone."""
        self._leading = True
        self._edit(Draft.of(board))

    @action("looks")
    def point(self, cell: Cell) -> None:
        self._typed_a_row = False
        super().point(cell)

    @action("looks")
    def dismiss(self) -> None:
        """An analysis that was cut short is given up."""
        super().dismiss()
        if self._interrupted and not self._findings:
            self._findings = Analysed(None, [Line("It was stopped. Edit on, or undo with z.")])

    @action("moves")
    def put(self, symbol: str) -> None:
        """In the cell under the cursor."""
        require_choice("symbol", symbol, [*DIGITS, HIDDEN, FLAG, MINE, WALL])
        self._edit(self.draft.with_cell(self.cursor or (0, 0), symbol))

    @action("moves")
    def type(self, symbol: str) -> None:
        """And go on: to the next doubtful cell if there was one, and otherwise as in a text."""
        checking = self._leading = bool(self.draft.unsure)
        self.put(symbol)
        if not checking:
            self._move_along(1)

    @action("moves")
    def rub_out(self) -> None:
        self._move_along(-1)
        self.put(HIDDEN)

    @action("looks")
    def next_row(self) -> None:
        """Or keep a doubtful cell as it was read."""
        position, cursor = self.draft.position, self.cursor or (0, 0)
        if self.draft.unsure:
            self.put(position[cursor])
        elif not self._typed_a_row:
            self.cursor = min(cursor[0] + 1, position.height - 1), 0
        self._typed_a_row = False

    def _move_along(self, by: int) -> None:
        board = self.draft.position
        self.cursor = board.cell(
            min(max(board.index(self.cursor or (0, 0)) + by, 0), board.size - 1)
        )
        self._typed_a_row = by > 0 and self.cursor[1] == 0

    @action("looks")
    def accept_reading(self) -> None:
        if self.draft.unsure:
            self._edit(self.draft._replace(unsure=()))

    @action("moves")
    def set_total(self, mines: int | None) -> None:
        self._edit(self.draft.with_total(mines))

    @action("moves")
    def set_left(self, left: int | None) -> None:
        """What the game's counter shows."""
        self.set_total(Reading(left=left).total_in(self.draft.position))

    @action("moves")
    def set_cut(self, edges: str) -> None:
        """Those beyond which the board goes on, with commas between."""
        self._edit(self.draft.with_cut(edges_named(edges)))

    @action("moves")
    def name_hit(self) -> None:
        """The cell under the cursor is the mine that lost the game."""
        cell, loss = self.cursor or (0, 0), self.draft.loss
        self.draft.position.require_covered(self.draft.position.index(cell))
        self._edit(self.draft._replace(loss=Loss(loss.mines if loss else (cell,), (cell,), ())))

    @action("moves")
    def undo(self) -> None:
        self.drafts = self.drafts[:-1] or self.drafts
        self._restart()


def _last_click(position: Position, loss: Loss) -> Aside:
    if position.cut or len(loss.hit) != 1:
        said = NOT_WHOLE if position.cut else WHICH_MINE
        return Aside("This game is lost", [Line(said, marked("known mine", loss.mines))])
    try:
        click = LastClick.of(position, loss)
    except (BadInput, ImpossiblePosition, OutOfBudget) as error:
        return Aside("This game is lost", [Line(f"{sentence(error.for_people())}.")])
    (verdict, *rest), hit = click.lines(), marked("hit", loss.hit)
    better = [line._replace(marks={**hit, **line.marks}) for line in click.better]
    heading = "Lost by a mistake" if click.verdict.is_mistake else "Lost by bad luck"
    return Aside(heading, [Line(verdict, hit), *better, *map(Line, rest)])
