"""A notebook's parameters, by which the scoreboard tells that a row is out of date."""

import sys


def current_parameters() -> dict[str, str]:
    """In a notebook, its parameters: the simple values whose names are in capitals."""
    names = vars(sys.modules["__main__"])
    if "get_ipython" not in names:
        return {}
    simple = int | float | str | tuple | list | None
    return {
        name: repr(value) for name, value in names.items() if name.isupper() and isinstance(value, simple)
    }


def changed_parameter(before: dict[str, str]) -> str:
    """The name of one that has had another value since `before`, or ""."""
    now = current_parameters()
    return next((name for name in before if now.get(name, before[name]) != before[name]), "")
