"""A result's `str()`, and its picture in a notebook.

The records sit below the code that puts them into words and pictures. They ask through these
functions, and minesat.explanations answers, so that imports still go one way.
"""

from functools import singledispatch


@singledispatch
def words_of(record: object) -> str:
    raise NotImplementedError(f"{type(record).__name__} has no words")


@singledispatch
def headline_of(record: object) -> str:
    raise NotImplementedError(f"{type(record).__name__} has no headline")


@singledispatch
def picture_of(record: object) -> str:
    """As SVG."""
    raise NotImplementedError(f"{type(record).__name__} has no picture")


class Pictured:
    __slots__ = ()

    def _repr_svg_(self) -> str:
        return picture_of(self)


class Explained(Pictured):
    __slots__ = ()

    def __str__(self) -> str:
        return words_of(self)


class Headlined(Explained):
    __slots__ = ()

    @property
    def headline(self) -> str:
        """The reason in a sentence, which goes with the picture."""
        return headline_of(self)
