"""A guess beside its rivals, as a table; and the cells that no guess can help with."""

from collections.abc import Sequence

from minesat.board import cell_name
from minesat.explanations.words.figures import bare_risk
from minesat.explanations.words.guesses import marks_for
from minesat.explanations.words.lines import TOSS_SIGN
from minesat.explanations.words.wording import cell_list, percent
from minesat.solver.counting.odds import Odds
from minesat.solver.hazards import hazards_of
from minesat.solver.step import WEIGHED, Guess, Rival
from minesat.solver.strategy.simple import RIVALS_SHOWN

MEANINGS = {
    "risk": "the chance of a mine",
    "progress": "roughly, the chance of surviving and freeing a cell that can tell something new",
    "games": "played out from it",
    "chance": "of winning, estimated",
    "score": "the estimated chance of winning, with the guess's as 100",
    "wins": "the chance of winning with perfect play",
    "clears": "the chance of clearing this region with perfect play",
}
MOST_TOSSES_LISTED = 8


def rivals_table(guess: Guess) -> list[list[str]]:
    """A header and a row for each rival, best first, with only the columns that this guess has."""
    letters = {c: TOSS_SIGN if m.role == "toss" else m.letter for c, m in marks_for(guess).items()}
    estimated = guess.win is None and all(rival.chance is not None for rival in guess.rivals)
    rivals = _best_first(guess, estimated)
    columns = {
        "": [letters.get(rival.cell, "") for rival in rivals],
        "cell": [cell_name(rival.cell) for rival in rivals],
        "risk": [
            "?" if r.cell in guess.odds.rough else bare_risk(guess.odds, r.risk) for r in rivals
        ],
        "progress": [f"~{min(r.progress, 1):.0%}" for r in rivals if r.progress is not None],
        "games": [f"{rival.games:,}" for rival in rivals if rival.games],
        **_score_columns(guess, rivals, estimated),
    }
    filled = [[name, *values] for name, values in columns.items() if values]
    return [list(row) for row in zip(*filled, strict=True)]


def _score_columns(guess: Guess, rivals: Sequence[Rival], estimated: bool) -> dict[str, list[str]]:
    scores = [_score_of(guess, r, estimated) for r in rivals if estimated or r.score is not None]
    wins = [percent(rival.win) for rival in rivals if rival.win is not None]
    prize = "clears" if guess.reason == "region" else "wins"
    return {"chance" if estimated else "score": scores, prize: wins}


def _best_first(guess: Guess, estimated: bool) -> Sequence[Rival]:
    if guess.reason in WEIGHED:
        return guess.rivals[: 1 + RIVALS_SHOWN]
    return sorted(guess.rivals, key=lambda r: round(-(r.chance or 0) if estimated else r.risk, 9))


def _score_of(guess: Guess, rival: Rival, estimated: bool) -> str:
    if not rival.live:
        return "dead"
    if estimated and guess.reason == "toss" and rival.cell != guess.cell:
        # Nothing beats a toss that must be taken, so a higher estimate was held down to its own.
        return f"{'≤' if rival.chance == guess.chance else '~'}{rival.chance:.1%}"
    return f"~{rival.chance:.1%}" if estimated else f"{100 * (rival.score or 0):.1f}"


def rivals_lines(guess: Guess) -> list[str]:
    table = rivals_table(guess)
    rows = [
        ("@" if letter == "A" else " ") + "".join(f" {text:>8}" for text in row)
        for letter, *row in table
    ]
    meanings = [
        f"{name}: {MEANINGS[name]}" for name in (table[0] if table else []) if name in MEANINGS
    ]
    if any(not rival.live for rival in guess.rivals):
        meanings.append("dead: it can show only one number")
    return rows + [f"  {meaning}" for meaning in meanings]


def hazards_lines(odds: Odds) -> list[str]:
    dead, tosses = hazards_of(odds)
    lines = [f"Unavoidable 50/50: {cell_list(toss)}" for toss in tosses[:MOST_TOSSES_LISTED]]
    if more := tosses[MOST_TOSSES_LISTED:]:
        lines.append(f"Unavoidable 50/50s besides: {len(more)}")
    if dead:
        lines.append(f"Dead cells, which can show only one number: {cell_list(dead, 24)}")
    return lines
