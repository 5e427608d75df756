"""Both games for learners: environments in `board_v0` and `pile_v0`, and self-play data.

Only the environments need the extra `rl`.
"""
