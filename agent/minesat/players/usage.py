"""What an external agent uses in a game: its tokens, and the times that it is asked again."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from minesat.checks import integer
from minesat.errors import BadInput

MOST_TOKENS = 2**40  # in one report


@dataclass
class Usage:
    retries: int = 0
    input_tokens: int | None = None  # until the agent tells of some
    output_tokens: int | None = None

    def add_tokens(self, input_tokens: int, output_tokens: int) -> None:
        self.input_tokens = (self.input_tokens or 0) + input_tokens
        self.output_tokens = (self.output_tokens or 0) + output_tokens


_current: ContextVar[Usage | None] = ContextVar("usage", default=None)


@contextmanager
def tokens_counted_in(usage: Usage) -> Iterator[None]:
    token = _current.set(usage)
    try:
        yield
    finally:
        _current.reset(token)


def count_tokens(input_tokens: int, output_tokens: int) -> None:
    """An agent calls this while it decides, and its run's report adds the tokens up."""
    told = integer("input_tokens", input_tokens), integer("output_tokens", output_tokens)
    if not all(0 <= number <= MOST_TOKENS for number in told):
        raise BadInput(f"a number of tokens must be from 0 to {MOST_TOKENS}")
    if usage := _current.get():
        usage.add_tokens(*told)
