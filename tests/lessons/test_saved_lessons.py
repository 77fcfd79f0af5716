"""What is committed is a clean run. nbval would pass a notebook that was never executed."""

import nbformat
import pytest

from tools.lessons import ROOT, lesson_numbers, lesson_path


@pytest.mark.parametrize("number", lesson_numbers())
def test_a_lesson_is_saved_from_one_quiet_run(number):
    path = lesson_path(number)
    cells = [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]
    outputs = [output for cell in cells for output in cell.outputs]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert not [
        output for output in outputs if output.output_type == "error" or output.get("name") == "stderr"
    ]
    assert sum("parameters" in cell.metadata.get("tags", []) for cell in cells) == 1
    assert f"(notebooks/{path.name})" in (ROOT / "README.md").read_text("utf-8")
