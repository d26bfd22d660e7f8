from array import array

FEATURES: tuple[str, ...]

class Ways:
    cells: list[int]
    features: bytes
    def __init__(
        self, width: int, symbols: str, risks: memoryview[float], flags: bytearray, centre: int
    ) -> None: ...
    def feature(self, way: int, name: str) -> float: ...
    def best(self, weights: array[float]) -> int: ...
