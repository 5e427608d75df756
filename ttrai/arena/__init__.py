"""Games and tournaments between bots."""

from ttrai.arena.loop import Turn, play

__all__ = ["Turn", "play"]
