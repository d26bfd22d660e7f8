from minesat.solver._kernel.score import Weights
from minesat.solver._kernel.tosses import Tosses

class Prospects:
    place: int
    score: float
    progress: float
    stuck: float
    order: tuple[int, int]
    live: bool
    gain_when_stuck: float
    gain_when_free: float

class Lookahead:
    tosses: Tosses
    def __init__(self, tosses: Tosses, weights: Weights, width: int, tail: float) -> None: ...
    @property
    def work(self) -> int: ...
    def judge(self, index: int, moves: int = 1) -> Prospects | None: ...
    def inputs(self, index: int) -> bytes: ...
