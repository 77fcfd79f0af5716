"""An exercise, with `.check(answer)`, `.hint()` and `.solution()`."""

from collections.abc import Callable
from dataclasses import dataclass
from textwrap import dedent
from typing import Any


class Wrong(Exception):
    """Raised by a verifier, with what is wrong in words that help the learner."""


@dataclass(frozen=True)
class Reply:
    """What the learner reads. Only the course's own words are rendered as Markdown."""

    text: str
    passed: bool = False
    markdown: bool = False

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str | None:
        return self.text if self.markdown else None


@dataclass(repr=False, eq=False)
class Exercise:
    """`verify(answer)` raises `Wrong`, or returns if the answer is right. `code` solves the exercise.

    Any text that `verify` returns is shown to the learner.
    """

    verify: Callable[[Any], str | None]
    clue: str
    code: str
    why: str

    def __repr__(self) -> str:  # the default would show the solution to whoever types .hint without ()
        return "an exercise: call .check(answer), .hint() or .solution(), with the brackets"

    def check(self, answer: Any) -> Reply:
        """Say whether the answer is right, and if not, what is wrong. It never stops Run All."""
        try:
            remark = self.verify(tried(answer))
        except _Untried:
            return Reply("Not tried yet. Replace the ... and run the cell again; .hint() helps.")
        except Wrong as wrong:
            return Reply(f"✗ Not yet. {wrong}")
        except Exception as error:  # the learner's own function may raise anything
            return Reply(f"✗ Not yet. Checking your answer raised {type(error).__name__}: {error}")
        return Reply(f"✓ Correct. {self.why}" + (f"\n{remark}" if remark else ""), passed=True)

    def hint(self) -> Reply:
        """A nudge that leaves the work to the learner."""
        return Reply(f"**Hint.** {self.clue}", markdown=True)

    def solution(self) -> Reply:
        """One right answer, and why it is right."""
        return Reply(f"```python\n{dedent(self.code).strip()}\n```\n{self.why}", markdown=True)


class _Untried(Exception):
    pass


def tried(value: Any) -> Any:
    """Pass on an answer, or what the learner's function returned, unless it is still `...`."""
    if value is ...:
        raise _Untried
    if value is None:
        raise Wrong("That gave None. Is a `return` missing?")
    return value
