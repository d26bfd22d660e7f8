"""Ways to say in clauses that some cells hold a number of mines."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial
from itertools import combinations
from operator import neg
from typing import TYPE_CHECKING, cast

from minesat.checks import require_choice, require_type
from minesat.solver.logic import sorting_network
from minesat.solver.logic.cnf import Cnf, Templates

if TYPE_CHECKING:
    from minesat.solver.logic.own_encoding import OwnEncoding

Encoder = Callable[[Cnf, list[int], int, int], None]
Encoding = str | Callable[..., object]  # one of ours by name, or else a user's own
BINOMIAL_CELLS = 8  # a clue's most; past that the truth table explodes, and a totalizer stands in


def binomial(cnf: Cnf, literals: list[int], at_least: int, at_most: int) -> None:
    """No extra variables: any at_most + 1 cells hold a safe one, and likewise for mines."""
    cnf.clauses += combinations(map(neg, literals), at_most + 1)
    cnf.clauses += combinations(literals, len(literals) - at_least + 1)


def native(cnf: Cnf, literals: list[int], at_least: int, at_most: int) -> None:
    cnf.at_most.append((literals, at_most))
    cnf.at_most.append(([-x for x in literals], len(literals) - at_least))


@lru_cache(maxsize=512)
def _pysat_template(kind: str, size: int, at_least: int, at_most: int) -> Cnf:
    from pysat.card import CardEnc, EncType

    template, inputs = Cnf(), list(range(1, size + 1))
    template.variables = size
    for encode, bound, trivial in ((CardEnc.atleast, at_least, 0), (CardEnc.atmost, at_most, size)):
        if bound != trivial:
            part = encode(inputs, bound, template.variables, encoding=getattr(EncType, kind))
            template.clauses += part.clauses
            template.variables = max(template.variables, part.nv)  # nv can be below top_id
    return template


def _from_pysat(kind: str, cnf: Cnf, literals: list[int], at_least: int, at_most: int) -> None:
    cnf.add_copy(_pysat_template(kind, len(literals), at_least, at_most), literals)


ENCODINGS: dict[str, Encoder] = {
    "binomial": binomial,
    "sorting-network": sorting_network.between,
    "sequential": partial(_from_pysat, "seqcounter"),
    "totalizer": partial(_from_pysat, "totalizer"),
    "native": native,
}


def own(encoding: Encoding) -> "OwnEncoding | None":
    """None for one of ours. Any other is loaded and checked, or else refused."""
    if not (callable(encoding) or (isinstance(encoding, str) and ":" in encoding)):
        require_choice("encoding", encoding, [*ENCODINGS, "module:function"])
        return None
    from minesat.solver.logic.own_encoding import own_encoding

    require_type("encoding", encoding, Hashable, "a function")
    return own_encoding(encoding)


def check_afresh(encoding: Encoding) -> None:
    """Wherever a user hands one in."""
    if theirs := own(encoding):
        theirs.ask_afresh()


def name_of(encoding: Encoding) -> str:
    return theirs.name if (theirs := own(encoding)) else str(encoding)


def takes_long_sums(encoding: Encoding) -> bool:
    return theirs.scales if (theirs := own(encoding)) else encoding != "binomial"


def encoding_for(encoding: Encoding, cells: int) -> Encoding:
    """The one that is really used for a sum of so many cells."""
    return "totalizer" if cells > BINOMIAL_CELLS and not takes_long_sums(encoding) else encoding


def encode(cnf: Cnf, encoding: Encoding, cells: Sequence[int], at_least: int, at_most: int) -> None:
    """Add that `cells` hold from `at_least` to `at_most` mines."""
    literals = [cnf.literal(cell) for cell in cells]
    at_least, at_most = max(at_least, 0), min(at_most, len(literals))
    if at_least > at_most:
        contradiction = cnf.new_variable()  # not every solver takes an empty clause
        cnf.clauses += [[contradiction], [-contradiction]]
    elif at_least > 0 or at_most < len(literals):
        encoding = encoding_for(encoding, len(literals))
        encoder = ENCODINGS.get(encoding) if isinstance(encoding, str) else None
        (encoder or cast(Encoder, own(encoding)))(cnf, literals, at_least, at_most)


def encoder_into(cnf: Cnf, encoding: Encoding) -> Callable[[Sequence[int], int, int], None]:
    """As `encode`, but quicker. A user's encoding may change, so it keeps templates of its own."""
    if isinstance(encoding, str) and encoding in ENCODINGS:
        return partial(_TEMPLATES[encoding].require, cnf)
    return partial(encode, cnf, encoding)


_TEMPLATES = {name: Templates(partial(encode, encoding=name)) for name in ENCODINGS}
