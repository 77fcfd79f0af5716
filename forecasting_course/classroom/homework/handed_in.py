"""Sort the files that were handed in by student, and read a notebook's code."""

import json
import re
from collections import Counter
from pathlib import Path

NOTEBOOK = re.compile(r"\.ipynb(\.txt|\.json)?$", re.IGNORECASE)  # browsers add the second ending


def by_student(folder: Path) -> dict[str, list[Path]]:
    """Each student's files, the notebook first. The name is the file's, or its subfolder's if it is alone."""
    paths = [path.relative_to(folder) for path in sorted(folder.rglob("*")) if _is_file(path)]
    hidden = {path for path in paths if any(part.startswith(".") for part in path.parts)}
    if hidden:
        print("Not marked, as they are hidden:", printable(", ".join(map(str, sorted(hidden)))))
    notebooks = [path for path in paths if path not in hidden and NOTEBOOK.search(path.name)]
    others = [path for path in paths if path not in hidden and not NOTEBOOK.search(path.name)]
    if not notebooks:
        only = printable(f", only {', '.join(map(str, others))}") if others else ""
        raise ValueError(
            f"There is no notebook in {str(folder)!r}{only}. Name the folder of the students' work."
        )
    neighbours = Counter(path.parent for path in notebooks)

    def student(path: Path) -> str:
        alone = path.parent.name and neighbours[path.parent] <= 1
        return printable(
            (path.parent if alone else Path(NOTEBOOK.sub(".ipynb", str(path))).with_suffix("")).as_posix()
        )

    found: dict[str, list[Path]] = {}
    for path in notebooks:
        name = student(path)
        while name in found:
            name += f" ({printable(path.as_posix())})"
        found[name] = [path]
    for path in others:
        owners = [printable(parent.as_posix()) for parent in path.parents]
        found.setdefault(next((name for name in owners if name in found), student(path)), []).append(path)
    return found


def code_cells(path: Path) -> dict[int, str]:
    """The code by the number of its cell, from 1. Metadata and outputs are not read."""
    cells = enumerate(json.loads(path.read_bytes())["cells"], start=1)
    return {number: "".join(cell["source"]) for number, cell in cells if cell["cell_type"] == "code"}


def printable(text: str) -> str:
    """Students' text without what would steer a terminal or break a file."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _is_file(path: Path) -> bool:
    return path.is_symlink() or not path.is_dir()  # a link to a folder is not followed, so it is named
