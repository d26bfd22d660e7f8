"""The strong strategies: exact search where it is cheap, and otherwise a look ahead."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from minesat.limits import checkpoint
from minesat.solver._kernel import Grid
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.step import Guess, Odds, Reason, Rival
from minesat.solver.strategy.simple import RIVALS_SHOWN, safest, with_safest_rivals
from minesat.solver.strategy.weights import fitted

TIE = 1e-9  # scores this close are equal, and the safer cell, then the first, is taken
LEAST_TOSS = 0.003  # future coin tosses that seem less likely than this are not priced
RARE_OUTCOMES = 0.01  # the last numbers that a cell could show, this likely in all, are skipped
MOST_CANDIDATES = 48
OPENING_CELLS = 12  # with fewer decided, positions recur so often that the fit has seen it all
LOOK_WORK = 20_000_000  # for one guess; past it, the candidates judged so far must do
SEARCH_WORK = 50_000_000


class Candidate(NamedTuple):
    place: int  # its index
    risk: float
    relief: float  # the losses to future coin tosses that its being safe would spare
    hidden_near: int
    interior_near: int  # -1 on the frontier
    walls: int


class Scored(NamedTuple):
    candidate: Candidate
    score: float
    progress: float
    live: bool


@dataclass(frozen=True)
class LookAhead:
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
    weights: Callable[[], bytes] = fitted

    def __call__(self, knowledge: KnowledgeBase, odds: Odds, explain: bool) -> Guess:
        grid, cell_at = knowledge.grid, knowledge.shape.cell
        if knowledge.total is None:
            return safest(knowledge, odds, explain)
        if odds.counter != "exact":  # looking ahead always recounts exactly, or not at all
            by_those_odds = safest(knowledge, odds, explain)
            if not grid.weigh():
                return by_those_odds

        def guess(index: int, reason: Reason) -> Guess:
            return Guess(cell_at(index), odds.risk(cell_at(index)), odds, reason)

        def searched(found: tuple[int, list[tuple[int, int]]], reason: Reason) -> Guess:
            layouts, moves = found[0], sorted(found[1], key=lambda move: -move[1])
            rivals = [Rival(cell_at(i), grid.risk(i), win=wins / layouts) for i, wins in moves]
            return guess(moves[0][0], reason)._replace(
                win=rivals[0].win if reason == "endgame" else None,
                rivals=tuple(rivals) if explain else (),
            )

        shown = RIVALS_SHOWN if explain else 0
        if found := grid.search_board(self.endgame_layouts, SEARCH_WORK, shown):
            return searched(found, "endgame")
        toss = grid.find_toss(LEAST_TOSS, LOOK_WORK)
        if toss is not None and self.takes_tosses:
            return with_safest_rivals(guess(toss, "toss")) if explain else guess(toss, "toss")
        if found := grid.search_region(self.region_layouts, SEARCH_WORK, shown):
            return searched(found, "region")
        ranking = self.rank(grid)
        if not ranking:
            return guess(grid.safest(), "safest")
        choice = guess(ranking[0].candidate.place, "lookahead")
        return choice._replace(rivals=self._rivals(knowledge, ranking)) if explain else choice

    def candidates(self, grid: Grid) -> list[Candidate]:
        """Safest first. Of the interior, those with the least unknown ground around them."""
        frontier, interior = [], []
        for candidate in map(Candidate._make, grid.candidates(self.margin)):
            if candidate.interior_near < 0 or candidate.relief > 0.02:
                frontier.append(candidate)
            else:
                interior.append(candidate)
        interior.sort(key=lambda c: (c.walls < 2, c.interior_near, c.hidden_near))
        chosen = frontier + interior[: self.interior_candidates]
        chosen.sort(key=lambda c: (round(c.risk, 9), c.hidden_near))
        return chosen[:MOST_CANDIDATES]

    def rank(self, grid: Grid) -> list[Scored]:
        """Best first. Precondition: the tosses have been priced."""
        grid.begin_look(self.weights(), self.follow_width, RARE_OUTCOMES)
        work_limit, scored = grid.work + LOOK_WORK, []
        for candidate in self.candidates(grid):
            if verdict := grid.score(candidate.place, 1):
                score, progress, live, _, _ = verdict
                scored.append(Scored(candidate, score, progress, live or not self.avoids_dead))
            if grid.work > work_limit:
                break
        checkpoint()
        scored.sort(key=_best_first)
        if self.close_call and grid.decided >= OPENING_CELLS:
            return self._follow_close_calls(grid, scored, work_limit)
        return scored

    def _follow_close_calls(
        self, grid: Grid, scored: list[Scored], work_limit: int
    ) -> list[Scored]:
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
            verdict = grid.score(entry.candidate.place, self.follow_moves)
            if verdict is None or grid.work > work_limit:
                return scored
            gain = when_stuck * verdict[3] + when_free * verdict[4]
            followed.append(entry._replace(score=entry.score + gain))
        # The others were not followed, so keep their distance from the old leader instead.
        shift = max(entry.score for entry in followed) - scored[0].score
        rest = [entry._replace(score=entry.score + shift) for entry in scored[len(close) :]]
        return sorted(followed, key=_best_first) + rest

    def _rivals(self, knowledge: KnowledgeBase, ranking: list[Scored]) -> tuple[Rival, ...]:
        """The leaders, and the safest cell wherever it came."""
        least_risky = min(ranking, key=lambda entry: round(entry.candidate.risk, 9))
        shown = ranking[: RIVALS_SHOWN + 1]
        if least_risky not in shown:
            shown[-1] = least_risky
        return tuple(
            Rival(
                knowledge.shape.cell(candidate.place),
                candidate.risk,
                progress,
                score / ranking[0].score,
                live=live,
                relief=candidate.relief,
            )
            for candidate, score, progress, live in shown
        )


def _best_first(entry: Scored) -> tuple[bool, int]:
    """A dead cell, which can show only one number, teaches nothing: it comes last."""
    return not entry.live, -round(entry.score / TIE)


LOOKAHEAD = LookAhead()
DEEP = LookAhead(endgame_layouts=10_000, region_layouts=10_000, close_call=0.025, most_followed=6)
