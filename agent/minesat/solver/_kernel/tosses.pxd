# Coin tosses: sets of cells whose mines can lie two ways that no number will ever tell apart.
#
# Two adjacent cells with one mine, or a 2x2 block with mines on a diagonal, can be told apart only
# from a few cells, their blockers. Where every blocker is a mine, the toss is unavoidable.

from .count cimport Count

cdef enum:
    MEMBER, BLOCKER, BYSTANDER, RELIEF_KINDS  # how a cell bears on a toss


cdef class Tosses:
    cdef readonly Count count
    cdef readonly object free_guess
    cdef readonly list free_toss
    cdef double* relief  # RELIEF_KINDS for each cell
