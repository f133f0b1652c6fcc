"""What the package raises. A maze with no route is a result, never one of these."""

from collections.abc import Sequence


class MazeError(ValueError):
    """Bad input. The message is one line that names the cause and what to try."""


class EditError(MazeError):
    """One of the edits cannot be applied: the one with this `value`, under this `key` of an edits file."""

    def __init__(self, message: str, key: str = "", value: object = None) -> None:
        super().__init__(message)
        self.key, self.value = key, value


class DigitsError(MazeError):
    """A text of 0 and 1 does not show which is wall."""


class NoMazeError(MazeError):
    """The picture was read, but holds nothing like a maze."""

    def __init__(self, message: str = "", *, ends_given: bool = False) -> None:
        ends = "" if ends_given else "give --start and --end, "
        advice = f"if there is one, {ends}--crop to it, or show --floor and --wall-colour"
        super().__init__(message or f"no maze found in the picture: {advice}")


class EndsNotFoundError(MazeError):
    """The picture shows no plain pair of ends. `candidates` holds the x, y of each likely one."""

    def __init__(self, message: str, candidates: Sequence[tuple[float, float]] = ()) -> None:
        super().__init__(message)
        self.candidates = tuple(candidates)
