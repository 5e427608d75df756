"""The set-ups that the environments are tested on, and random play in them."""

import random

import numpy as np

from ttrai_bots.env import board_v0, pile_v0

SETUPS = {
    "usa": (board_v0, {}),
    "europe": (board_v0, {"map": "europe", "players": 4}),
    "nordic": (board_v0, {"map": "nordic", "players": 3}),
    "switzerland": (board_v0, {"map": "switzerland", "rules": "casual"}),
    "endless": (board_v0, {"map": {"base": "usa", "max_players": 6, "deck": "endless"}, "players": 6}),
    "pile": (pile_v0, {"players": 3, "rounds": 2}),
}
BOARD_SETUPS = [name for name, (module, _) in SETUPS.items() if module is board_v0]
CARD_ACTIONS = 11


def pick(mask, dice):
    """A legal action. On the board it is more often a card, so that hands grow and pay in many ways."""
    legal = np.flatnonzero(mask).tolist()
    cards = [action for action in legal if action < CARD_ACTIONS]
    return dice.choice(cards if cards and dice.random() < 0.6 else legal)


def play_at_random(env, seed):
    """Yields each observation before its action is chosen, and plays on to the last move."""
    dice = random.Random(seed)
    env.reset(seed=seed)
    while not env.game.over:
        seen = env.observe(env.agent_selection)
        yield seen
        env.step(pick(seen["action_mask"], dice))
