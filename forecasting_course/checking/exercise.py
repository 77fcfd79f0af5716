"""An exercise, with `.check(answer)`, `.hint()` and `.solution()`."""

import ast
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from textwrap import dedent
from typing import Any

NOT_TRIED = "Not tried yet. Replace the ... and run the cell again; .hint() helps."
FEWEST_WORDS = 4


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
    """`verify(answer)` raises `Wrong`, or returns if the answer is right.

    Any text that `verify` returns is shown to the learner. `worked` is a function whose body is the cell that
    solves the exercise: its arguments are the notebook's variables, and its last line returns the answer.
    """

    verify: Callable[[Any], str | None]
    clue: str
    worked: Callable[..., Any]
    why: str

    def __repr__(self) -> str:  # the default would show the solution to whoever types .hint without ()
        return "an exercise: call .check(answer), .hint() or .solution(), with the brackets"

    def check(self, answer: Any) -> Reply:
        """Say whether the answer is right, and if not, what is wrong. It never stops Run All."""
        try:
            remark = self.verify(tried(answer))
        except _Untried:
            return Reply(NOT_TRIED)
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
        return Reply(f"```python\n{self.code}\n```\n{self.why}", markdown=True)

    @property
    def code(self) -> str:
        """The worked solution as a cell: its function's body, without the `return`."""
        source = inspect.getsource(self.worked)
        function: Any = ast.parse(dedent(source)).body[0]
        lines = source.splitlines()[: function.body[-1].lineno - 1]
        heading = next(row for row, line in enumerate(lines) if line.endswith(":"))
        return dedent("\n".join(lines[heading + 1 :])).strip()


@dataclass(repr=False, eq=False)
class Question:
    """A question of why, answered in words. The model answer shows only after a try."""

    clue: str
    answer: str

    __repr__ = Exercise.__repr__

    def check(self, answer: Any) -> Reply:
        """Show a model answer to compare yours with. No program can mark an explanation."""
        if answer is ...:
            return Reply(NOT_TRIED)
        if not isinstance(answer, str) or len(answer.split()) < FEWEST_WORDS:
            return Reply("Write a sentence or two between quotation marks, and run the cell again.")
        return Reply(f"**Compare your answer with ours.** {self.answer}", passed=True, markdown=True)

    def hint(self) -> Reply:
        """A nudge that leaves the work to the learner."""
        return Reply(f"**Hint.** {self.clue}", markdown=True)

    def solution(self) -> Reply:
        """The model answer."""
        return Reply(self.answer, markdown=True)


class _Untried(Exception):
    pass


def tried(value: Any) -> Any:
    """Pass on an answer, or what the learner's function returned, unless it is still `...`."""
    if value is ...:
        raise _Untried
    if value is None:
        raise Wrong("That gave None. Is a `return` missing?")
    return value
