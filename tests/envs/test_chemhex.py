import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from sixsides.chemhex import Game, Move, PlacementError
from sixsides.envs import ChemHexEnv

ID = "sixsides/ChemHex-v0"


@pytest.mark.filterwarnings("error")
def test_gymnasiums_own_check_passes_without_a_warning():
    check_env(gymnasium.make(ID).unwrapped)


def test_an_episode_is_a_game_and_its_rewards_are_the_score():
    env = ChemHexEnv()
    env.action_space.seed(0)
    (seen, info), written, total, is_over = env.reset(seed=0), "", 0, False
    while not is_over:
        assert seen in env.observation_space
        assert seen["odds"].sum() == pytest.approx(1)
        offered = [env.move_of(action) for action in env.action_masks().nonzero()[0]]
        assert offered == env.game.legal_moves()
        action = env.action_space.sample(info["action_mask"])
        seen, reward, is_over, _, info = env.step(action)
        written, total = written + str(env.move_of(action)), total + reward
    game = Game.replay(env.game.seed, written)
    assert game.is_over
    assert total == info["score"] == game.score > 0


def test_a_game_code_gives_the_pages_deals():
    env = ChemHexEnv("ansi")
    seen, _ = env.reset(options={"code": "water-634"})
    assert (seen["element"], seen["odds"][2]) == (2, 0.25)
    held = seen["held"].tolist()
    assert held == [int(str(side) in str(env.game.held)) for side in range(6)]
    assert env.step(env.action_of(Move(30, 0)))[0]["board"][30].tolist() == held
    rewards = [env.step(env.action_of(move))[1] for move in (Move(31, 3), Move(38, 5))]
    assert rewards == [0, 8]
    assert "Score 8" in env.render()


def test_an_action_that_does_not_fit_changes_nothing_and_counts_towards_truncation():
    env = gymnasium.make(ID, max_episode_steps=2)
    env.reset(options={"code": "water-634"})
    env.step(180)
    before = env.unwrapped.game
    _, reward, terminated, truncated, info = env.step(180)
    assert (reward, terminated, truncated, info["illegal"]) == (0, False, True, True)
    assert env.unwrapped.game is before
    with pytest.raises(PlacementError, match="from 0 to 365, not -1"):
        env.step(-1)


def test_vectorised_environments_get_different_deals():
    envs = gymnasium.make_vec(ID, 2)
    _, info = envs.reset(seed=0)
    assert info["action_mask"].shape == (2, 366)
    assert len({game.seed for game in envs.get_attr("game")}) == 2
