"""The files and tables of the case studies: hourly series, long tables of sales, and competitions."""
