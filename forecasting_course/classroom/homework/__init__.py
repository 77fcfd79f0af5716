"""Homework from the labs, on the instructor's series. nbgrader strips, runs and marks the notebooks."""
