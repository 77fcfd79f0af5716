"""Exercises and labs. Each lesson has a module here."""

from forecasting_course.checking.comparing import close, column_of, expect, expect_no_leak
from forecasting_course.checking.exercise import Exercise, Reply, Wrong, tried
from forecasting_course.checking.lab import Lab

__all__ = ["Exercise", "Lab", "Reply", "Wrong", "close", "column_of", "expect", "expect_no_leak", "tried"]
