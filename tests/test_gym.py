import copy
import warnings
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import minesat
from minesat.game import child_seed

NAME = "minesat.gym:Minesweeper-v0"


def made(**options):
    return gymnasium.make(NAME, level="beginner", **options)


@pytest.mark.parametrize(
    "options", [{}, {"odds": True, "reward": "risk"}, {"reward": "progress", "rule": "modern"}]
)
def test_gymnasiums_checker_has_nothing_to_say(options):
    with warnings.catch_warnings(action="error"):
        check_env(made(**options).unwrapped)


@pytest.mark.parametrize("seed", range(12))
def test_it_is_the_game_of_that_seed_with_its_odds(seed):
    env, game = made(odds=True, reward="progress"), minesat.Game("beginner", seed=seed)
    (board, info), total = env.reset(seed=seed), 0
    assert (board == -1).all() and not info["odds"].any()
    while not game.over:
        action = np.where(info["action_mask"], info["odds"].ravel(), 2).argmin()
        game.open(divmod(int(action), 9))
        board, reward, over, _, info = env.step(action)
        total += reward
        shown = "".join("?" if value in (-1, 9) else str(value) for value in board.flat)
        assert (shown, over) == (game.position.cells, game.over)
        assert info["odds"].tolist() == minesat.odds(game.position).grid
    assert info["won"] == game.won == (total == pytest.approx(1)) == (9 not in board)
    with pytest.raises(minesat.BadInput, match="reset"):
        env.step(0)


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_wrappers(mode):
    envs = gymnasium.make_vec(NAME, 2, mode, level="beginner", odds=True)
    (boards, info), ends = envs.reset(seed=1), 0
    for _ in range(40):
        boards, _, over, _, info = envs.step(info["action_mask"].argmax(axis=1))
        ends += over.sum()
    envs.close()
    assert boards.shape == info["odds"].shape == (2, 9, 9) and ends > 4


def test_rewards_open_cells_and_copies():
    env = made(reward="risk", odds=True).unwrapped
    env.reset(seed=1)
    *_, info = env.step(0)
    risks = info["odds"].ravel()
    twin = copy.deepcopy(env)
    board, reward, *_ = twin.step(80)
    assert reward == pytest.approx(risks[info["action_mask"] == 1].min() - risks[80])
    assert board[8, 8] != -1 and env.action_masks()[80]
    steps = [env.step(0) for _ in range(81)]
    assert [step[3] for step in steps] == [False] * 80 + [True] and steps[0][4]["illegal"]
    strict = made(on_illegal="lose")
    strict.reset(seed=1)
    assert [strict.step(0)[2] for _ in range(2)] == [False, True]


def test_rendering():
    text, picture = made(render_mode="ansi"), made(render_mode="rgb_array")
    for env in (text, picture):
        env.reset(seed=1)
        env.step(0)
    symbols = "".join(text.render().split())
    tiles = picture.render().reshape(9, 24, 9, 24, 3).swapaxes(1, 2).reshape(81, -1)
    pairs = set(zip(symbols, map(bytes, tiles), strict=True))
    assert len(pairs) == len(set(symbols)) == len(set(map(bytes, tiles))) > 1


def layouts_dealt(env, count):
    layouts = []
    for _ in range(count):
        env.reset()
        env.step(0)
        layouts.append(env.unwrapped.game.seed)
    return layouts


def test_a_generator_of_ones_own_takes_effect_at_once():
    env = made()
    env.reset(seed=1)
    assert layouts_dealt(env, 2) == np.random.default_rng(1).integers(2**53, size=2).tolist()
    env.np_random = generator = np.random.default_rng(5)
    first, state, rest = layouts_dealt(env, 1), generator.bit_generator.state, layouts_dealt(env, 2)
    generator.bit_generator.state = state
    assert layouts_dealt(env, 2) == rest
    env.np_random = np.random.default_rng(5)
    assert layouts_dealt(env, 3) == first + rest
    with pytest.raises(minesat.BadInput, match="'level'"):
        env.reset(options={"level": "expert"})


def test_the_masks_are_as_gymnasium_and_sb3_contrib_take_them():
    env = made(rule="modern")
    env.reset(seed=1)
    board, *_, info = env.step(40)
    assert all(board.flat[env.action_space.sample(info["action_mask"])] == -1 for _ in range(99))
    masks = env.get_wrapper_attr("action_masks")()
    assert masks.dtype == bool and masks.tolist() == (board.ravel() == -1).tolist()


def test_a_reset_from_a_position_draws_evenly_from_the_layouts_that_fit():
    position = minesat.Position.parse("?1?1?????\n?????????", mines=2)
    env = gymnasium.make("minesat.gym:Minesweeper-v0", width=9, height=2, mines=2)
    drawn, fitting = Counter(), minesat.odds(position).layouts
    for seed in range(40 * fitting):
        board, info = env.reset(seed=seed, options={"position": position})
        drawn[env.unwrapped.game.layout.mined] += 1
    assert (board == minesat.observation(position)).all() and info["action_mask"].sum() == 16
    assert len(drawn) == fitting and min(drawn.values()) > 15 and max(drawn.values()) < 70
    for wrong, why in (("1?\n??", "is 2x2"), ("?8???????\n?????????", "8")):
        with pytest.raises(ValueError, match=why):
            env.reset(options={"position": minesat.Position.parse(wrong)})


def test_a_policy_sees_the_same_boards_in_evaluate_as_in_the_environment():
    seen, env = [], gymnasium.make("minesat.gym:Minesweeper-v0", level="beginner")

    def policy(board):
        seen.append(board.tolist())
        return int(board.argmin())

    def agent(position):
        return divmod(policy(minesat.observation(position)), position.width)

    minesat.evaluate(agent, "beginner", games=1, seed=2)
    evaluated, seen[:] = list(seen), []
    env.reset(seed=child_seed(2, 0))
    board, _, ended, *_ = env.step(0)
    while not ended:
        board, _, ended, *_ = env.step(policy(board))
    assert seen == evaluated != []
