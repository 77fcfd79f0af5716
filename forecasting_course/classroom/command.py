"""`forecasting-course [FOLDER]`: copy the lessons to a folder, and open them in JupyterLab."""

import argparse
import hashlib
import sys
import tempfile
import uuid
from pathlib import Path

from helpers.data import COURSE_FILES

# The checksums of the notebooks as they were copied, which tell an outdated lesson from a changed one.
RECORD = ".forecasting-course"
FOLDER = "forecasting-lessons"
OLDER = """\
These began under an older version of the course: {lessons}. They open with all your work, but run only with
that version. To finish one, install that version's wheel or clone in an environment of its own, and start
`jupyter lab` in this folder from there. Or take the fresh copy, and paste your own cells into it."""


def copy_lessons(folder: Path, source: Path = COURSE_FILES / "notebooks") -> dict[str, list[str]]:
    """Copy new lessons and update untouched ones. Return the names `copied`, and those `kept`.

    A kept notebook is also `older` if the folder has never had this version of its lesson.
    """
    folder.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()  # even with nothing to copy, the learner must be able to save
    record = folder / RECORD
    untouched = record.read_bytes().split() if record.exists() else []
    names: dict[str, list[str]] = {"copied": [], "kept": [], "older": []}
    for lesson in sorted(source.glob("[0-9][0-9]_*.ipynb")):
        target, content = folder / lesson.name, lesson.read_bytes()
        if target.exists() and target.read_bytes() == content:
            continue
        if target.is_symlink() or target.exists() and _checksum(target.read_bytes()) not in untouched:
            names["kept"].append(lesson.name)
            if _checksum(content) not in untouched:
                names["older"].append(lesson.name)
            continue
        _write_whole(target, content)
        with record.open("ab") as file:
            file.write(_checksum(content) + b"\n")
        names["copied"].append(lesson.name)
    return names


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="forecasting-course",
        description="Copy the lessons to FOLDER and open JupyterLab. A notebook you changed is left alone.",
        epilog="Options of the form --name=value, and --no-browser, go to JupyterLab.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "folder",
        nargs="?",
        metavar="FOLDER",
        help=f"default: the lessons' folder that you are in, or {FOLDER}",
    )
    parser.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")
    options, for_jupyter = parser.parse_known_args(arguments)
    for option in for_jupyter:
        # In "--port 9000" the number would be taken for the folder.
        if option != "--no-browser" and not (option.startswith("--") and "=" in option):
            parser.error(f"cannot use {option!r}. Give one folder, and JupyterLab's options as --name=value.")
    folder = Path(options.folder or _default_folder()).expanduser().absolute()
    try:
        names = copy_lessons(folder)
    except OSError as error:
        sys.exit(
            f"Cannot write the lessons to {folder}: {error.strerror}. Name a folder that you can write to."
        )
    print(f"The lessons are in {folder} ({len(names['copied'])} copied now).")
    for name in names["kept"]:
        print(f"Kept your {name}. For a fresh copy, rename it and run this command again.")
    if names["older"]:
        print(OLDER.format(lessons=", ".join(name[:2] for name in names["older"])))
    if not options.copy_only:
        from jupyterlab.labapp import LabApp

        LabApp.launch_instance([str(folder), *for_jupyter])


def _write_whole(target: Path, content: bytes) -> None:
    """Half a notebook, left by a full disk, would pass for the learner's work on the next run."""
    # An ordinary file gets the folder's permissions. On Windows, one from `tempfile` stays its owner's alone.
    draft = target.with_name(f".{target.name}.{uuid.uuid4().hex}")
    try:
        draft.write_bytes(content)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _default_folder() -> Path:
    """The lessons' folder that the learner is in, or else one below the current folder."""
    here = Path.cwd()
    return next((folder for folder in [here, *here.parents] if (folder / RECORD).exists()), here / FOLDER)


def _checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()
