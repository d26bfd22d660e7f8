# The features of a supposed position: how promising it is, set against the real one.

from .suppose cimport Probe

cdef enum:
    SURVIVES
    STUCK  # no live cell is certainly safe
    STUCK_RISK  # ... times the least risk there is then
    STUCK_SECOND_RISK
    STUCK_RISK_SQUARED
    STUCK_ZERO  # ... times the chance that the safest cell shows nothing new
    ONE_SAFE  # exactly one live cell is safe
    ONE_SAFE_RISK
    ONE_SAFE_ZERO
    TWO_SAFE
    TWO_SAFE_RISK
    FEW_SAFE  # three or four
    MANY_SAFE_RISK  # three or more
    OPENING  # the chance that some live safe cell shows nothing new
    REACH  # interior cells beside the live safe cells
    DEAD_SAFE
    MINES_FOUND
    INFORMATION  # the drop in the log of the number of layouts
    FRONTIER  # the growth in cells that touch a clue
    DOUBT  # the growth in their summed variance
    EVEN_CELLS  # the growth in cells near even odds
    COMPONENTS
    EXTRA_MINES  # the growth in the mines expected in the interior, at its present size
    STUCK_REACH  # interior cells beside the safest cell
    STUCK_DOUBT  # the variance of the frontier cells beside it
    STUCK_CHOICE  # frontier cells nearly as safe
    SAFE_DOUBT  # the variance of the frontier cells beside the live safe cells
    LEAST_REACH  # the fewest interior cells beside any one of them
    NEARLY_MINES
    INTERIOR_RISK
    FREE_CORNERS
    LOG_LOG_LAYOUTS
    CHANCE  # of the number just shown, given a safe cell; this and the next are the look-ahead's
    NOTHING_NEW  # it showed only mines already known
    FEATURE_COUNT

cdef enum:
    ENOUGH_SAFE = 5  # more safe cells than this are not told apart
    MAX_FOLLOWED = 6

cdef struct Outlook:
    double features[FEATURE_COUNT]
    int safe_count  # live ones, up to ENOUGH_SAFE
    int next_count
    int next_moves[MAX_FOLLOWED]  # the live safe cells, or else the most promising guesses
    double frontier, doubt, even_cells  # as they stand, not their growth


cdef int survey(Probe* probe, Outlook* root, Outlook* seen, int first_proved) except -1 nogil
