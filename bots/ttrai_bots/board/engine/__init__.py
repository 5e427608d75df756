"""The whole board game, compiled: its state, every legal action, a step, the score and what is hidden.

It knows nothing of plans, networks or bots. `tests/bots/differential.py` holds it to the referee.
"""
