"""The knowledge base: all that passes between a game and its player.

The play loop tells it clues. The solver asks it questions, and tells it what it proves. Asking
never changes what is known. Cells here are indices, and travel in batches.
"""

from collections.abc import Callable, Collection

from minesat.board import USUAL_DENSITY, OnBoard, Position
from minesat.errors import ImpossiblePosition
from minesat.limits import COUNT_BUDGET
from minesat.solver._kernel import count as kernel
from minesat.solver._kernel.count import Count
from minesat.solver._kernel.grid import Facts, Grid
from minesat.solver._kernel.results import Layer, Weighted
from minesat.solver._kernel.safest import safest_by
from minesat.solver.components import Component, Constraint

__all__ = ["Count", "Facts", "KnowledgeBase", "Layer"]


class KnowledgeBase:
    flags: Collection[int] = ()  # on the board as the player sat down. They prove nothing

    def __init__(
        self,
        board: OnBoard,
        total: int | None,
        count_budget: int = COUNT_BUDGET,
        density: float = USUAL_DENSITY,
    ) -> None:
        self.geometry = board.geometry
        self.total = total
        self.density = density  # by which the models are weighed, where there is no total
        self.count_budget = count_budget
        self._grid = Grid(board.width, board.height, total, count_budget, density)
        self._count: Count | None = None
        self._counted_at = -1
        self.tell, self.learn_from_single_clues = self._grid.tell, self._grid.propagate

    @classmethod
    def of(cls, position: Position, count_budget: int = COUNT_BUDGET) -> "KnowledgeBase":
        assert not position.cut, "a fragment must be given its surroundings first"
        knowledge = cls(position, position.mines, count_budget, position.density)
        knowledge._grid.load(position.cells.encode())
        return knowledge

    # Telling. The first two run at every step, so they are the grid's own methods.

    tell: Callable[[bytes], None]
    """Cells that were opened, each packed as index * 16 + number."""

    learn_from_single_clues: Callable[[], Facts | None]
    """Apply the single-clue rules until none applies. Returns all that they settled."""

    def learn(self, facts: Facts) -> None:
        self._grid.learn(facts)

    def mark_examined(self, component: Component) -> None:
        """A prover found nothing in it, so it need not be tried again until it changes."""
        self._grid.mark_examined(component[0].clue)

    # Asking what is known

    @property
    def undecided(self) -> int:
        return self._grid.undecided

    @property
    def mines_left(self) -> int | None:
        return self._grid.mines_left

    @property
    def revision(self) -> int:
        """It changes whenever more becomes known."""
        return self._grid.revision

    def is_mine(self, index: int) -> bool:
        return self._grid.is_mine(index)

    def symbols(self) -> str:
        return self._grid.symbols()

    def position(self) -> Position:
        """With proved mines and proved safe cells marked."""
        return Position.on(self.geometry, self.symbols(), self.total, self.density)

    def settling_clue(self) -> Constraint | None:
        """A clue that settles its cells by itself."""
        return self._grid.settling_clue()

    def components(self, unexamined_only: bool = False) -> list[Component]:
        return self._grid.components(unexamined_only)

    def boxes(self, component: Component) -> list[list[int]]:
        """Its cells, grouped by the clues that they touch."""
        return self._grid.boxes(component[0].clue)

    def constraints(self) -> list[Constraint]:
        return [constraint for component in self.components() for constraint in component]

    def interior(self) -> list[int]:
        """The undecided cells that touch no clue."""
        return self._grid.interior()

    # Asking the kernel to count

    @property
    def work(self) -> int:
        """What counting has cost so far, in the units of the budget."""
        return self._grid.work

    def count(self) -> Count | None:
        """The exact count, under the total; None if a component is over budget."""
        if self._counted_at != (revision := self._grid.revision):
            self._count, self._counted_at = kernel.count_exactly(self._grid), revision
        return self._count

    def is_possible(self) -> bool | None:
        """Whether any layout fits; None if a component is over budget."""
        return kernel.is_possible(self._grid)

    def require_possible(self) -> None:
        if self.is_possible() is False:
            raise ImpossiblePosition

    def forced_by_clues(self) -> Facts | None:
        """What the clues alone force, in the components that are within budget.

        If that is nothing, they are marked as examined.
        """
        return kernel.forced_by_clues(self._grid)

    def is_counted(self, component: Component) -> bool:
        """Whether it is within budget."""
        return kernel.is_counted(self._grid, component[0].clue)

    def graph(self, component: Component) -> list[Layer] | None:
        """A graph whose paths are the component's models; None if it is over budget."""
        return kernel.graph_of(self._grid, component[0].clue)

    def weigh_at(self, per_mine: float) -> Weighted:
        """The risks if each mine has that weight, and the total is left out."""
        from minesat.solver._kernel.weighted import weigh_at  # seldom needed

        return weigh_at(self._grid, per_mine)

    def share_budget(self) -> None:
        """From now on, all the components together may cost only what one may."""
        self._grid.share_budget()

    def safest_by(self, risks: bytes) -> int:
        """The undecided cell that some counter's risks make the safest."""
        return safest_by(self._grid, risks)
