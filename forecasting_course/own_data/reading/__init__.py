"""Read time series from a file: cells -> table -> dates and values -> regular steps."""

from forecasting_course.own_data.reading.readers import read_panel, read_series, read_table

__all__ = ["read_panel", "read_series", "read_table"]
