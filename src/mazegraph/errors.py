"""What the package raises. A maze with no route is a result, never one of these."""

from collections.abc import Sequence


class MazeError(ValueError):
    """Bad input. The message is one line that names the `cause` and what to try.

    Where that `advice` names flags, the page has its own for what the user `needs` to give.
    """

    def __init__(self, cause: str = "", advice: str = "", *, needs: str | None = None) -> None:
        super().__init__(f"{cause}: {advice}" if advice else cause)
        self.cause, self.needs = cause, needs


class EditError(MazeError):
    """One of the edits cannot be applied: the one with this `value`, under this `key` of an edits file."""

    def __init__(self, message: str, key: str = "", value: object = None) -> None:
        super().__init__(message)
        self.key, self.value = key, value


class NoMazeError(MazeError):
    """The picture was read, but holds nothing like a maze."""

    def __init__(self, message: str = "", *, ends_given: bool = False) -> None:
        ends = "" if ends_given else "give --start and --end, "
        advice = f"if there is one, {ends}--crop to it, or show --floor and --wall-colour"
        super().__init__(message or "no maze found in the picture", "" if message else advice, needs="crop")


class EndsNotFoundError(MazeError):
    """The picture shows no plain pair of ends. `candidates` holds the x, y of each likely one."""

    def __init__(self, cause: str, advice: str = "", candidates: Sequence[tuple[float, float]] = ()) -> None:
        super().__init__(cause, advice, needs="ends")
        self.candidates = tuple(candidates)
