from collections.abc import Mapping

from minesat.solver._kernel.count import Count

TERMS: tuple[str, ...]

class Worth:
    def __init__(self, weights: Mapping[str, float]) -> None: ...
    def outcomes(self, count: Count, index: int) -> dict[int, tuple[float, float]]: ...

def terms_after(count: Count, index: int, number: int) -> bytes: ...
