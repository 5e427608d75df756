"""Train sb3-contrib's MaskablePPO against `random`, and rate it.

pip install ".[rl]" sb3-contrib
python examples/learning/ppo.py
ttrai suggest examples/positions/usa.json --bot py:examples/learning/ppo.py:bot
"""

import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import torch
from gymnasium.spaces import Box
from gymnasium.wrappers import TransformObservation
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from ttrai_bots.env import board_v0

MODEL = Path("ppo.zip")
STEPS = 60_000
torch.set_num_threads(1)


def scaled(observation: np.ndarray) -> np.ndarray:
    """Counts run to 110 and flags to 1, which is too wide a spread for a small network."""
    return np.log1p(observation, dtype=np.float32)


def make_env() -> TransformObservation:
    env = board_v0.gym_env(map="usa", players=2, opponents="random")
    return TransformObservation(env, scaled, Box(0, scaled(env.observation_space.high)))


@cache
def trained() -> MaskablePPO:
    return MaskablePPO.load(MODEL)


def policy(observation: np.ndarray, mask: np.ndarray) -> int:
    return int(trained().predict(scaled(observation), action_masks=mask, deterministic=True)[0])


bot = board_v0.bot(policy, map="usa", players=2)

if __name__ == "__main__":
    if MODEL.exists():
        print(f"Rating {MODEL}. Delete it to train again.")
    else:
        settings = {"n_steps": 128, "batch_size": 256, "n_epochs": 4, "gamma": 1.0, "learning_rate": 1e-3}
        model = MaskablePPO("MlpPolicy", make_vec_env(make_env, 16), seed=1, verbose=1, **settings)
        model.learn(STEPS).save(MODEL)
    rate = ["tournament", "--bots", f"py:{__file__}:bot:name=ppo,random", "--games", "200", "--seed", "1"]
    # PyTorch is slow to load, and a budget of playouts keeps the clock out of the result.
    patience = ["--startup-s", "600", "--playouts", "1", "--workers", "1"]
    subprocess.run([sys.executable, "-m", "ttrai_service", *rate, *patience], check=True)
