"""The smallest argument for a fact, or against a position. Worked out only when asked for."""

from minesat.solver.proofs.search import (
    Clash,
    find_clash,
    one_clue_proof,
    proofs_of,
    simplest_proof,
)

__all__ = ["Clash", "find_clash", "one_clue_proof", "proofs_of", "simplest_proof"]
