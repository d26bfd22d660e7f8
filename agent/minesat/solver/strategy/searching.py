"""The strong strategies: exact search where it is cheap, and otherwise a look ahead."""

from array import array
from dataclasses import dataclass, replace
from typing import NamedTuple

from minesat.limits import checkpoint
from minesat.solver._kernel.endgame import search_board, search_region
from minesat.solver._kernel.lookahead import Lookahead
from minesat.solver._kernel.results import BestPlay, Candidate
from minesat.solver._kernel.safest import safest
from minesat.solver._kernel.score import Weights
from minesat.solver._kernel.tosses import Tosses
from minesat.solver.counting.odds import Odds
from minesat.solver.knowledge import Count, KnowledgeBase
from minesat.solver.step import Guess, Merit, Reason, Rival
from minesat.solver.strategy.merits import merits_of
from minesat.solver.strategy.simple import RIVALS_SHOWN, Safest, with_safest_rivals
from minesat.solver.strategy.weights import fitted

TIE = 1e-9  # scores this close are equal, and the safer cell, then the first, is taken
LEAST_TOSS = 0.003  # future coin tosses that seem less likely than this are not priced
RARE_OUTCOMES = 0.01  # the last numbers that a cell could show, this likely in all, are skipped
MOST_CANDIDATES = 48
OPENING_CELLS = 12  # with fewer decided, positions recur so often that the fit has seen it all
LOOK_WORK = 20_000_000  # for one guess; past it, the candidates judged so far must do
SEARCH_WORK = 50_000_000


class Scored(NamedTuple):
    candidate: Candidate
    score: float
    progress: float
    live: bool
    gain: float = 0.0  # the part of the score that came from following it a move further


@dataclass(frozen=True)
class Searching:
    name: str
    endgame_layouts: int = 1_000  # the most for which the whole board is searched
    region_layouts: int = 1_000
    takes_tosses: bool = True
    avoids_dead: bool = True
    margin: float = 0.1  # candidates are within this fraction of the best safety
    interior_candidates: int = 8
    close_call: float = 0.012  # candidates this close to the best are followed a move further
    most_followed: int = 4
    follow_width: int = 4
    follow_moves: int = 2
    follow_weights: tuple[float, float] = (0.53, 0.72)  # of what that gains: if stuck, if not
    weights: Weights | None = None  # in place of the fitted ones

    def guess(self, knowledge: KnowledgeBase, odds: Odds, explain: bool) -> Guess:
        # Whichever counter gave the odds, looking ahead recounts exactly or not at all.
        count = None if knowledge.total is None else knowledge.count()
        if count is None:
            return Safest().guess(knowledge, odds, explain)

        def opening(index: int, reason: Reason) -> Guess:
            cell = knowledge.geometry.cell(index)
            return Guess(cell, odds.risk(cell), odds, reason)

        def searched(best: BestPlay, reason: Reason) -> Guess:
            rivals = _searched_rivals(knowledge, count, best)
            win = rivals[0].win if reason == "endgame" else None
            cell = rivals[0].cell
            return Guess(cell, odds.risk(cell), odds, reason, win, rivals if explain else ())

        shown = RIVALS_SHOWN if explain else 0
        if best := search_board(count, self.endgame_layouts, SEARCH_WORK, shown):
            return searched(best, "endgame")
        tosses = Tosses(count, LEAST_TOSS, LOOK_WORK)
        if tosses.free_guess is not None and self.takes_tosses:
            toss = opening(tosses.free_guess, "toss")
            if not explain:
                return toss
            cells = sorted(map(knowledge.geometry.cell, tosses.free_toss))
            partners = tuple(cell for cell in cells if cell != toss.cell)
            return replace(with_safest_rivals(toss), partners=partners)
        if best := search_region(count, self.region_layouts, SEARCH_WORK, shown):
            return searched(best, "region")
        ranking = self.rank(tosses, knowledge.geometry.size - knowledge.undecided)
        if not ranking:
            return opening(safest(count), "safest")
        choice = opening(ranking[0].candidate.place, "lookahead")
        if not explain:
            return choice
        return replace(choice, rivals=self._ranked_rivals(knowledge, tosses, ranking))

    def candidates(self, tosses: Tosses) -> list[Candidate]:
        """Safest first. Of the interior, those with the least unknown ground around them."""
        frontier, interior = [], []
        for candidate in tosses.candidates(self.margin):
            if candidate.interior_near is None or candidate.relief > 0.02:
                frontier.append(candidate)
            else:
                interior.append(candidate)
        interior.sort(key=lambda c: (c.walls < 2, c.interior_near, c.hidden_near))
        chosen = frontier + interior[: self.interior_candidates]
        chosen.sort(key=lambda c: (round(c.risk, 9), c.hidden_near))
        return chosen[:MOST_CANDIDATES]

    def lookahead(self, tosses: Tosses) -> Lookahead:
        return Lookahead(tosses, self.weights or fitted(), self.follow_width, RARE_OUTCOMES)

    def rank(self, tosses: Tosses, decided: int) -> list[Scored]:
        """Best first, in a position with `decided` cells open or proved."""
        look, scored = self.lookahead(tosses), []
        # No candidate is dropped for being too risky to catch up: an outcome can score over 1.
        for candidate in self.candidates(tosses):
            if seen := look.judge(candidate.place):
                live = seen.live or not self.avoids_dead
                scored.append(Scored(candidate, seen.score, seen.progress, live))
            if look.work > LOOK_WORK:
                break
        checkpoint()
        scored.sort(key=_best_first)
        if self.close_call and decided >= OPENING_CELLS:
            return self._follow_close_calls(look, scored)
        return scored

    def _follow_close_calls(self, look: Lookahead, scored: list[Scored]) -> list[Scored]:
        close = [
            entry
            for entry in scored[: self.most_followed]
            if entry.live and entry.score >= scored[0].score - self.close_call
        ]
        if len(close) < 2:
            return scored
        when_stuck, when_free = self.follow_weights
        followed = []
        for entry in close:
            seen = look.judge(entry.candidate.place, self.follow_moves)
            if seen is None or look.work > LOOK_WORK:
                return scored
            gain = when_stuck * seen.gain_when_stuck + when_free * seen.gain_when_free
            followed.append(entry._replace(score=entry.score + gain, gain=gain))
        # The others were not followed, so keep their distance from the old leader instead.
        shift = max(entry.score for entry in followed) - scored[0].score
        rest = [one._replace(score=one.score + shift, gain=shift) for one in scored[len(close) :]]
        return sorted(followed, key=_best_first) + rest

    def _ranked_rivals(
        self, knowledge: KnowledgeBase, tosses: Tosses, ranking: list[Scored]
    ) -> tuple[Rival, ...]:
        """The leaders, best first, and the safest cell wherever it came."""
        chosen, *others = ranking
        least_risky = min(ranking, key=lambda entry: round(entry.candidate.risk, 9))
        shown = [chosen, *sorted(others, key=_best_first)[:RIVALS_SHOWN]]
        if least_risky not in shown:
            shown[-1] = least_risky
        look, weights = self.lookahead(tosses), self.weights or fitted()
        return tuple(
            Rival(
                knowledge.geometry.cell(candidate.place),
                candidate.risk,
                progress,
                score / chosen.score,
                live=live,
                merits=merits_of(look, weights, candidate.place)
                | {"second move": Merit(gain, gain)},
            )
            for candidate, score, progress, live, gain in shown
        )


def _best_first(entry: Scored) -> tuple[bool, int]:
    """A dead cell, which can show only one number, teaches nothing: it comes last."""
    return not entry.live, -round(entry.score / TIE)


def _searched_rivals(knowledge: KnowledgeBase, count: Count, best: BestPlay) -> tuple[Rival, ...]:
    risks = array("d", count.risks)
    return tuple(
        Rival(knowledge.geometry.cell(place), risks[place], win=wins / best.layouts)
        for place, wins in sorted(best.openings, key=lambda opening: -opening.wins)
    )


LOOKAHEAD = Searching("lookahead")
DEEP = Searching(
    "deep", endgame_layouts=10_000, region_layouts=10_000, close_call=0.025, most_followed=6
)
