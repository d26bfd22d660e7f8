from typing import Any

TRAITS: tuple[str, ...]
HIDDEN_UNITS: int

class Weights:
    by_name: dict[str, Any]
    def __init__(self, by_name: dict[str, Any]) -> None: ...
