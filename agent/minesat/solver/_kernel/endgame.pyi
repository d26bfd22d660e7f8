from collections.abc import Sequence

from minesat.solver._kernel.count import Count
from minesat.solver._kernel.results import BestPlay

def search_board(
    count: Count, most_layouts: int, budget: int, rivals: int, firsts: Sequence[int] = ()
) -> BestPlay | None: ...
def search_region(count: Count, most_layouts: int, budget: int, rivals: int) -> BestPlay | None: ...
def play_out(
    count: Count, places: list[int], width: int | None, budget: int, in_full: bool
) -> BestPlay | None: ...
