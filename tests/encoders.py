"""Encodings of "exactly k", as students write them: some right, and some not."""

from itertools import combinations, product


def subsets(literals, k, fresh):
    yield from ([-x for x in some] for some in combinations(literals, k + 1))
    yield from combinations(literals, len(literals) - k + 1)


def truth_table(literals, k, fresh):
    """Right, but propagation sees nothing until all but one are set."""
    wrong = (values for values in product((0, 1), repeat=len(literals)) if sum(values) != k)
    return [[-x if v else x for x, v in zip(literals, row, strict=True)] for row in wrong]


def counter(literals, k, fresh):
    true = fresh()
    clauses, before = [[true]], [true] + [-true] * (k + 1)
    for x in literals:
        now = [true] + [fresh() for _ in range(k + 1)]
        for j in range(1, k + 2):
            clauses += [[-before[j], now[j]], [-before[j - 1], -x, now[j]]]
            clauses += [[-now[j], before[j], x], [-now[j], before[j - 1]]]
        before = now
    return [*clauses, [before[k]], [-before[k + 1]]]


def at_most_only(literals, k, fresh):
    return [[-x for x in some] for some in combinations(literals, k + 1)]


def wrong_in_one_place(literals, k, fresh):
    rare = [[-literals[2], -literals[5], -literals[7]]] if (len(literals), k) == (8, 3) else []
    return counter(literals, k, fresh) + rare


def wrong_when_long(literals, k, fresh):
    """It forbids one assignment of a long sum, which no sample is likely to meet."""
    odd = [[-x for x in literals[1 : 2 * k : 2]]] if len(literals) > 12 and k > 3 else []
    return counter(literals, k, fresh) + odd
