from minesat.clicks._chords import Chords

BUILT_FROM: int

class Sweep:
    work: int
    exact: bool
    too_wide: bool
    def __init__(self, board: Chords, with_care: bool) -> None: ...
    def advance(self, most: int) -> bool: ...
    def chosen(self) -> list[int]: ...
