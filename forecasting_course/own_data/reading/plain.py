"""The quick way through a large file that needs no tidying, such as Kaggle's: pandas reads its numbers."""

from pathlib import Path

import numpy as np
import pandas as pd

from forecasting_course.own_data.reading.clocks import parse_stamps
from forecasting_course.own_data.reading.dates import looks_like_date
from forecasting_course.own_data.reading.labels import ID
from forecasting_course.own_data.reading.request import Request
from forecasting_course.own_data.reading.steps import MAX_VALUES
from forecasting_course.own_data.reading.table import distinct_names, is_footer
from forecasting_course.own_data.reading.values import missing_codes


def plain_values(path: Path, dtype: str, request: Request) -> pd.DataFrame:
    """The values by date, if commas separate one header, one column of labels and numbers."""
    as_written = {"header": None, "keep_default_na": False, "skipinitialspace": True}  # "NA" may name a page
    header = pd.read_csv(path, nrows=1, dtype=str, **as_written).iloc[0]
    too_wide = len(header) > 2 and not request.panel
    if len(header) < 2 or too_wide or looks_like_date(header[0]) or ID.fullmatch(header[1]):
        raise ValueError("The file is not plain.")
    types = dict.fromkeys(header.index, dtype) | {0: "str"}
    gaps = dict.fromkeys(header.index[1:], ["", "?", "NA", "NaN", "nan", "null"])
    most = MAX_VALUES // len(header)
    table = pd.read_csv(path, skiprows=1, nrows=most, dtype=types, na_values=gaps, **as_written)
    dates, names, values = table[0], header[1:], table.iloc[:, 1:].to_numpy(dtype)
    if len(table) == most or is_footer(table.iat[-1, 0], not np.isnan(values[-1]).all()):
        raise ValueError("The file is not plain.")
    if not looks_like_date(dates[0]):
        dates, names, values = names, dates, values.T
    stamps = parse_stamps(dates, request)
    suspect = np.isinf(values).any() or missing_codes(values, list(names)) or may_be_thousands(values)
    if suspect or stamps.hasnans or not (stamps.is_unique and all(names) and looks_like_date(dates.iloc[0])):
        raise ValueError("The file is not plain.")
    if dtype == "float32":
        request.notes.append("The file is so large that each value keeps only about 7 digits (float32).")
    return pd.DataFrame(values, stamps, distinct_names([header[0], *names])[1:], copy=False)


def may_be_thousands(values: np.ndarray) -> bool:
    """Whether the likes of 987 stand beside the likes of 1.234, with nothing larger."""
    if not np.fmax.reduce(values, axis=None) < 1000 or not len(fractions := values[values % 1 > 0]):
        return False
    return bool(((values >= 100) & (values % 1 == 0)).any() and (fractions.round(3) == fractions).all())
