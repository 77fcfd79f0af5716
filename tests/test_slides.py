"""Slides are written by hand, and saving a lesson keeps them."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from forecasting_course.classroom.slides.cells import slide_type, slides_of
from tools.lessons import lesson_paths
from tools.save import tidy


def test_saving_keeps_each_cells_slide_type_and_text():
    types = ["slide", "notes", "skip", "fragment", "-", "slide"]
    cells = [
        new_markdown_cell(f"## {t}\n\n## Again", metadata={"slideshow": {"slide_type": t}}) for t in types
    ]
    notebook = new_notebook(cells=[*cells, new_code_cell("x = 1")])
    tidy(notebook)
    assert [slide_type(cell) for cell in notebook.cells] == [
        "slide",
        "notes",
        "skip",
        "fragment",
        "",
        "slide",
        "",
    ]
    assert {start: len(cells) for start, cells in slides_of(notebook).items()} == {0: 3, 5: 2}


@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.name[:2])
def test_the_set_up_cell_is_collapsed_and_skipped(path):
    (cell,) = [c for c in nbformat.read(path, as_version=4).cells if "setup" in c.metadata.get("tags", [])]
    assert cell.metadata.jupyter.source_hidden
    assert cell.metadata.cellView == "form" and cell.source.startswith("# @title")  # Colab's way
    assert slide_type(cell) == "skip"
