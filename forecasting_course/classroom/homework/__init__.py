"""Homework on the instructor's series. Forecasts are scored outside the kernel that made them."""
