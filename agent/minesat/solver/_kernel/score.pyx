"""The weights of a guess's score, and the score."""

from libc.math cimport M_LN10

from .outlook import FEATURES

TRAITS = (
    "toss_member", "toss_blocker", "toss_bystander", "toss_squared", "risk", "extra_risk",
    "extra_risk_squared", "zero_chance", "doubt_near", "hidden_near", "open_near", "mines_near",
    "interior_near", "interior", "edge", "corner", "by_edge", "region", "region_interior",
    "component_size", "component_fixed", "lateness", "least_risk", "log_frontier", "log_known",
    "density",
)


cdef class Weights:
    """From a row for each name in FEATURES and TRAITS."""

    def __cinit__(self, dict by_name not None):
        self.by_name = by_name
        for i, name in enumerate(FEATURES + TRAITS):
            row = by_name[name]
            self.table.low[i], self.table.high[i] = row["low"], row["high"]
            self.table.linear[i], self.table.onward[i] = row["linear"], row["onward"]
            self.late[i] = row["late"]

    def __reduce__(self):
        return Weights, (self.by_name,)


cdef void suit(Weights weights, double log_layouts, WeightTable* table) noexcept:
    """The weights for one position. The late ones come in between 10^11 layouts and 10^5."""
    cdef double lateness = min(max((11.0 - log_layouts / M_LN10) / 6.0, 0.0), 1.0)
    cdef int i
    table[0] = weights.table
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


cdef double score_of(WeightTable* weights, Forecast* forecast, double* traits) noexcept nogil:
    cdef double score = 0.0
    cdef double base = weighed(weights, weights.linear, traits, FEATURE_COUNT, TRAIT_COUNT)
    cdef int v
    for v in range(forecast.count):
        score += forecast.chances[v] * (
            base + weighed(weights, weights.linear, forecast.outcomes[v].features, 0, FEATURE_COUNT)
        )
    return score


cdef double onward_value(WeightTable* weights, Outlook* seen) noexcept nogil:
    return weighed(weights, weights.onward, seen.features, 0, FEATURE_COUNT)
