"""Following a robot through a maze, frame by frame.

sources -> arena (each frame laid on the first, and what has changed) -> robots (where it is) -> follower.
"""

from mazegraph.following.follower import Step, follow

__all__ = ["Step", "follow"]
