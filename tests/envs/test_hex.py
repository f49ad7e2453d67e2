import copy
import subprocess
import sys
from functools import partial

import numpy as np
import pettingzoo
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from sixsides import Action, Cell, IllegalMoveError, SixsidesError
from sixsides.envs import HexEnv, hex_env


def after(actions, *shape, make=HexEnv, **options):
    env = make(*shape, **options)
    env.reset()
    for action in actions:
        env.step(action)
    return env


def planes(env, agent):
    return np.moveaxis(env.observe(agent)["observation"], 2, 0).tolist()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options", [{}, {"width": 2, "swap_rule": True}, {"width": 3, "height": 2, "swap_rule": True}]
)
def test_pettingzoos_own_checks_pass_without_a_warning(options):
    make = partial(pettingzoo.make, "aec", "sixsides/hex-v0", **options)
    api_test(make())
    seed_test(make)
    render_test(make)


def test_each_agent_sees_its_own_stones_first_and_only_the_mover_has_moves():
    env = after([1, 3, 5], 3, 2)
    red, blue = [[0, 1, 0], [0, 0, 1]], [[0, 0, 0], [1, 0, 0]]
    assert planes(env, "player_0") == [red, blue, [[1] * 3] * 2]
    assert planes(env, "player_1") == [blue, red, [[0] * 3] * 2]
    assert env.observe("player_1")["action_mask"].tolist() == [1, 0, 1, 0, 1, 0]
    assert not env.observe("player_0")["action_mask"].any()


def test_both_agents_hear_the_result():
    env, heard = after([1, 0, 2], 2, make=hex_env), {}
    for agent in env.agent_iter():
        seen, heard[agent], terminated, _, _ = env.last()
        assert terminated
        assert not seen["action_mask"].any()
        env.step(None)
    assert heard == {"player_0": 1, "player_1": -1}


def test_a_swap_mirrors_the_stone_on_a_square():
    env = after([1], 2, swap_rule=True)
    assert env.last()[0]["action_mask"].tolist() == [1, 0, 1, 1, 1]
    env.step(env.action_of(Action.SWAP))
    assert env.agent_selection == "player_0"
    assert env.last()[0]["action_mask"].tolist() == [1, 1, 0, 1, 0]


def test_a_swap_exchanges_the_edges_of_a_rectangle():
    env = after([2, 6], 3, 2, swap_rule=True)
    assert planes(env, "player_1") == [[[0, 0, 1], [0, 0, 0]], [[0] * 3] * 2, [[1] * 3] * 2]
    assert env.move_of(5) == Cell.parse("b3")
    assert [env.action_of(env.move_of(action)) for action in range(7)] == list(range(7))
    env.step(0)
    env.step(5)
    assert env.rewards == {"player_0": -1, "player_1": 1}


@pytest.mark.parametrize("action", [0, -1, 9, None])
def test_the_bare_environment_refuses_an_illegal_move(action):
    env = after([0], 3)
    with pytest.raises(IllegalMoveError):
        env.step(action)
    assert (env.agent_selection, len(env.game.moves)) == ("player_1", 1)


def test_in_the_wrappers_an_illegal_move_ends_the_game():
    env = after([0, 0], 3, make=hex_env)
    assert env.rewards == {"player_0": 0, "player_1": -1}
    assert all(env.terminations.values())


def test_a_seed_repeats_sampled_actions():
    def sampled(seed):
        env = hex_env()
        env.reset(seed)
        return [[env.action_space(agent).sample() for _ in range(5)] for agent in env.agents]

    assert sampled(1) == sampled(1) != sampled(2)
    assert sampled(1)[0] != sampled(1)[1]


def test_a_copy_goes_its_own_way():
    env = after([0], 3)
    twin = copy.deepcopy(env)
    twin.step(1)
    assert (len(env.game.moves), len(twin.game.moves)) == (1, 2)


def test_the_renderings_show_the_stones():
    assert " 1  R   B  1" in after([0, 1], 2, render_mode="ansi").render()
    empty, played = (after(moves, 19, render_mode="rgb_array").render() for moves in ([], [360]))
    assert np.unique(played[(played != empty).any(2)], axis=0).tolist() == [[210, 60, 50]]
    with pytest.raises(SixsidesError, match="no render mode 'rgb'"):
        hex_env(render_mode="rgb")


def test_the_picture_s_top_and_bottom_edges_are_red():
    picture = after([], 5, render_mode="rgb_array").render()
    rows = np.flatnonzero((picture == [210, 60, 50]).all(2).any(1))
    assert len(picture) // 2 not in rows
    assert rows[0] < len(picture) // 2 < rows[-1]


def test_a_missing_extra_names_its_install_command():
    script = "import sys; sys.modules['gymnasium'] = None; import sixsides.envs"
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert 'gymnasium is not installed: run `pip install ".[rl]"`' in said.splitlines()[-1]
    assert said.count("Traceback") == 1
