"""What marking needs to know of an assignment. It is kept in the instructor's folder, as NAME.json."""

import ast
import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

import pandas as pd


@dataclass
class Key:
    labs: list[int]
    baseline: str
    baseline_error: float
    history: str  # numbers between spaces, as in the notebook
    held_out: str
    dates: list[str]  # of the held-out values

    def save(self, course: Path, name: str) -> None:
        (course / f"{name}.json").write_text(json.dumps(asdict(self)), "utf-8")

    @classmethod
    def load(cls, course: Path, name: str) -> Self:
        if not (path := course / f"{name}.json").exists():
            raise ValueError(f"{course} has no assignment {name!r}. Check its name, and --course.")
        try:
            facts = json.loads(path.read_bytes())
            if "held_out" not in facts:
                path = course / "source" / name / f"{name}.ipynb"
                facts |= _from_nbgrader_source(path, facts["labs"][0])
            return cls(**facts)
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise ValueError(f"Cannot read the held-out values in {path}. Restore it from a copy.") from error


def _from_nbgrader_source(path: Path, lab: int) -> dict[str, Any]:
    """An assignment that was made for nbgrader has its values only in the source notebook's locked cells."""
    cells = json.loads(path.read_bytes())["cells"]
    code = {cell["metadata"].get("nbgrader", {}).get("grade_id"): "".join(cell["source"]) for cell in cells}
    held_out = re.findall(r"held_out = np.array\('(.*?)'", code[f"{lab:02d}-score"])[0]
    history = code["data"].split('"""')[1]
    start, periods, step = re.findall(r"date_range\('(.*)', periods=(\d+), freq=(.*)\)", code["data"])[0]
    step = ast.literal_eval(step.removeprefix("pd.DateOffset(**").removesuffix(")"))
    freq = pd.DateOffset(**step) if isinstance(step, dict) else step
    dates = pd.date_range(start, periods=int(periods), freq=freq)[-len(held_out.split()) :]
    return {"history": " ".join(history.split()), "held_out": held_out, "dates": list(map(str, dates))}
