"""Going over a game: each of a person's clicks, in words, with the better move."""

from minesat.board import FLAG, Cell, Position, cell_name
from minesat.coach.judge import Verdict, judge
from minesat.coach.lessons import PATTERNS, TOPICS, Lesson, lesson_in, lesson_of
from minesat.game import PLAYER, Action, Game
from minesat.limits import checkpoint
from minesat.solver.step import Guess
from minesat.words import Line, Marks, marked
from minesat.words.figures import chance_in_words, risk_of
from minesat.words.guesses import explain_guess
from minesat.words.wording import cell_list


class Review:
    """Verdicts on a game's clicks, each worked out once."""

    def __init__(self, game: Game) -> None:
        self.game, self.record = game, game.record
        self._judged: dict[int, tuple[Action, Verdict]] = {}

    def verdict(self, number: int) -> Verdict:
        """Precondition: that move opens something."""
        action = self.record.actions[number]
        if number not in self._judged or self._judged[number][0] is not action:
            checkpoint()
            self._judged[number] = action, judge(self.record.position(number), action.open)
        return self._judged[number][1]

    def verdicts(self) -> dict[int, Verdict]:
        """Of all a person's opens and chords."""
        actions = enumerate(self.record.actions)
        return {n: self.verdict(n) for n, action in actions if action.by == PLAYER and action.open}

    def mistakes(self) -> list[int]:
        return [number for number, verdict in self.verdicts().items() if verdict.is_mistake]

    def labels(self) -> dict[int, str]:
        """Of the clicks that have been judged, and not taken back since."""
        actions = self.record.actions
        return {
            number: verdict.label
            for number, (action, verdict) in self._judged.items()
            if number < len(actions) and actions[number] is action
        }

    def flags_trusted(self, number: int) -> list[Cell]:
        """Those round the clue, if that move is a chord."""
        clue, position = self.record.actions[number].chorded, self.record.position(number)
        near = map(position.cell, position.around(position.index(clue))) if clue else ()
        return [cell for cell in near if position[cell] == FLAG]

    def provably_wrong_flags(self, number: int) -> list[Cell]:
        odds = self.verdict(number).odds
        return [cell for cell in self.flags_trusted(number) if odds and odds.risk(cell) == 0]

    def best_guess_exploded(self, number: int) -> bool:
        """Whether that move is a chord that lost on the very cell that was the best guess."""
        best, action = self.verdict(number).best, self.record.actions[number]
        fatal = number == len(self.record) - 1 and best and best.cell == self.game.exploded
        return bool(fatal) and len(action.open) > 1

    def best_cell(self, number: int) -> Cell | None:
        """The best guess, or the simplest safe cell, where that move was a guess."""
        verdict = self.verdict(number)
        if self.best_guess_exploded(number):
            return None
        if verdict.best or not verdict.odds:
            return verdict.best.cell if verdict.best else None
        lesson = lesson_in(self.record.position(number), verdict.cell)
        return lesson and lesson.cell

    def lesson(self, number: int) -> Lesson | None:
        """What a needless guess overlooked: a wrong flag, a provable mine, or else a safe cell."""
        verdict, position = self.verdict(number), self.record.position(number)
        if wrong := self.provably_wrong_flags(number):
            return lesson_of(position, wrong[0], mined=False)
        if verdict.odds and verdict.odds.risk(verdict.cell) == 1:
            return lesson_of(position, verdict.cell, mined=True)
        return lesson_in(position, verdict.cell) if verdict.kind == "needless" else None

    def judgement(self, number: int) -> Line:
        """It gives away no better move."""
        action = self.record.actions[number]
        if not action.open:
            return Line("You changed a flag.", marked("group", action.mark))
        verdict, name = self.verdict(number), cell_name(action.open[0])
        if action.chorded or action.open[1:]:
            on = f" on {cell_name(action.chorded)}" if action.chorded else ""
            name = f"the chord{on}, which opened {cell_list(action.open, 4)},"
        text = verdict_in_words(verdict, name)
        if wrong := self.provably_wrong_flags(number):
            text += f" The flag at {cell_name(wrong[0])} was provably wrong."
        return Line(text, marked("mistake" if verdict.is_mistake else "group", action.open))

    def better(self, number: int, as_solver: bool = False) -> list[Line]:
        """The better move with its reasons, if there was one; and why a mine was provable."""
        verdict = self.verdict(number) if self.record.actions[number].open else None
        if verdict is None or not (verdict.cost or verdict.is_mistake):
            return []
        if self.best_guess_exploded(number):
            return [Line("The best guess was one of its cells alone, and would have lost too.")]
        if self.provably_wrong_flags(number) and (lesson := self.lesson(number)):
            return _way_to(lesson, as_solver)
        proved = self.lesson(number) if verdict.risk == 1 else None
        lines = proved.lines(as_solver) if proved and proved.proof.mined else []
        return lines + best_move(
            self.record.position(number), verdict.cell, verdict.best, as_solver
        )

    def explain(self, number: int, as_solver: bool = False) -> list[Line]:
        """Both, with the click kept in sight."""
        said = self.judgement(number)
        return [said, *(_over(said.marks, line) for line in self.better(number, as_solver))]


def _over(marks: Marks, line: Line) -> Line:
    return line._replace(marks={**marks, **line.marks}) if line.marks else line


def _way_to(lesson: Lesson, as_solver: bool) -> list[Line]:
    first, *rest = lesson.lines(as_solver)
    way = "" if lesson.topic in PATTERNS else f", by {TOPICS[lesson.topic]}"
    return [first.prefixed(f"{cell_name(lesson.cell)} is safe{way}. "), *rest]


def best_move(
    position: Position, near: Cell, guess: Guess | None, as_solver: bool = False
) -> list[Line]:
    """A safe cell with its proof, or else the best guess with its reasons."""
    if lesson := lesson_in(position, near):
        return _way_to(lesson, as_solver)
    return explain_guess(guess) if guess else []


def cost_in_words(verdict: Verdict) -> str:
    if verdict.basis == "risk" or verdict.standing is None:
        return f"It took {100 * verdict.cost:.0f} points more risk than the best move."
    best, exact = verdict.standing.value, verdict.basis == "exact"
    before = chance_in_words(best, exact)
    left = max(best - verdict.cost, 0.0)
    after = "0%" if verdict.risk == 1 else chance_in_words(left, exact)
    if before == after:
        return "It cost less than a point of the chance of winning."
    return f"It cut the chance of winning from {before} to {after.removeprefix('about ')}."


def verdict_in_words(verdict: Verdict, name: str) -> str:
    if verdict.odds is None:
        first = f"Your first click, {name}."
        return first if verdict.kind == "start" else f"Proved: {name} was certainly safe."
    risk = f"{name} had a risk of {risk_of(verdict.odds, verdict.risk)}"
    if verdict.risk == 1:
        sure = "was sure to hit a mine" if name.endswith(",") else "was provably a mine"
        return f"A needless loss: {name} {sure}. {cost_in_words(verdict)}"
    if verdict.unavoidable:
        return f"An unavoidable 50/50: {risk}. It had to be taken some time, so it cost nothing."
    if verdict.safe_waiting and not verdict.is_mistake:
        return f"A forced guess: {risk}. The safe cells could not have helped, so it cost nothing."
    if verdict.kind == "needless":
        return f"A needless guess: {risk}, while a cell was safe. {cost_in_words(verdict)}"
    if verdict.is_mistake:
        return f"A bad guess: {risk}, and another guess was better. {cost_in_words(verdict)}"
    judged = (
        "No cell was better." if verdict.cost == 0 else f"It was fair. {cost_in_words(verdict)}"
    )
    if verdict.cost == 0 and verdict.basis != "exact":
        judged = "No cell looked better."
    return f"A forced guess: {risk}. {judged}"
