"""The look-ahead's verdict on the candidates of one position."""

from operator import attrgetter
from typing import NamedTuple

from minesat.solver._kernel.lookahead import Lookahead, Prospects
from minesat.solver._kernel.score import Weights
from minesat.solver.counting.odds import Odds
from minesat.solver.step import Rival
from minesat.solver.strategy.merits import merits_of
from minesat.solver.strategy.simple import RIVALS_SHOWN

TIE = 1e-9  # scores this close are equal, and the first cell is taken

_BEST_FIRST = attrgetter("order")


class Ranking(NamedTuple):
    live: list[Prospects]  # best first, looking one move ahead
    dead: list[Prospects]  # these can show only one number and teach nothing, so they come last
    gains: dict[int, float]  # for the first few, what following them a move further adds

    @classmethod
    def of(cls, judged: list[Prospects], avoids_dead: bool) -> "Ranking":
        judged.sort(key=_BEST_FIRST)
        live = [seen for seen in judged if seen.live or not avoids_dead]
        return cls(live, [seen for seen in judged if avoids_dead and not seen.live], {})

    @property
    def best(self) -> Prospects:
        if not self.gains:
            return (self.live or self.dead)[0]
        return max(self.live[: len(self.gains)], key=lambda seen: round(self.score(seen) / TIE))

    def score(self, seen: Prospects) -> float:
        """Those that were not followed keep their distance from the old leader."""
        if seen.place in self.gains or not self.gains:
            return seen.score + self.gains.get(seen.place, 0.0)
        return seen.score + self.score(self.best) - self.live[0].score

    def in_order(self) -> list[Prospects]:
        best = self.best
        others = sorted(self.live, key=lambda seen: -round(self.score(seen) / TIE)) + self.dead
        return [best, *(seen for seen in others if seen is not best)]

    def rivals(self, odds: Odds, look: Lookahead, weights: Weights) -> tuple[Rival, ...]:
        """The leaders, and the safest cell wherever it came."""
        ordered = self.in_order()
        shown = ordered[: 1 + RIVALS_SHOWN]
        if (
            safest := min(ordered, key=lambda seen: round(odds.risk_at(seen.place), 9))
        ) not in shown:
            shown[-1] = safest
        return tuple(
            Rival(
                cell := odds.position.cell(seen.place),
                odds.risk_at(seen.place),
                seen.progress,
                self.score(seen) / self.score(shown[0]),
                live=seen not in self.dead,
                merits=merits_of(look, weights, odds.position.geometry, cell),
            )
            for seen in shown
        )
