# Counts too large for a double: a 255x255 board has up to 10^19000 layouts.
#
# A Wide is m * 2^(480 e), with m zero or in [1, 2^480). The mantissa can never underflow, and
# counting only adds and multiplies, so a count of zero is a true zero. Expert keeps e at 0.

from libc.float cimport DBL_EPSILON, DBL_MIN
from libc.math cimport M_LN2, ldexp, log

cdef extern from *:
    """
    #define WIDE_STEP 0x1p480
    #define WIDE_STEP_DOWN 0x1p-480
    """
    const double STEP "WIDE_STEP"
    const double STEP_DOWN "WIDE_STEP_DOWN"

cdef struct Wide:
    double m
    int e


cdef inline Wide wide(double m, int e) noexcept nogil:
    cdef Wide result
    if m >= STEP:
        m *= STEP_DOWN
        e += 1
    result.m = m
    result.e = e
    return result


cdef inline Wide wide_from(double positive) noexcept nogil:
    return wide(positive * STEP, -1) if positive < 1.0 else wide(positive, 0)


cdef inline Wide zero() noexcept nogil:
    return Wide(0.0, 0)


cdef inline Wide one() noexcept nogil:
    return Wide(1.0, 0)


cdef inline Wide times(Wide a, Wide b) noexcept nogil:
    return wide(a.m * b.m, a.e + b.e)


cdef inline Wide scaled(Wide a, double whole_number) noexcept nogil:
    return wide(a.m * whole_number, a.e)


cdef inline Wide power(Wide base, int exponent) noexcept nogil:
    cdef Wide result = one()
    while exponent:
        if exponent & 1:
            result = times(result, base)
        base = times(base, base)
        exponent >>= 1
    return result


cdef inline Wide divided(Wide a, Wide b) noexcept nogil:
    cdef double m = a.m / b.m
    return wide(m * STEP, a.e - b.e - 1) if m < 1.0 else wide(m, a.e - b.e)


cdef inline void add(Wide* total, Wide term) noexcept nogil:
    if total.e == term.e:
        total[0] = wide(total.m + term.m, term.e)
    elif term.m == 0.0:
        return
    elif total.m == 0.0 or term.e > total.e + 1:
        total[0] = term
    elif term.e == total.e + 1:
        total[0] = wide(term.m + total.m * STEP_DOWN, term.e)
    elif term.e == total.e - 1:
        total[0] = wide(total.m + term.m * STEP_DOWN, total.e)


cdef inline double ratio(Wide a, Wide b) noexcept nogil:
    return a.m / b.m if a.e == b.e else ldexp(a.m / b.m, 480 * (a.e - b.e))


cdef inline double logarithm(Wide a) noexcept nogil:
    return log(a.m) + a.e * 480 * M_LN2


cdef inline double share(Wide part, Wide rest) noexcept nogil:
    """part / (part + rest). Exactly 0 or 1 only when one of them is zero, never by rounding."""
    if part.m == 0.0:
        return 0.0
    if rest.m == 0.0:
        return 1.0
    add(&rest, part)
    return min(max(ratio(part, rest), DBL_MIN), 1.0 - DBL_EPSILON)


cdef inline double plain_share(double part, double rest) noexcept nogil:
    cdef double kept_apart = min(max(part / (part + rest), DBL_MIN), 1.0 - DBL_EPSILON)
    return 0.0 if part == 0.0 else 1.0 if rest == 0.0 else kept_apart
