"""Checks on what a program hands to the library."""

import math
import operator
from collections.abc import Collection
from typing import Any

from minesat.errors import BadInput, WrongType
from minesat.messages import Setting


def require_type(name: str, value: object, kind: Any, described: str) -> None:
    if not isinstance(value, kind):
        raise WrongType(f"{name} must be {described}, not {type(value).__name__}")


def require_choice(name: str, value: object, choices: Collection[str]) -> None:
    require_type(name, value, str, "a string")
    if value not in choices:
        raise BadInput(f"there is no {name} {value!r}: use {', '.join(choices)}")


def integer(name: str, value: Any) -> int:
    """NumPy's integers and floats such as 1e6 will do."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    try:
        return operator.index(value)
    except TypeError:
        raise WrongType(f"{name} must be an integer, not {value!r:.40}") from None


def require_budget(name: str, value: Any) -> None:
    if value != math.inf and integer(name, value) < 0:
        raise BadInput(Setting(name), f" is {value}, but cannot be negative")


def positive_integer(name: str, value: object) -> int:
    if (number := integer(name, value)) < 1:
        raise BadInput(f"{name} is {number}, but must be above 0")
    return number
