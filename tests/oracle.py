"""Brute force, written to be obviously right, and random small positions to hold things to it."""

import random
from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations

from minesat import Position, odds


def neighbours(position, index):
    row, column = divmod(index, position.width)
    return {
        other
        for other in range(len(position.cells))
        if max(abs(other // position.width - row), abs(other % position.width - column)) == 1
    }


def layouts(position, only_clues=None, use_total=True):
    """Every set of mines that fits."""
    hidden = [i for i, symbol in enumerate(position.cells) if symbol in "?F"]
    known = frozenset(i for i, symbol in enumerate(position.cells) if symbol == "*")
    clues = [
        (neighbours(position, i), int(symbol))
        for i, symbol in enumerate(position.cells)
        if symbol.isdigit() and (only_clues is None or i in only_clues)
    ]
    counts = range(len(hidden) + 1)
    if use_total and position.mines is not None:
        counts = [count for count in counts if count + len(known) == position.mines]
    candidates = (known.union(some) for count in counts for some in combinations(hidden, count))
    return [m for m in candidates if all(len(near & m) == number for near, number in clues)]


def weights(position):
    """Of each layout. With no total, each cell is a mine with the position's density."""
    density = Fraction(position.density if position.mines is None else 0.5)
    return {mines: (density / (1 - density)) ** len(mines) for mines in layouts(position)}


def risks(position):
    found = weights(position)
    return {
        position.cell(i): sum(found[mines] for mines in found if i in mines) / sum(found.values())
        for i, symbol in enumerate(position.cells)
        if not symbol.isdigit()
    }


def winning_chances(position, together=()):
    """For each hidden cell, the chance of winning by opening it and then playing perfectly.

    The cells `together` are opened at the same moment.
    """
    hidden = frozenset(i for i, symbol in enumerate(position.cells) if symbol in "?F")
    near = {i: neighbours(position, i) for i in hidden}

    def after(cell, possible, closed):
        by_number = defaultdict(list)
        for mines in possible:
            if cell not in mines:
                by_number[len(near[cell] & mines)].append(mines)
        return sum(wins(frozenset(part), closed - {cell}) for part in by_number.values())

    @cache
    def wins(possible, closed):
        return 1 if len(possible) == 1 else max(after(cell, possible, closed) for cell in closed)

    every = frozenset(layouts(position))
    survived = frozenset(m for m in every if m.isdisjoint(map(position.index, together)))
    return {position.cell(i): Fraction(after(i, survived, hidden), len(every)) for i in hidden}


def random_position(seed, most_hidden=11, with_total=None, damage=False):
    """Scattered clues from a real layout; with `damage`, one clue or the total is redrawn."""
    chance = random.Random(seed)
    width, height = chance.randint(1, 6), chance.randint(1, 4)
    size = width * height
    hidden = set(chance.sample(range(size), min(size, chance.randint(3, most_hidden))))
    density = chance.uniform(0.15, 0.6)
    mines = {i for i in sorted(hidden) if chance.random() < density}
    blank = Position(width, height, "?" * size)
    cells = ["?" if i in hidden else str(len(neighbours(blank, i) & mines)) for i in range(size)]
    total = len(mines)
    if damage and (place := chance.randrange(size)) not in hidden:
        cells[place] = str(chance.randint(0, 4))
    elif damage:
        total = chance.randint(0, size)
    if with_total is None:
        with_total = chance.random() < 0.7
    return Position(width, height, "".join(cells), total if with_total else None)


def stuck_positions(count, most_hidden=9):
    """With a total, no safe cell, and their certain mines marked."""
    for seed in range(100_000):
        position = random_position(seed, most_hidden, with_total=True)
        found = odds(position)
        if not found.safe and 1 < found.layouts <= 60:
            yield position.changed(dict.fromkeys(found.mines, "*"))
            count -= 1
            if not count:
                return
    raise AssertionError("too few positions")
