"""A guess at a glance: what to click, its risk, and the one reason that it beats its rival."""

from minesat.board import HIDDEN, cell_name
from minesat.explanations.words.doubts import if_read_rightly
from minesat.explanations.words.figures import points, risk_of, safer_in_words
from minesat.explanations.words.lines import Line, Mark, coloured, marked
from minesat.explanations.words.merits import (
    ALL_BUT_EQUAL,
    SAME_RISK,
    merits_in_words,
    obvious_rival,
)
from minesat.explanations.words.wording import percent
from minesat.solver.hazards import hazards_of
from minesat.solver.step import WEIGHED, Guess, Rival

FIXED = {"random": "It is drawn at random", "replayed": "That is the move that was played"}


def headline_of_guess(guess: Guess) -> Line:
    name, marks = f"{{guess:{cell_name(guess.cell)}}}", {guess.cell: Mark("guess")}
    if guess.reason == "assumed":
        return coloured(f"{name} is safe {if_read_rightly(guess.odds)}.", marks)
    risk = f"at a risk of {risk_of(guess.odds, guess.risk)}"
    risk = "whose risk is not known closely" if guess.stated_risk is None else risk
    toss = next((cells for cells in hazards_of(guess.odds).tosses if guess.cell in cells), ())
    if partners := guess.partners or [cell for cell in toss if cell != guess.cell]:
        marks = marked("toss" if _is_even(guess) else "group", partners) | marks
    if partners or guess.reason == "toss":
        why = _toss(guess)
    elif rival := _rival_of(guess):
        why, marks = _against(guess, rival), marked("rival", [rival.cell]) | marks
    else:
        why = FIXED.get(guess.reason) or _safest(guess)
    return coloured(f"Guess {name}, {risk}.{why and f' {why}.'}", marks)


def _is_even(guess: Guess) -> bool:
    return guess.risk > 0.5 - SAME_RISK


def _toss(guess: Guess) -> str:
    if _is_even(guess):
        return "No number can ever settle this {toss:50/50}, so waiting gains nothing"
    return "If it is a mine, you face an unavoidable 50/50 here anyway, so it costs little"


def _safest(guess: Guess) -> str:
    if guess.risk > guess.odds.least_risk + SAME_RISK:
        return ""  # a user's strategy may have a reason of its own
    return "No cell is safer" if guess.odds.exact else "No cell looks safer"


def _rival_of(guess: Guess) -> Rival | None:
    """The cell that a player would be tempted by, or else the runner-up."""
    if guess.reason not in WEIGHED or len(guess.rivals) < 2:
        return None
    chosen, *others = guess.rivals
    if guess.reason == "thought":
        return others[0]
    rival = obvious_rival(chosen, others) or others[0]
    if guess.reason != "lookahead" or rival.risk < chosen.risk + SAME_RISK:
        return rival
    odds = guess.odds  # on the board, a cell that was not worth weighing may look as good
    uncertain = (cell for cell in odds.position.find(HIDDEN) if 0 < odds.risk(cell) < 1)
    cell = min((each for each in uncertain if each != guess.cell), key=odds.risk)
    unweighed = Rival(cell, odds.risk(cell), live=cell not in hazards_of(odds).dead)
    return next((each for each in others if each.risk < unweighed.risk + SAME_RISK), unweighed)


def _against(guess: Guess, rival: Rival) -> str:
    chosen, name = guess.rivals[0], f"{{rival:{cell_name(rival.cell)}}}"
    ours, safer = f"{{guess:{cell_name(guess.cell)}}}", rival.risk < chosen.risk - SAME_RISK
    if guess.reason == "thought":
        if rival.behind and rival.behind.value > 0:
            return f"Played out many times, it leads {name} by {points(rival.behind)}"
        return f"Played out many times, {name} was not clearly better"
    if guess.reason != "lookahead":
        return _by_wins(guess, rival, ours, name, safer)
    if rival.risk > chosen.risk + SAME_RISK:
        return f"It is the safest cell: {name} is next, at {risk_of(guess.odds, rival.risk)}"
    how_safe = safer_in_words(guess.odds, rival.risk) if safer else "is as safe"
    lead_in = f"{name} {how_safe}, but"
    if chosen.live and not rival.live:
        return f"{lead_in} can show only one number, and so teaches nothing"
    if merit := next(merits_in_words(guess.odds, chosen, rival), None):
        return f"{lead_in} {ours} {merit.brief}"
    if not safer and (rival.score or 0) > 1 - ALL_BUT_EQUAL:
        return f"{name} is as safe and about as useful, so either will do"
    if chosen.chance and rival.chance:
        rates = f"{percent(chosen.chance)}, against {percent(rival.chance)}"
        return f"{lead_in} {ours} is estimated to win {rates}"
    return f"{lead_in} {ours} is estimated to win more often"


def _by_wins(guess: Guess, rival: Rival, ours: str, name: str, safer: bool) -> str:
    exact = guess.reason != "playouts"
    best, theirs = ((each.win if exact else each.chance) or 0 for each in (guess.rivals[0], rival))
    how = "with perfect play" if exact else "in playouts"
    wins = f"{'clears its region' if guess.reason == 'region' else 'wins'} {percent(best)}"
    if theirs >= best:
        unbeaten = ", and no cell does better" if exact else ""
        return f"{how.capitalize()} it {wins}. {name} ties{unbeaten}"
    if safer:
        seems = "is" if guess.odds.exact else "looks"
        return f"{name} {seems} safer, but {how} {ours} {wins}, against {percent(theirs)}"
    return f"{how.capitalize()} it {wins}, against {percent(theirs)} for {name}"
