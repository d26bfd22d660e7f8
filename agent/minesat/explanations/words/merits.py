"""What a guess has going for it, in figures that its outcomes bear out."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from minesat.board import Cell
from minesat.explanations.words.wording import are, cell_list, percent
from minesat.messages import joined
from minesat.solver.counting.odds import Odds
from minesat.solver.outcomes import Outcome, outcomes_of
from minesat.solver.step import MeritName, Rival

LEAST_TOLD = 0.005  # a smaller difference in a chance is not given as a reason
ALL_BUT_EQUAL = 0.005  # of the score, whose own error is about as large
SAME_RISK = LEAST_TOLD / 10
FEWEST_TOLD = 0.15  # nor is a smaller one in a mean count

Measure = Callable[[Outcome], int]
_CHANCES: dict[MeritName, dict[str, Measure]] = {
    "next guess": {"frees another cell": lambda outcome: bool(outcome.safe)},
    "safe cells": {"frees two cells or more": lambda outcome: len(outcome.safe) > 1},
    "opening": {"shows a zero": lambda outcome: outcome.shows == 0},
    "mines": {"proves another cell to be a mine": lambda outcome: bool(outcome.mines)},
}
_COUNTS: dict[MeritName, tuple[str, Measure]] = {
    "safe cells": ("frees {} cells", lambda outcome: len(outcome.safe)),
    "opening": ("frees {} cells", lambda outcome: len(outcome.safe)),
    "mines": ("proves {} other cells to be mines", lambda outcome: len(outcome.mines)),
}


class Said(NamedTuple):
    brief: str  # for a headline
    in_full: str


def obvious_rival(chosen: Rival, others: Sequence[Rival]) -> Rival | None:
    """The one that the table seems to favour most: safer or livelier, and if possible both."""
    safer = [rival for rival in others if rival.risk < chosen.risk - SAME_RISK]
    livelier = [
        rival
        for rival in others
        if rival.risk < chosen.risk + SAME_RISK
        and (rival.progress or 0) > (chosen.progress or 0) + LEAST_TOLD
    ]
    safer.sort(key=lambda rival: (not rival.live, rival not in livelier, round(rival.risk, 9)))
    return safer[0] if safer else max(livelier, key=lambda rival: rival.progress or 0, default=None)


def payoff_of(odds: Odds, cell: Cell) -> list[str]:
    """A sentence on which of its numbers would free other cells, if any would."""
    outcomes = outcomes_of(odds, cell) or ()
    freeing = [outcome for outcome in outcomes if outcome.safe]
    if not freeing or len(outcomes) <= 1:
        return []
    if len(freeing) < len(outcomes):
        numbers = joined([str(outcome.shows) for outcome in freeing], "or")
        return [f"It frees other cells if it shows {numbers}"]
    if len({outcome.safe for outcome in freeing}) == 1:
        return []  # its being safe does that, and its number adds nothing
    return ["Whatever number it shows, other cells are then safe"]


def merits_in_words(odds: Odds, chosen: Rival, rival: Rival) -> Iterator[Said]:
    """Those in which the choice is plainly ahead. The one that adds most to its lead is first."""
    ours, theirs = chosen.merits, rival.merits
    if not theirs:  # the rival was never scored, so only their outcomes can tell them apart
        counted = (said for name in _CHANCES for said in _counted(odds, name, chosen, rival))
        yield from (Said(said, said) for said in counted)
        return
    # A riskier cell has less of every cost, as well as of every gain, so compare given survival.
    leads = {
        name: ours[name].worth / (1 - chosen.risk) - theirs[name].worth / (1 - rival.risk)
        for name in ours
    }
    names = sorted((name for name in leads if leads[name] > 0), key=lambda name: -leads[name])
    for name in names:
        yield from (Said(said, said) for said in _counted(odds, name, chosen, rival))
        if ours[name].figure > theirs[name].figure + LEAST_TOLD:
            yield from _foreseen(odds, name, chosen, rival)
    if "opening" in names and ours["opening"].figure > theirs["opening"].figure + LEAST_TOLD:
        yield Said(
            "seems likelier to open up the board",
            "seems likelier to free a cell that shows a 0, and so to open up the board",
        )


def _counted(odds: Odds, name: MeritName, chosen: Rival, rival: Rival) -> Iterator[str]:
    both = [outcomes_of(odds, one.cell) for one in (chosen, rival)]
    if not all(both):
        return

    def means(measure: Measure) -> list[float]:
        return [sum(one.chance * measure(one) for one in each or ()) for each in both]

    for does, measure in _CHANCES.get(name, {}).items():
        ours, theirs = means(measure)
        if ours > theirs + LEAST_TOLD:
            yield f"{does} {_share(ours)} of the time, against {_share(theirs)}"
    if name in _COUNTS:
        does, measure = _COUNTS[name]
        ours, theirs = means(measure)
        if ours > theirs + FEWEST_TOLD:
            yield f"{does.format(f'{ours:.1f}')} on average, against {theirs:.1f}"


def _foreseen(odds: Odds, name: MeritName, chosen: Rival, rival: Rival) -> Iterator[Said]:
    (_, ours, cells), theirs = chosen.merits[name], rival.merits[name].figure
    if name == "next guess":
        survives = "survives both this guess and, if it frees nothing, the safest guess after it"
        shares = f"about {_share(ours)} of the time, against {_share(theirs)}"
        yield Said("is likelier to survive the next guess too", f"{survives} {shares}")
    if name == "tosses":
        toss = f"{_toss_needs(odds, cells)}. That happens {_share(ours)} of the time"
        if chosen.cell in cells:
            anyway = "takes a risk that may have to be taken anyway"
            yield Said("may be in a 50/50 that must be risked anyway", f"{anyway}. {toss}")
        else:
            heading_off = "can head off a 50/50"
            yield Said(heading_off, f"{heading_off}. {toss}, but never if the guess is safe")


def _toss_needs(odds: Odds, cells: tuple[Cell, ...]) -> str:
    """Only a cell that touches just one of them could tell the two ways apart."""
    position = odds.position
    near = Counter(
        position.cell(i) for cell in cells for i in position.around(position.index(cell))
    )
    tellers = [c for c in sorted(near) if near[c] == 1 and c not in cells and 0 < odds.risk(c) < 1]
    ways = "hold two mines on a diagonal" if len(cells) > 2 else "hold one mine"
    blocked = f", and {are(tellers, mined=True)}" if tellers else ""
    return f"If {cell_list(cells)} {ways}{blocked}, no number can tell which way they lie"


def _share(chance: float) -> str:
    return percent(min(max(round(chance, 9), 0), 1))
