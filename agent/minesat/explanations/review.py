"""Going over a game: what each of a person's clicks was worth, and how it all ended."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from minesat.board import DIGITS, Cell, Position, cell_name
from minesat.explanations.figures import risk_of
from minesat.explanations.history import GameHistory
from minesat.explanations.lines import Line, marked
from minesat.explanations.proofs import explain_proof
from minesat.explanations.words import count_of
from minesat.game import PLAYER, Action, Game
from minesat.limits import checkpoint
from minesat.solver.analysis import Analysis, analyze
from minesat.solver.counting.odds import Odds
from minesat.solver.methods import Methods
from minesat.solver.step import Proof


@dataclass(frozen=True)
class Verdict:
    kind: Literal["first", "proved", "forced", "needless"]
    cell: Cell
    risk: float
    analysis: Analysis


def judge(position: Position, opened: Sequence[Cell], methods: Methods) -> Verdict:
    """Of a chord's cells, the riskiest is the one judged."""
    analysis = analyze(position, methods)
    cell = max(opened, key=analysis.odds.risk)
    risk = analysis.odds.risk(cell)
    if not position.find(DIGITS):
        return Verdict("first", cell, risk, analysis)
    if risk == 0:
        return Verdict("proved", cell, risk, analysis)
    needless = analysis.odds.safe or risk == 1
    return Verdict("needless" if needless else "forced", cell, risk, analysis)


class Review:
    """Verdicts on a person's clicks, each worked out once."""

    def __init__(self, history: GameHistory) -> None:
        self.history = history
        self._judged: dict[int, tuple[Action, Verdict]] = {}

    def verdict(self, number: int) -> Verdict:
        record = self.history.record
        action = record.actions[number]
        if number not in self._judged or self._judged[number][0] is not action:
            verdict = judge(record.position(number), action.open, self.history.methods)
            self._judged[number] = action, verdict
        return self._judged[number][1]

    def kinds(self) -> dict[int, str]:
        """Of the clicks that have been judged, and not taken back since."""
        actions = self.history.record.actions
        return {
            number: verdict.kind
            for number, (action, verdict) in self._judged.items()
            if number < len(actions) and actions[number] is action
        }

    def explain(self, number: int) -> list[Line]:
        action = self.history.record.actions[number]
        if not action.open:
            return [Line("You changed a flag.", marked("group", action.mark))]
        verdict = self.verdict(number)
        lines = [Line(_verdict_in_words(verdict), marked("group", action.open))]
        if verdict.risk == 1 and isinstance(proof := verdict.analysis.why(verdict.cell), Proof):
            lines += explain_proof(proof)
        return lines

    def summary(self) -> list[Line]:
        """Of a finished game."""
        history, gambles = self.history, []
        for number, action in enumerate(history.record.actions):
            checkpoint()
            if action.by == "guess" and (guess := history.step(number).guess):
                gambles.append((guess.odds, guess.cell))
            elif action.by == PLAYER and action.open:
                verdict = self.verdict(number)
                if verdict.kind in ("forced", "needless"):
                    gambles.append((verdict.analysis.odds, verdict.cell))
        lines = [Line(outcome(history.game, gambles))]
        if kinds := list(self.kinds().values()):
            counts = (f"{kinds.count(kind)} {kind}" for kind in ("proved", "forced", "needless"))
            lines.append(Line(f"Your clicks: {', '.join(counts)}."))
        return lines


def _verdict_in_words(verdict: Verdict) -> str:
    odds, guess = verdict.analysis.odds, verdict.analysis.guess
    name, risk, safe = cell_name(verdict.cell), risk_of(odds, verdict.risk), odds.safe
    if verdict.kind == "first":
        return f"Your first click, {name}."
    if verdict.kind == "proved":
        return f"Proved: {name} was certainly safe."
    if verdict.risk == 1:
        wrong = [cell for cell, found in verdict.analysis.flags().items() if found == "wrong"]
        flags = f" The flag at {cell_name(wrong[0])} was wrong." if wrong else ""
        return f"A needless loss: {name} was provably a mine.{flags}"
    if verdict.kind == "needless":
        return f"A needless guess: {name} had a risk of {risk}, but {cell_name(safe[0])} was safe."
    if guess is None or guess.cell == verdict.cell:
        return f"A forced guess: {name}, at a risk of {risk}. The agent would have chosen it too."
    return (
        f"A forced guess: {name}, at a risk of {risk}. "
        f"The agent would have opened {cell_name(guess.cell)}, at {risk_of(odds, guess.risk)}."
    )


def outcome(game: Game, gambles: Sequence[tuple[Odds, Cell]]) -> str:
    """`gambles` are the cells that were opened unproved, each with the odds at the time."""
    if game.exploded and gambles and gambles[-1][0].risk(game.exploded) == 1:
        return f"Lost at {cell_name(game.exploded)}, which was provably a mine."
    ending = "Won" if game.won else "Stopped"
    ending = f"Lost at {cell_name(game.exploded)}" if game.exploded else ending
    if not gambles:
        return f"{ending} without a guess."
    survival = math.prod(1 - odds.risk(cell) for odds, cell in gambles)
    roughest = min((odds for odds, _ in gambles), key=lambda odds: odds.exact)
    guesses = count_of(len(gambles), "guess", "guesses")
    them = "it" if len(gambles) == 1 else "them all"
    chance = risk_of(roughest, survival)
    return f"{ending} after {guesses}; the chance of surviving {them} was {chance}."
