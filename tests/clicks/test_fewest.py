import random
from collections import deque

import pytest

import minesat
from minesat.board import DIGITS, FLAG, Rules
from minesat.clicks import fewest, shortest_play, shortest_way
from minesat.game import Game, Layout, Setup


def made(game, clicks):
    """Through the engine, which must find that every click does something."""
    for do, cell in clicks:
        assert getattr(game, do)(cell), (do, cell)
    return game


def wins(layout, plan):
    return made(Game.of(Setup.of_layout(layout)), plan.moves).won


def random_layout(dice, sides, densities=(0.08, 0.3)):
    width, height = dice.randint(*sides), dice.randint(*sides)
    mines = max(round(width * height * dice.uniform(*densities)), 1)
    return Layout.deal(Rules(width, height, min(mines, width * height - 1)), dice.getrandbits(32))


def by_every_play(layout):
    """A search through all sequences of clicks, which knows no formula for their cost."""
    numbers = layout.numbers
    safe = frozenset(i for i in range(layout.size) if numbers[i] != "*")

    def flood(cell):
        opened, waiting = {cell}, [cell]
        while waiting:
            if numbers[cell := waiting.pop()] == "0":
                waiting += set(layout.around(cell)) - opened
                opened.update(layout.around(cell))
        return opened

    shows = [flood(i) if i in safe else {i} for i in range(layout.size)]
    queue, seen = deque([(frozenset(), 0)]), set()
    while True:
        done, clicks = queue.popleft()
        if safe <= done:
            return clicks
        moves = [shows[i] for i in range(layout.size) if i not in done]
        for clue in done & safe:
            if done >= set(near := layout.around(clue)) - safe:
                moves.append(set().union(*(shows[i] for i in near)))
        for after in {done | move for move in moves} - seen:
            seen.add(after)
            queue.append((after, clicks + 1))


def by_every_set_of_chords(layout):
    numbers, cells = layout.numbers, range(layout.size)
    blocks = [sum(1 << near for near in [cell, *layout.around(cell)]) for cell in cells]
    mines, zeros = (sum(1 << i for i in cells if numbers[i] == symbol) for symbol in "*0")
    clues = [cell for cell in cells if numbers[cell] not in "*0"]

    def cost(chords):
        left, touched, groups = chords | zeros, 0, 0
        while left:
            group, groups = left & -left, groups + 1
            while group:
                cell = group.bit_length() - 1
                left &= ~(1 << cell)
                touched |= blocks[cell]
                group = (group | blocks[cell]) & left
        unopened = layout.size - (touched | mines).bit_count()
        return chords.bit_count() + (touched & mines).bit_count() + groups + unopened

    sets = [0]
    for clue in clues:
        sets += [chords | 1 << clue for chords in sets if chords.bit_count() < 4]
    return min(map(cost, sets))


@pytest.mark.parametrize("seed", range(40))
def test_no_sequence_of_clicks_is_shorter(seed):
    dice = random.Random(seed)
    width, height = dice.choice([(3, 3), (4, 3), (2, 6), (1, 9), (3, 4)])
    layout = Layout.deal(Rules(width, height, dice.randint(1, 3)), seed)
    plan = shortest_play(layout)
    assert plan.proved and wins(layout, plan)
    assert plan.clicks == by_every_play(layout)


@pytest.mark.parametrize("seed", range(40))
def test_no_set_of_up_to_four_chords_is_better(seed):
    layout = random_layout(random.Random(seed), (4, 6))
    plan = shortest_play(layout)
    assert plan.proved and wins(layout, plan)
    best, chords = by_every_set_of_chords(layout), sum(do == "chord" for do, _ in plan.moves)
    assert plan.clicks == best if chords <= 4 else plan.clicks <= best


@pytest.mark.parametrize("seed", range(25))
def test_a_board_needs_as_many_clicks_whichever_way_it_is_turned(seed):
    layout = random_layout(random.Random(seed), (9, 15))
    rows, counts = layout.rows, set()
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        counts |= {shortest_play(Layout.of_rows(way)).clicks for way in (rows, rows[::-1])}
    quick = shortest_play(layout, quick=True)
    assert len(counts) == 1 and min(counts) <= quick.clicks <= quick.bbbv
    assert wins(layout, quick) and not quick.proved


def test_past_its_budget_the_best_plan_found_is_not_called_proved(monkeypatch):
    layout = Layout.deal(Rules(24, 24, 130), 1)
    monkeypatch.setattr(fewest, "CLICKS_WORK", 1000)
    plan = shortest_play(layout)
    assert not plan.proved and wins(layout, plan) and plan.clicks < 0.75 * plan.bbbv


@pytest.mark.parametrize("size", [(70, 60, 850), (45, 50, 450)])
def test_a_board_too_wide_to_sweep_is_planned_in_bands(size):
    layout = Layout.deal(Rules(*size), 2)
    plan = shortest_play(layout, quick=True)
    assert wins(layout, plan) and plan.clicks < 0.7 * plan.bbbv


@pytest.mark.parametrize(("rows", "clicks"), [(["..."], 1), (["*."], 1), (["**", "**"], 0)])
def test_boards_with_nothing_to_plan(rows, clicks):
    plan = shortest_play(Layout.of_rows(rows))
    assert (plan.clicks, plan.bbbv, plan.proved) == (clicks, clicks, True)


@pytest.mark.parametrize("seed", range(30))
def test_the_way_from_a_position_opens_what_is_wanted_and_heeds_wrong_flags(seed):
    dice = random.Random(seed)
    layout = random_layout(dice, (7, 10), (0.15, 0.25))
    game, safe = Game.of(Setup.of_layout(layout)), [i for i, m in enumerate(layout.mined) if not m]
    game.open(*map(layout.cell, dice.sample(safe, 4)))
    for index in dice.sample(range(layout.size), 5):
        game.flag(layout.cell(index))
    start = game.position
    clicked = [i for i in dice.sample(safe, 20) if start.cells[i] not in DIGITS + FLAG]
    game.open(*map(layout.cell, clicked))
    wanted = {i for i in safe if game.position.cells[i] != start.cells[i]}
    game.rewind(len(game.record) - bool(clicked))
    way = shortest_way(layout, start, wanted)
    for do, cell in way:  # an opening that was not wanted may have opened some already
        getattr(game, do)(cell)
    assert not game.exploded and len(way) <= len(clicked)
    assert all(game.position.cells[index] in DIGITS for index in wanted)


def test_from_python_it_takes_a_game_or_rows():
    game = minesat.Game("beginner", seed=3)
    game.open((4, 4))
    plan = minesat.fewest_clicks(game)
    assert plan == minesat.fewest_clicks(game.layout) == minesat.fewest_clicks(game.layout.rows)
    assert plan.proved and plan.clicks == len(plan.moves) <= plan.bbbv
    with pytest.raises(minesat.BadInput, match="first click"):
        minesat.fewest_clicks(minesat.Game("beginner", seed=3))
    with pytest.raises(TypeError, match="layout"):
        minesat.fewest_clicks(7)
