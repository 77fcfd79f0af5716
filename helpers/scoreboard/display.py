"""A scoreboard's table as a reader sees it, in text and in HTML."""

import html
import zlib
from dataclasses import dataclass

import numpy as np
import pandas as pd


@dataclass
class Shown:
    text: str
    markup: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.markup


def render(table: pd.DataFrame, bold: pd.Index, caption: str, notes: list[str]) -> Shown:
    """The columns that hold something, with the rows `bold` in bold and `notes` below."""
    cells = _as_text(table.dropna(axis=1, how="all").rename_axis(None))
    styled = (
        cells.style.set_uuid(f"scores{zlib.crc32(cells.to_csv().encode())}")  # or tables share bold rows
        .format_index(escape="html")
        .set_properties(subset=(bold, slice(None)), **{"font-weight": "bold"})
        .set_caption(html.escape(caption))
    )
    markup = styled.to_html() + "".join(f"<p>{html.escape(note)}</p>" for note in notes)
    return Shown("\n".join([caption, cells.to_string(), *notes]), markup)


def _as_text(table: pd.DataFrame) -> pd.DataFrame:
    """Errors get enough decimals to show three digits of the smallest, whatever their units."""
    errors = table[["validation", "test"]].to_numpy()
    decimals = int(np.clip(2 - np.floor(np.log10(errors[errors > 0].min(initial=1000))), 0, 15))
    error = f"{{:,.{decimals if decimals == 0 else max(decimals, 2)}f}}"
    forms = {"lesson": "{:.0f}", "validation": error, "test": error, "MAPE": "{:.1f}%", "bias": "{:+.1f}%"}
    forms |= {"coverage": "{:.0f}%", "seconds": "{:.1f}"}
    cells = {name: table[name].map(forms.get(name, "{:.2f}").format, na_action="ignore") for name in table}
    return pd.DataFrame(cells).fillna("")
