"""The weights of a guess's score, and the score."""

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
            for j in range(UNITS):
                self.table.hidden[i][j] = row["hidden"][j]
        for j in range(UNITS):
            self.table.bias[j], self.table.output[j] = by_name["bias"][j], by_name["output"][j]

    def __reduce__(self):
        return Weights, (self.by_name,)


cdef inline double feed(
    WeightTable* weights, double* inputs, int first, int count, double* units
) noexcept nogil:
    """Add some inputs into the hidden units. Returns their linear part."""
    cdef int i, j
    cdef double value, linear = 0.0
    cdef double sums[UNITS]
    memcpy(sums, units, sizeof(sums))
    for i in range(first, first + count):
        value = min(max(inputs[i - first], weights.low[i]), weights.high[i])
        if value != 0.0:
            linear += weights.linear[i] * value
            for j in range(UNITS):
                sums[j] += weights.hidden[i][j] * value
    memcpy(units, sums, sizeof(sums))
    return linear


cdef double score_of(WeightTable* weights, Forecast* forecast, double* traits) noexcept nogil:
    cdef double for_cell[UNITS]
    cdef double units[UNITS]
    cdef double value, base, score = 0.0
    cdef int v, j
    memcpy(for_cell, weights.bias, sizeof(for_cell))
    base = feed(weights, traits, FEATURE_COUNT, TRAIT_COUNT, for_cell)
    for v in range(forecast.count):
        memcpy(units, for_cell, sizeof(units))
        value = base + feed(weights, forecast.outcomes[v].features, 0, FEATURE_COUNT, units)
        for j in range(UNITS):
            value += weights.output[j] * max(units[j], 0.0)
        score += forecast.chances[v] * value
    return score


cdef double onward_value(WeightTable* weights, Outlook* seen) noexcept nogil:
    cdef int i
    cdef double value = 0.0
    for i in range(FEATURE_COUNT):
        value += weights.onward[i] * min(max(seen.features[i], weights.low[i]), weights.high[i])
    return value
