"""Going over a game: each of a person's clicks, in words, with the better move."""

from typing import Literal

from minesat.board import FLAG, cell_name
from minesat.coach.judge import Verdict, judge
from minesat.coach.judged_click import JudgedClick
from minesat.explanations.words import Line, marked
from minesat.explanations.words.figures import chance_in_words, risk_of
from minesat.explanations.words.wording import cell_list, plural
from minesat.game import PLAYER, Action, Game
from minesat.limits import checkpoint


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
            found = judge(self.record.position(number), action.open)
            self._judged[number] = action, found.in_fair_game() if self.game.setup.fair else found
        return self._judged[number][1]

    def verdicts(self) -> dict[int, Verdict]:
        """Of all a person's opens and chords."""
        actions = enumerate(self.record.actions)
        return {n: self.verdict(n) for n, action in actions if action.by == PLAYER and action.open}

    def mistakes(self) -> list[int]:
        return [number for number, verdict in self.verdicts().items() if verdict.is_mistake]

    def click(self, number: int) -> JudgedClick:
        """Precondition: that move opens something."""
        clue, position = self.record.actions[number].chorded, self.record.position(number)
        near = map(position.cell, position.around(position.index(clue))) if clue else ()
        flags = tuple(cell for cell in near if position[cell] == FLAG)
        return JudgedClick(position, self.verdict(number), flags)

    def lost_by(self) -> Literal["luck", "mistake"] | None:
        if not self.game.exploded:
            return None
        last = len(self.record) - 1
        is_mistake = self.record.actions[last].by == PLAYER and self.verdict(last).is_mistake
        return "mistake" if is_mistake and not self.best_guess_exploded(last) else "luck"

    def best_guess_exploded(self, number: int) -> bool:
        """Whether that move is a chord that lost on the very cell that was the best guess."""
        best, action = self.verdict(number).best, self.record.actions[number]
        fatal = number == len(self.record) - 1 and best and best.cell == self.game.exploded
        return bool(fatal) and len(action.open) > 1

    def judgement(self, number: int) -> Line:
        """It gives away no better move."""
        action = self.record.actions[number]
        if not action.open:
            return Line("You changed a flag.", marked("group", action.mark))
        verdict, name = self.verdict(number), cell_name(action.open[0])
        if action.chorded or len(action.open) > 1:
            on = f" on {cell_name(action.chorded)}" if action.chorded else ""
            name = f"the chord{on}, which opened {cell_list(action.open, 4)},"
        text = verdict_in_words(verdict, name)
        if wrong := self.click(number).wrong_flags:
            text += f" The flag at {cell_name(wrong[0])} was provably wrong."
        return Line(text, marked("mistake" if verdict.is_mistake else "group", action.open))

    def better(self, number: int, as_solver: bool = False) -> list[Line]:
        """The better move with its reasons, if there was one; and why a mine was provable."""
        lines = self.click(number).better(as_solver) if self.record.actions[number].open else []
        if lines and self.best_guess_exploded(number):
            return [Line("The best guess was one of its cells alone, and would have lost too.")]
        return lines

    def explain(self, number: int, as_solver: bool = False) -> list[Line]:
        """Both, with the click kept in sight."""
        said = self.judgement(number)
        better = self.better(number, as_solver)
        return [said, *(line.over(said.marks) if line.marks else line for line in better)]


def cost_in_words(verdict: Verdict) -> str:
    if verdict.basis == "risk" or verdict.best_chance is None:
        return f"It took {plural(round(100 * verdict.cost), 'point')} more risk than the best move."
    best, exact = verdict.best_chance.value, verdict.basis == "exact"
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
    if verdict.fair and verdict.safe_waiting:
        return f"A needless guess: {name} was not certain, and another cell was safe."
    if verdict.fair:
        return f"A forced guess: nothing was certainly safe, so in a fair game {name} is."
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
