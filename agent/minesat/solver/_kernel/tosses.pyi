from minesat.solver._kernel.count import Count
from minesat.solver._kernel.results import Candidate

class Tosses:
    count: Count
    free_guess: int | None
    free_toss: list[int]
    def __init__(self, count: Count, least: float, budget: int) -> None: ...
    def candidates(self, margin: float) -> list[Candidate]: ...

def unavoidable_tosses(count: Count, budget: int) -> list[list[int]]: ...
