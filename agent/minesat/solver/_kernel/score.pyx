"""The weights of a guess's score, and the score."""

from libc.math cimport M_LN10
from libc.string cimport memcpy

from .outlook import FEATURES

TRAITS = (
    "toss_member", "toss_blocker", "toss_bystander", "toss_squared", "risk", "extra_risk",
    "extra_risk_squared", "zero_chance", "doubt_near", "hidden_near", "open_near", "mines_near",
    "interior_near", "interior", "edge", "corner", "by_edge", "region", "region_interior",
    "component_size", "component_fixed", "lateness", "least_risk", "log_frontier", "log_known",
    "density",
)
HIDDEN_UNITS = UNITS


cdef class Weights:
    """From a row for each name in FEATURES and TRAITS, and the hidden units' bias and output."""

    def __cinit__(self, dict by_name not None):
        self.by_name = by_name
        for i, name in enumerate(FEATURES + TRAITS):
            row = by_name[name]
            self.table.low[i], self.table.high[i] = row["low"], row["high"]
            self.table.linear[i], self.table.onward[i] = row["linear"], row["onward"]
            self.late[i] = row["late"]
            for j in range(UNITS):
                self.layer.weights[i][j] = row["hidden"][j]
        for j in range(UNITS):
            self.layer.bias[j], self.layer.output[j] = by_name["bias"][j], by_name["output"][j]
        self.table.layer = &self.layer

    def __reduce__(self):
        return Weights, (self.by_name,)


cdef void suit(Weights weights, double log_layouts, WeightTable* table) noexcept:
    """The weights for one position. The late ones come in between 10^11 layouts and 10^5.

    The table points into `weights`, which must outlive it.
    """
    cdef double lateness = min(max((11.0 - log_layouts / M_LN10) / 6.0, 0.0), 1.0)
    cdef int i
    table[0] = weights.table
    table.earliness = 1.0 - lateness
    for i in range(INPUTS):
        table.linear[i] += lateness * weights.late[i]


cdef inline double weighed(
    WeightTable* table, double* weights, double* inputs, int first, int count
) noexcept nogil:
    cdef int i
    cdef double value = 0.0
    for i in range(first, first + count):
        value += weights[i] * min(max(inputs[i - first], table.low[i]), table.high[i])
    return value


cdef inline void feed(
    WeightTable* table, double* inputs, int first, int count, float* before, float* units
) noexcept nogil:
    """The hidden units, with some more inputs added in."""
    cdef int i, j
    cdef float value
    cdef float sums[UNITS]
    memcpy(sums, before, sizeof(sums))
    for i in range(first, first + count):
        value = <float>min(max(inputs[i - first], table.low[i]), table.high[i])
        if value != 0.0:
            for j in range(UNITS):
                sums[j] += table.layer.weights[i][j] * value
    memcpy(units, sums, sizeof(sums))


cdef double correction(WeightTable* table, Forecast* forecast, double* traits) noexcept nogil:
    cdef float for_cell[UNITS]
    cdef float units[UNITS]
    cdef float active[UNITS]
    cdef float chance, nothing = 0.0
    cdef double total = 0.0
    cdef int v, j
    feed(table, traits, FEATURE_COUNT, TRAIT_COUNT, table.layer.bias, for_cell)
    for j in range(UNITS):
        active[j] = 0.0
    for v in range(forecast.count):
        feed(table, forecast.outcomes[v].features, 0, FEATURE_COUNT, for_cell, units)
        chance = <float>forecast.chances[v]
        for j in range(UNITS):
            active[j] += chance * max(units[j], nothing)
    for j in range(UNITS):
        total += table.layer.output[j] * active[j]
    return total


cdef double score_of(WeightTable* weights, Forecast* forecast, double* traits) noexcept nogil:
    cdef double score = 0.0
    cdef double base = weighed(weights, weights.linear, traits, FEATURE_COUNT, TRAIT_COUNT)
    cdef int v
    for v in range(forecast.count):
        score += forecast.chances[v] * (
            base + weighed(weights, weights.linear, forecast.outcomes[v].features, 0, FEATURE_COUNT)
        )
    if weights.earliness:
        score += weights.earliness * correction(weights, forecast, traits)
    return score


cdef double onward_value(WeightTable* weights, Outlook* seen) noexcept nogil:
    return weighed(weights, weights.onward, seen.features, 0, FEATURE_COUNT)
