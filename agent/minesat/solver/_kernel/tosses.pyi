from minesat.solver._kernel.count import Count

class Tosses:
    count: Count
    free_guess: int | None
    free_toss: list[int]
    def __init__(self, count: Count, least: float, budget: int) -> None: ...
    def likeliest_near(self, index: int) -> tuple[float, list[int]]: ...

def unavoidable_tosses(count: Count, budget: int) -> list[list[int]]: ...
