"""Risks and counts, with no more digits than their counter supports."""

from minesat.explanations.words.doubts import if_read_rightly
from minesat.explanations.words.wording import percent, plural, power_of_ten
from minesat.solver.counting.odds import UNPROVED, Odds
from minesat.solver.step import Guess, Measured

COUNTED_BY = {
    "exact": "counted exactly",
    "enumerate": "counted exactly, by enumeration",
    "approxmc": "estimated by ApproxMC",
    "estimate": "estimated by counting windows",
}


def bare_risk(odds: Odds, risk: float) -> str:
    return percent(risk) if odds.exact else f"{odds.rounded(risk):.0%}"


def risk_of(odds: Odds, risk: float) -> str:
    if risk in (UNPROVED, 1 - UNPROVED) and odds.position.in_doubt:
        return f"{risk:.0%} {if_read_rightly(odds)}"
    if odds.exact or risk in (0, 1):
        return percent(risk)
    if 0.005 <= risk <= 0.995:
        return f"about {odds.rounded(risk):.0%}"
    return "about 1% or less" if risk < 0.5 else "about 99% or more"


def safer_in_words(odds: Odds, risk: float) -> str:
    """Of a guess's rival. Two estimates can differ by noise alone."""
    return f"{'is' if odds.exact else 'looks'} safer, at {risk_of(odds, risk)}"


def risk_of_guess(guess: Guess) -> str:
    return "not known closely" if guess.stated_risk is None else risk_of(guess.odds, guess.risk)


def huge_count(odds: Odds) -> str | None:
    """As a power of ten, if the count is not worth working out in full."""
    if odds.log10_layouts <= 15:
        return None
    log10 = odds.log10_layouts  # an estimate's first digit cannot be trusted
    return f"1e{log10:.0f}" if odds.counter == "estimate" else power_of_ten(log10)


def layouts_of(odds: Odds) -> str:
    what = "layout" if odds.position.mines is not None else "model"
    huge = huge_count(odds)
    count = f"{huge} {what}s" if huge else plural(odds.layouts_in_budget()[0], what)
    return f"{'' if odds.exact else 'about '}{count}, {COUNTED_BY[odds.counter]}"


def chance_in_words(value: float, exact: bool) -> str:
    """An estimate is good to a point or two, so it gets no decimals and is never 0 or 100."""
    return percent(value) if exact else f"about {min(max(round(100 * value), 1), 99)}%"


def with_margin(estimate: Measured, sign: str = "") -> str:
    """In percent."""
    value, low, high = estimate
    return f"{100 * value:{sign}.1f} ± {100 * (high - low) / 2:.1f}"


def points(lead: Measured) -> str:
    return f"{with_margin(lead)} points"
