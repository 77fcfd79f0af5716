"""A Sphinx extension that adapts the repository's files, as they are read, to being pages of a book."""

import importlib
import re

import nbformat
from docutils import nodes
from sphinx.application import Sphinx

from tools.address import BADGE_IMAGE

FIRST_PAGES = ["docs/install", "docs/colab", "docs/instructors", "docs/helpers"]
LOOK_UP_PAGES = ["docs/glossary", "docs/reference", "data/README", "CHANGELOG"]

# Each part of the course, with its first lesson.
PARTS = {
    "Foundations": 0,
    "Classical models": 3,
    "Trees and networks": 6,
    "Real work": 10,
    "Case studies": 15,
}


def contents(pages: set[str]) -> str:
    """The sidebar, as MyST directives. A new page under docs/ joins the manual."""
    manual = sorted(p for p in pages if p.startswith("docs/") and p not in FIRST_PAGES + LOOK_UP_PAGES)
    parts: dict[str, list[str]] = {name: [] for name in PARTS}
    for page in sorted(page for page in pages if page.startswith("notebooks/")):
        part = [name for name, first in PARTS.items() if first <= lesson_number(page)][-1]
        parts[part].append(page)
    parts |= {"Manual": FIRST_PAGES + manual, "Look up": LOOK_UP_PAGES}
    lines = []
    for caption, names in parts.items():
        lines += [
            "",
            "```{toctree}",
            ":hidden:",
            f":caption: {caption}",
            *filter(pages.__contains__, names),
            "```",
        ]
    return "\n".join(["", *lines])


def adapt(app: Sphinx, page: str, source: list[str]) -> None:
    source[0] = source[0].replace(BADGE_IMAGE, "Open in Colab")  # the badge's picture is on Google's server
    if page == app.config.root_doc:
        source[0] += contents(app.env.found_docs)
    elif page.startswith("notebooks/"):
        notebook = nbformat.reads(source[0], as_version=4)
        cells, notebook.cells = notebook.cells, []
        for cell in cells:
            tags = cell.metadata.get("tags", [])
            if "setup" not in tags:
                notebook.cells.append(cell)
            if "exercise" in tags or "lab" in tags:
                cell.outputs = [output for output in cell.outputs if "Not tried yet" not in str(output)]
                notebook.cells.append(folded_solution(lesson_number(page), cell.source))
        source[0] = nbformat.writes(notebook)


def lesson_number(page: str) -> int:
    return int(page.removeprefix("notebooks/")[:2])


def folded_solution(lesson: int, starter: str) -> nbformat.NotebookNode:
    """A book cannot run `.solution()`, so it holds each one, folded."""
    exercises = importlib.import_module(f"forecasting_course.lessons.lesson{lesson:02d}.exercises")
    exercise = getattr(exercises, re.findall(r"ex\.(\w+)\.check", starter)[-1])
    text = f"<details><summary>Solution</summary>\n\n{exercise.solution().text}\n\n</details>"
    return nbformat.v4.new_markdown_cell(text)


def fold_going_deeper(_app: Sphinx, page: nodes.document, _name: str) -> None:
    for section in page.findall(nodes.section):
        if section[0].astext().startswith("Going deeper"):
            section.insert(
                1, nodes.raw("", "<details><summary>Show this optional part</summary>", format="html")
            )
            section.append(nodes.raw("", "</details>", format="html"))


def escape_bars(
    _app: Sphinx, _kind: str, _name: str, _object: object, _options: object, lines: list[str]
) -> None:
    """In a docstring |x| is an absolute value, which Sphinx would take for a substitution."""
    lines[:] = [
        re.sub(r"`.*?`|\|", lambda found: r"\|" if found[0] == "|" else found[0], line) for line in lines
    ]


def setup(app: Sphinx) -> None:
    app.connect("source-read", adapt)
    app.connect("doctree-resolved", fold_going_deeper)
    app.connect("autodoc-process-docstring", escape_bars)
