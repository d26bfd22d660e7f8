"""Why this guess, and not another."""

from collections.abc import Sequence
from string import ascii_uppercase

from minesat.board import MINE, Cell, cell_name
from minesat.explanations.words.doubts import if_read_rightly
from minesat.explanations.words.figures import (
    COUNTED_BY,
    chance_in_words,
    points,
    risk_of,
    risk_of_guess,
    safer_in_words,
)
from minesat.explanations.words.guess_headlines import FIXED, headline_of_guess
from minesat.explanations.words.lines import DEAD_SIGN, Line, Mark, marked
from minesat.explanations.words.merits import (
    ALL_BUT_EQUAL,
    LEAST_TOLD,
    SAME_RISK,
    merits_in_words,
    obvious_rival,
    payoff_of,
)
from minesat.explanations.words.wording import cell_list, percent, plural
from minesat.solver.analysis import odds_of
from minesat.solver.counting.odds import Odds
from minesat.solver.hazards import hazards_of
from minesat.solver.methods import Methods
from minesat.solver.step import WEIGHED, Guess, Rival
from minesat.solver.strategy.simple import RIVALS_SHOWN

SAME = 1e-9


def marks_for(guess: Guess) -> dict[Cell, Mark]:
    """The choice is A, and its rivals follow, but for those that are marked as a toss."""
    dead, tosses = hazards_of(guess.odds)
    tossed = [*guess.partners, *(cell for toss in tosses for cell in toss)]
    rivals = [
        r.cell
        for r in guess.rivals[1 : 1 + RIVALS_SHOWN]
        if guess.reason in WEIGHED and r.cell not in tossed
    ]
    marks = marked("dead", dead) | marked("toss", tossed)
    marks |= {cell: Mark("rival", ascii_uppercase[n]) for n, cell in enumerate(rivals, 1)}
    return marks | {guess.cell: Mark("guess", "A")}


def explain_guess(guess: Guess) -> list[Line]:
    odds, marks = guess.odds, marks_for(guess)
    opening = "Nothing is certainly safe." if odds.exact else "Nothing was proved safe."
    if guess.reason == "assumed":
        text = f"{opening} {cell_name(guess.cell)} is safe {if_read_rightly(odds)}."
        return [Line(text, marks, headline=headline_of_guess(guess))]
    if odds.safe:
        opening = "A safe cell was to be had."
    risk = f"risk {risk_of_guess(guess)}, {COUNTED_BY[odds.counter]}"
    placed = {cell: cell_name(cell) for cell in (guess.cell, *(r.cell for r in guess.rivals))}
    lettered = placed | {c: f"{{{mark.letter}}}" for c, mark in marks.items() if mark.letter}
    chosen = placed[guess.cell]
    if guess.chance is not None and guess.win is None:
        risk += f"; chance of winning {chance_in_words(guess.chance, False)}"
    said = [f"{risk}."]
    if odds.counter == "approxmc" and guess.reason not in ("random", "safest", "replayed"):
        said.append("ApproxMC gave only the risks: exact counts chose the cell.")
    text, beside = (
        " ".join([opening, f"Guess {name}:", *said, *(f"{why}." for why in _why(guess, names))])
        for name, names in ((chosen, placed), (f"{{A}}, at {chosen}", lettered))
    )
    if any(mark.role == "dead" for mark in marks.values()):
        beside += f" A {DEAD_SIGN} cell can show only one number."
    return [Line(text, marks, beside, headline=headline_of_guess(guess))]


def _why(guess: Guess, names: dict[Cell, str]) -> list[str]:
    if guess.reason in FIXED:
        return [FIXED[guess.reason]]
    if guess.reason == "toss":
        return _toss(guess, guess.partners)
    if guess.reason == "safest":
        return ["No cell is safer" if guess.odds.exact else "No cell looks safer"]
    if not (
        guess.rivals and guess.reason in WEIGHED
    ):  # a user's strategy may have a reason of its own
        return []
    if guess.reason == "lookahead":
        return _looked_ahead(guess, names)
    if guess.reason == "thought":
        return _thought_over(guess.rivals, names)
    payoff = payoff_of(guess.odds, guess.cell)
    if guess.reason == "playouts":
        return [*payoff, *_played_out(guess, names)]
    toss = next((cells for cells in hazards_of(guess.odds).tosses if guess.cell in cells), ())
    partners = [cell for cell in toss if cell != guess.cell]
    return [*(_toss(guess, partners)[:1] if partners else []), *payoff, *_searched(guess, names)]


def _toss(guess: Guess, partners: Sequence[Cell]) -> list[str]:
    if not partners:
        return ["It is safe or else part of a coin toss, so it costs little to take now"]
    toss = f"a coin toss with {cell_list(partners)} that no number can ever settle"
    if guess.risk > 0.5 - SAME:
        dead = guess.cell in hazards_of(guess.odds).dead
        now = "so waiting gains nothing" if dead else "and what it shows now comes free"
        return [f"It is {toss}{_two_ways(guess, partners)}", f"It must be taken some time, {now}"]
    return [
        f"If it is a mine, then it is in {toss}",
        "That toss would have to be taken anyway, so guessing here first adds little risk",
    ]


def _two_ways(guess: Guess, partners: Sequence[Cell]) -> str:
    """Where there are more than two cells, which of them go together."""
    if not 1 < len(partners) < 8:
        return ""
    after = odds_of(guess.odds.position.changed({guess.cell: MINE}), Methods())
    ours, theirs = ([cell for cell in partners if after.risk(cell) == risk] for risk in (1, 0))
    if len(ours + theirs) < len(partners):
        return ""
    return f": the mines are either {cell_list([guess.cell, *ours])}, or {cell_list(theirs)}"


def _searched(guess: Guess, names: dict[Cell, str]) -> list[str]:
    chosen, *others = guess.rivals
    closed = guess.reason == "region"
    said = ["No clue outside can reach this region, so it is solved by itself"] if closed else []
    prize = "clears the region" if closed else "wins"
    best = f"With perfect play it {prize} {percent(chosen.win or 0)} of the time"
    safest = min(guess.rivals, key=lambda rival: round(rival.risk, 9))
    if safest is not chosen:
        safer = f"{names[safest.cell]} {safer_in_words(guess.odds, safest.risk)}, but"
        if safest.cell in hazards_of(guess.odds).dead:
            safer += " can show only one number, and"
        if safest.win == chosen.win:
            return [*said, best, f"{safer} does no better"]
        return [*said, best, f"{safer} {prize} only {percent(safest.win or 0)}"]
    if equals := [names[rival.cell] for rival in others if rival.win == chosen.win]:
        return [*said, f"{best}, and {equals[0]} does just as well"]
    return [*said, f"{best}, and no cell does better"]


def _played_out(guess: Guess, names: dict[Cell, str]) -> list[str]:
    chosen, *others = guess.rivals
    if not others:
        return ["No other cell is nearly as safe"]
    layouts = guess.odds.layouts
    safest = min(guess.rivals, key=lambda rival: round(rival.risk, 9))
    rival = others[0] if safest is chosen else safest
    ours, theirs = (round((each.chance or 0) * layouts) for each in (chosen, rival))
    best = (
        f"The likeliest cells were played out on all {layouts:,} layouts, and it wins on {ours:,}"
    )
    result = f"wins on {theirs:,}" if theirs < ours else "wins on as many"
    safer = f" {safer_in_words(guess.odds, rival.risk)}, {'but' if theirs < ours else 'and'}"
    return [best, f"{names[rival.cell]}{'' if safest is chosen else safer} {result}"]


def _thought_over(rivals: Sequence[Rival], names: dict[Cell, str]) -> list[str]:
    others = rivals[1:]
    said = [
        f"It is chosen after {plural(sum(r.games for r in rivals), 'game')} played out from here"
    ]
    if others and (behind := others[0].behind):
        name = names[others[0].cell]
        ahead = f"{name} is ahead by {points(-behind)}, too little to go by"
        said.append(ahead if behind.value < 0 else f"Its lead over {name} is {points(behind)}")
    return said


def _looked_ahead(guess: Guess, names: dict[Cell, str]) -> list[str]:
    """The runner-up if it is all but equal, and then the rival that the table seems to favour."""
    chosen, *others = guess.rivals
    if not others:
        return ["No other cell is nearly as safe"]
    tempting = obvious_rival(chosen, others)
    close = [r for r in others if r.live == chosen.live and (r.score or 0) > 1 - ALL_BUT_EQUAL]
    said = []
    if close and tempting not in close:
        equal = "just as good" if (close[0].score or 0) > 1 - SAME else "all but equal"
        said.append(f"{names[close[0].cell]} is {equal}")
    if tempting or not close:
        verdict = "; over all, the two are all but equal" if tempting in close else ""
        said.append(_comparison(guess.odds, chosen, tempting or others[0], names) + verdict)
        return said
    return [*payoff_of(guess.odds, guess.cell), *said]


def _comparison(odds: Odds, chosen: Rival, rival: Rival, names: dict[Cell, str]) -> str:
    ours, theirs = names[chosen.cell], names[rival.cell]
    if rival.risk < chosen.risk - SAME_RISK:
        livelier = (rival.progress or 0) > (chosen.progress or 0) + LEAST_TOLD
        also = " and leads to a safe cell more often," if livelier else ""
        lead_in = f"{theirs} {safer_in_words(odds, rival.risk)},{also} but"
    elif rival.risk > chosen.risk + SAME_RISK:
        riskier = f"The next best, {theirs}, is riskier, at {risk_of(odds, rival.risk)}"
        if rival.live and rival.risk - chosen.risk >= (1 - (rival.score or 0)) / 2:
            return riskier
        lead_in = f"{riskier}, and"
    elif (rival.progress or 0) > (chosen.progress or 0) + LEAST_TOLD:
        lead_in = f"{theirs} is as safe and leads to a safe cell more often, but"
    else:
        lead_in = f"{theirs} is as safe, but"
    if chosen.live and not rival.live:
        return f"{lead_in} it can show only one number, so it would teach nothing"
    if merit := next(merits_in_words(odds, chosen, rival), None):
        return f"{lead_in} {ours} {merit.in_full}"
    return f"{lead_in} the agent's estimate puts {ours} ahead{_by_estimate(chosen, rival)}"


def _by_estimate(chosen: Rival, rival: Rival) -> str:
    """For a choice that only playing the two out can check."""
    lead = 100 * (chosen.chance - rival.chance) if chosen.chance and rival.chance else 0
    by = f" by about {lead:.1f} points" if lead >= 0.05 else ""
    return f"{by}. No one plain reason sets them apart, so treat it as a close call"
