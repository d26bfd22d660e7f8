"""Why this guess, and not another."""

from minesat.board import cell_name
from minesat.explanations.words import Line, percent, plural, power_of_ten
from minesat.solver.counting.odds import SHOWN_TO, Odds
from minesat.solver.step import Guess, Rival

COUNTED_BY = {
    "exact": "counted exactly",
    "enumerate": "counted exactly, by enumeration",
    "approxmc": "estimated by ApproxMC",
    "estimate": "estimated by message passing",
}


def _figure(odds: Odds, risk: float) -> str:
    return percent(risk) if odds.exact else f"{odds.rounded(risk):.0%}"


def risk_of(odds: Odds, risk: float) -> str:
    if odds.exact or risk in (0, 1):
        return percent(risk)
    shown, (step, _) = odds.rounded(risk), SHOWN_TO[odds.counter]
    if abs(shown - risk) <= step / 2 + 1e-9:
        return f"about {shown:.0%}"
    return f"perhaps {shown:.0%} or {'less' if risk < shown else 'more'}"


def huge_count(odds: Odds) -> str | None:
    """As a power of ten, if the count is not worth working out in full."""
    if odds.log10_layouts <= 15:
        return None
    log10 = odds.log10_layouts  # message passing is lucky to get the exponent right
    return f"1e{log10:.0f}" if odds.counter == "estimate" else power_of_ten(log10)


def layouts_of(odds: Odds) -> str:
    what = "layout" if odds.position.mines is not None else "model"
    huge = huge_count(odds)
    count = f"{huge} {what}s" if huge else plural(odds.layouts_in_budget()[0], what)
    return f"{'' if odds.exact else 'about '}{count}, {COUNTED_BY[odds.counter]}"


def explain_guess(guess: Guess) -> list[Line]:
    odds, name = guess.odds, cell_name(guess.cell)
    opening = "Nothing is certainly safe." if odds.exact else "Nothing was proved safe."
    if odds.safe:
        opening = "A safe cell was to be had."
    choice = f"Guess {name}: risk {risk_of(odds, guess.risk)}, {COUNTED_BY[odds.counter]}."
    return [Line(f"{opening} {choice} {_why(guess)}", group=[guess.cell])]


def _why(guess: Guess) -> str:
    fixed = {
        "random": "It is drawn at random.",
        "replayed": "That is the move that was played.",
        "safest": "No cell is safer.",
        "toss": "It is either safe or part of a coin toss that no clue can ever settle, "
        "so it costs nothing to take now, and what it shows comes free.",
    }
    if guess.reason in fixed or not guess.rivals:
        return fixed.get(guess.reason, "")
    chosen = guess.rivals[0]
    safest = min(guess.rivals, key=lambda rival: round(rival.risk, 9))
    passed_over = f"{cell_name(safest.cell)} is safer, at {percent(safest.risk)}, but"
    if chosen.win is not None and safest.win is not None:
        closed = "This region is closed, so it is solved by itself. " * (guess.reason == "region")
        prize = "clears it" if closed else "wins"
        text = f"{closed}With perfect play it {prize} {percent(chosen.win)} of the time"
        if safest is chosen:
            return f"{text}, and no cell does better."
        if safest.win == chosen.win:
            return f"{text}. {passed_over} does no better."
        return f"{text}. {passed_over} {prize} only {percent(safest.win)}."
    if safest is not chosen:
        return f"{passed_over} {_shortcoming(safest, chosen)}."
    follows = f"a safe cell follows {percent(chosen.progress or 0)} of the time"
    if not chosen.progress:
        follows = "it leaves the best next guess"
    return f"No useful cell is safer, and it scores best looking ahead: {follows}."


def _shortcoming(safest: Rival, chosen: Rival) -> str:
    if not safest.live:
        return "it can show only one number, so it would teach nothing"
    if chosen.relief - safest.relief > (chosen.risk - safest.risk) / 2:
        return f"{cell_name(chosen.cell)} heads off a coin toss that would be likely to come later"
    if (chosen.progress or 0) > (safest.progress or 0):
        return (
            f"it leads to a safe cell {percent(safest.progress or 0)} of the time, "
            f"against {percent(chosen.progress or 0)}"
        )
    return f"{cell_name(chosen.cell)} leaves more to go on afterwards"


def rivals_table(guess: Guess) -> list[list[str]]:
    """A header and a row for each rival, with only the columns that this guess has."""
    columns = {
        "cell": [cell_name(rival.cell) for rival in guess.rivals],
        "risk": [_figure(guess.odds, rival.risk) for rival in guess.rivals],
        "progress": [percent(min(r.progress, 1)) for r in guess.rivals if r.progress is not None],
        "score": [
            f"{100 * r.score:.1f}" if r.live else "dead"
            for r in guess.rivals
            if r.score is not None
        ],
        "clears" if guess.reason == "region" else "wins": [
            percent(rival.win) for rival in guess.rivals if rival.win is not None
        ],
    }
    filled = [[name, *values] for name, values in columns.items() if values]
    return [list(row) for row in zip(*filled, strict=True)]


def rivals_lines(guess: Guess) -> list[str]:
    return ["".join(f"{text:>9}" for text in row)[2:] for row in rivals_table(guess)]
