"""What a client in another process sends, checked against what it is sent to."""

from collections.abc import Callable
from inspect import BoundArguments, signature
from typing import Any, Literal, get_args, get_origin

from minesat.board import Cell
from minesat.errors import BadInput


def arguments_for(target: Callable[..., object], sent: object) -> BoundArguments:
    """They may be sent in order or by name. Cells are counted from 0 again."""
    if not isinstance(sent, list | dict):
        raise BadInput("arguments are given as a list or an object")
    try:
        wanted = signature(target)
        bound = wanted.bind(**sent) if isinstance(sent, dict) else wanted.bind(*sent)
    except TypeError as error:
        raise BadInput(str(error)) from None
    for name, value in bound.arguments.items():
        kind = wanted.parameters[name].annotation
        several = isinstance(value, tuple)
        values = [_checked(name, kind, each) for each in (value if several else [value])]
        bound.arguments[name] = tuple(values) if several else values[0]
    return bound


def _checked(name: str, kind: Any, value: Any) -> Any:
    if get_origin(kind) is Literal:
        kinds, fits = (), value in get_args(kind)
    else:
        kinds = (kind,) if kind == Cell else get_args(kind) or (kind,)
        fits = type(value) in kinds
    if Cell in kinds and type(value) is list and list(map(type, value)) == [int, int]:
        return value[0] - 1, value[1] - 1
    if not fits:
        whole = ", but must be a whole number" if int in kinds else ", which is not allowed"
        raise BadInput(f"{name} is {value!r:.40}{whole}")
    return value
