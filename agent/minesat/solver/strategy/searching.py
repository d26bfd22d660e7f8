"""The strong strategies: exact search where it is cheap, and otherwise a look ahead."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from minesat.board import Cell
from minesat.limits import ENDGAME_LAYOUTS, SEARCH_WORK, checkpoint
from minesat.solver._kernel.candidates import candidates
from minesat.solver._kernel.endgame import play_out, search_board, search_region
from minesat.solver._kernel.lookahead import Lookahead, Prospects
from minesat.solver._kernel.results import BestPlay
from minesat.solver._kernel.safest import safest
from minesat.solver._kernel.score import Weights
from minesat.solver._kernel.tosses import Tosses
from minesat.solver.counting.odds import Odds
from minesat.solver.knowledge import Count, KnowledgeBase
from minesat.solver.step import Guess, Reason, Rival
from minesat.solver.strategy.ranking import Ranking
from minesat.solver.strategy.simple import RIVALS_SHOWN, Safest, with_safest_rivals
from minesat.solver.strategy.weights import fitted

LEAST_TOSS = 0.003  # future coin tosses that seem less likely than this are not priced
OPENING_CELLS = 12  # with fewer decided, positions recur so often that the fit has seen it all
RECURRING_CELLS = 40  # guesses are remembered while no more than this are decided,
RECURRING_SIZE = 1_000  # on boards of no more cells than this
FEW_LAYOUTS = math.log(40.5)  # are searched sooner than their coin tosses are found
FIRST_INTERIOR = 2  # candidates. The others are judged only while one of the interior
INTERIOR_BEHIND = 0.025  # scores within this of the leader
FRAGMENT_CANDIDATES = 200
LOOK_WORK = 20_000_000  # for one guess; past it, the candidates judged so far must do
PLAY_WORK = 35_000_000


@dataclass(frozen=True)
class Searching:
    """A strategy that searches the endgame, and otherwise looks ahead."""

    name: str
    endgame_layouts: int = ENDGAME_LAYOUTS  # the most for which the whole board is searched
    region_layouts: int = 1_000
    played_layouts: int = 2_400  # the most on which the leading candidates are played out
    played_cells: int = 5
    played_width: int = 2  # the guesses tried in each position on the way
    takes_tosses: bool = True
    avoids_dead: bool = True
    margin: float = 0.2  # candidates are within this fraction of the best safety,
    leeway: tuple[float, float] = (0.05, 0.12)  # and of the leader's: always, and more if stuck
    interior_candidates: int = 8
    rare_outcomes: float = 0.05  # a cell's last numbers are skipped if they are this likely in all
    close_call: float = 0.008  # candidates this close to the best are followed a move further
    most_followed: int = 3
    follow_width: int = 2
    follow_moves: int = 2
    follow_weights: tuple[float, float] = (0.53, 0.72)  # of what that gains: if stuck, if not
    weights: Weights | None = None  # in place of the fitted ones

    def guess(self, knowledge: KnowledgeBase, odds: Odds, explain: bool) -> Guess:
        # Whichever counter gave the odds, looking ahead recounts exactly or not at all.
        count = knowledge.count()
        if count is None:
            return Safest().guess(knowledge, odds, explain)
        if knowledge.total is None:  # the layouts are not equally likely, so none is played out
            tosses = Tosses(count, LEAST_TOSS, LOOK_WORK)
            return self._short_of_search(count, tosses, odds, explain, follow=True, played=False)
        board = knowledge.geometry
        decided = board.size - knowledge.undecided
        if explain or decided > RECURRING_CELLS or board.size > RECURRING_SIZE:
            return self._computed(count, odds, decided, explain)
        known = _room_for(self, count.symbols, board.width, knowledge.total, knowledge.count_budget)
        if not known:
            guess = self._computed(count, odds, decided, explain)
            known.append((board.index(guess.cell), guess.reason, guess.win, guess.chance))
        return Guess.at(odds, *known[0])

    def _computed(self, count: Count, odds: Odds, decided: int, explain: bool) -> Guess:
        shown = RIVALS_SHOWN if explain else 0
        tosses = Tosses(count, LEAST_TOSS, LOOK_WORK) if count.log_layouts > FEW_LAYOUTS else None
        forced = tosses.free_toss if tosses and _is_unavoidable(tosses, odds) else []
        if best := search_board(count, self.endgame_layouts, SEARCH_WORK, shown, forced):
            return _searched(best, odds, "endgame", explain)
        tosses = tosses or Tosses(count, LEAST_TOSS, LOOK_WORK)
        played = count.log_layouts < math.log(self.played_layouts + 0.5)
        follow = decided >= OPENING_CELLS and not played
        return self._short_of_search(count, tosses, odds, explain, follow, played)

    def _short_of_search(
        self, count: Count, tosses: Tosses, odds: Odds, explain: bool, follow: bool, played: bool
    ) -> Guess:
        """Where the whole board cannot be searched. With `played`, the leaders are played out."""
        shown = RIVALS_SHOWN if explain else 0
        worth_taking = self.takes_tosses and (_is_unavoidable(tosses, odds) or not played)
        if tosses.free_guess is not None and worth_taking:
            return _tossed(Guess.at(odds, tosses.free_guess, "toss"), tosses, explain)
        if best := search_region(count, self.region_layouts, SEARCH_WORK, shown):
            return _searched(best, odds, "region", explain)
        ranking = self.rank(tosses, follow)
        if not (ranking.live or ranking.dead):
            return Guess.at(odds, safest(count), "safest")
        if played and (guess := self._played_out(count, odds, ranking, explain)):
            return guess
        return self._leader(ranking, tosses, odds, explain)

    def guess_among(self, count: Count, odds: Odds, cells: Sequence[Cell]) -> Guess | None:
        """For a fragment: only those cells can be opened, and no toss is sure to be one."""
        tosses = Tosses(count, 1.0, 0)
        look, safest_first = self.lookahead(tosses), sorted(cells, key=odds.risk)
        least_safety = (1 - odds.risk(safest_first[0])) * (1 - self.margin)
        judged = [
            seen
            for cell in safest_first[:FRAGMENT_CANDIDATES]
            if 1 - odds.risk(cell) >= least_safety
            and look.work < LOOK_WORK
            and (seen := look.judge(odds.position.index(cell)))
        ]
        ranking = Ranking.of(judged, self.avoids_dead)
        return self._leader(ranking, tosses, odds, True) if judged else None

    def _leader(self, ranking: Ranking, tosses: Tosses, odds: Odds, explain: bool) -> Guess:
        choice = Guess.at(odds, ranking.best.place, "lookahead")
        if explain:
            choice.rivals = ranking.rivals(odds, self.lookahead(tosses), self.weights or fitted())
        return choice

    def lookahead(self, tosses: Tosses) -> Lookahead:
        return Lookahead(tosses, self.weights or fitted(), self.follow_width, self.rare_outcomes)

    def rank(self, tosses: Tosses, follow: bool) -> Ranking:
        look = self.lookahead(tosses)
        judged = self._judged(look, tosses)
        checkpoint()
        ranking = Ranking.of(judged, self.avoids_dead)
        if follow and self.close_call:
            ranking.gains.update(self._gains_of_close_calls(look, ranking))
        return ranking

    def _judged(self, look: Lookahead, tosses: Tosses) -> list[Prospects]:
        """The less often the leader makes progress, the riskier a cell that may yet beat it."""
        frontier, interior = candidates(tosses, self.margin, self.interior_candidates)
        inside, later = dict(interior), dict(interior[FIRST_INTERIOR:])
        order = frontier[:1] + interior[:FIRST_INTERIOR] + frontier[1:] + interior[FIRST_INTERIOR:]
        (least, when_stuck), floor, best, best_inside, judged = self.leeway, 0.0, 0.0, 0.0, []
        for place, safety in order:
            if safety < floor:
                continue
            if (place in later and best_inside < best - INTERIOR_BEHIND) or look.work > LOOK_WORK:
                break
            if seen := look.judge(place):
                judged.append(seen)
                if seen.live and place in inside and seen.score > best_inside:
                    best_inside = seen.score
                if seen.live and seen.score > best:
                    best, floor = seen.score, safety * (1 - least - when_stuck * seen.stuck)
        return judged

    def _gains_of_close_calls(self, look: Lookahead, ranking: Ranking) -> dict[int, float]:
        """Cells with the very same score are nearly always twins, so one stands for them all."""
        twins: dict[int, list[int]] = {}
        for seen in ranking.live:
            if seen.score < ranking.live[0].score - self.close_call:
                break
            twins.setdefault(seen.order[0], []).append(seen.place)
        (when_stuck, when_free), gains = self.follow_weights, dict[int, float]()
        for places in list(twins.values())[: self.most_followed] if len(twins) > 1 else []:
            followed = look.judge(places[0], self.follow_moves)
            if followed is None or look.work > LOOK_WORK:
                return {}
            gain = when_stuck * followed.gain_when_stuck + when_free * followed.gain_when_free
            gains |= dict.fromkeys(places, gain)
        return gains

    def _played_out(
        self, count: Count, odds: Odds, ranking: Ranking, explain: bool
    ) -> Guess | None:
        places = [seen.place for seen in (ranking.live or ranking.dead)[: self.played_cells]]
        if not (played := play_out(count, places, self.played_width, PLAY_WORK, False)):
            return None
        place, wins = max(played.openings, key=lambda opening: opening.wins)
        guess = Guess.at(odds, place, "playouts", chance=wins / played.layouts)
        if explain and (played := play_out(count, places, self.played_width, SEARCH_WORK, True)):
            guess.rivals = tuple(
                replace(
                    rival, score=(rival.win or 0) / (guess.chance or 1), win=None, chance=rival.win
                )
                for rival in _rivals_in(played, odds)
            )
        return guess


@lru_cache(maxsize=8192)
def _room_for(
    *position_and_settings: object,
) -> list[tuple[int, Reason, float | None, float | None]]:
    """For one guess. Openings recur, and a guess depends on nothing but these."""
    return []


def _is_unavoidable(tosses: Tosses, odds: Odds) -> bool:
    """Only then is one of its cells sure to be a best guess."""
    return tosses.free_guess is not None and abs(odds.risk_at(tosses.free_guess) - 0.5) < 1e-12


def _searched(best: BestPlay, odds: Odds, reason: Reason, explain: bool) -> Guess:
    place, wins = best.openings[0]
    win = wins / best.layouts if reason == "endgame" else None
    guess = Guess.at(odds, place, reason, win, win)
    if explain:
        guess.rivals = _rivals_in(best, odds)
    return guess


def _rivals_in(best: BestPlay, odds: Odds) -> tuple[Rival, ...]:
    return tuple(
        Rival(odds.position.cell(place), odds.risk_at(place), win=wins / best.layouts)
        for place, wins in sorted(best.openings, key=lambda opening: -opening.wins)
    )[: 1 + RIVALS_SHOWN]


LOOKAHEAD = Searching("lookahead")
DEEP = Searching(
    "deep",
    endgame_layouts=2_000,
    region_layouts=2_000,
    played_layouts=65_000,
    played_cells=8,
    played_width=4,
    margin=0.22,
    leeway=(0.08, 0.18),
    interior_candidates=12,
    rare_outcomes=0.005,
    close_call=0.025,
    most_followed=6,
    follow_width=5,
)


def _tossed(toss: Guess, tosses: Tosses, explain: bool) -> Guess:
    if not explain:
        return toss
    cells = sorted(map(toss.odds.position.cell, tosses.free_toss))
    partners = tuple(cell for cell in cells if cell != toss.cell)
    return replace(with_safest_rivals(toss), partners=partners)
