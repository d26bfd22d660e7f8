# The value of a guess: linear in each outcome's features and the cell's traits, plus a correction.
# Early in the game that comes from one hidden layer of rectified units, and late from more weights.

from .outlook cimport FEATURE_COUNT, Outlook

cdef enum:
    TOSS_MEMBER, TOSS_BLOCKER, TOSS_BYSTANDER, TOSS_SQUARED
    RISK, EXTRA_RISK, EXTRA_RISK_SQUARED, ZERO_CHANCE, DOUBT_NEAR
    HIDDEN_NEAR, OPEN_NEAR, MINES_NEAR, INTERIOR_NEAR, INTERIOR, EDGE, CORNER, BY_EDGE
    REGION, REGION_INTERIOR, COMPONENT_SIZE, COMPONENT_FIXED
    LATENESS, LEAST_RISK, LOG_FRONTIER, LOG_KNOWN, DENSITY  # the same for all cells
    TRAIT_COUNT

cdef enum:
    INPUTS = FEATURE_COUNT + TRAIT_COUNT
    UNITS = 32

cdef struct HiddenLayer:  # floats, which are twice as quick
    float weights[INPUTS][UNITS]
    float bias[UNITS]
    float output[UNITS]

cdef struct WeightTable:
    double low[INPUTS]  # inputs are held to the range that the weights were fitted on
    double high[INPUTS]
    double linear[INPUTS]
    double onward[INPUTS]  # linear, for comparing an outcome with what the next move makes of it
    HiddenLayer* layer
    double earliness  # how much the layer counts

cdef struct Forecast:  # what opening one cell may lead to
    int count  # of outcomes
    double chances[9]  # they add up to the cell's safety
    Outlook outcomes[9]
    double gains[9]  # what the best next move adds to each one's onward value, where it is followed


cdef class Weights:
    cdef WeightTable table
    cdef HiddenLayer layer
    cdef double late[INPUTS]  # added to the linear weights, as the layouts grow few
    cdef readonly dict by_name


cdef void suit(Weights weights, double log_layouts, WeightTable* table) noexcept
cdef double score_of(WeightTable* weights, Forecast* forecast, double* traits) noexcept nogil
cdef double onward_value(WeightTable* weights, Outlook* seen) noexcept nogil
