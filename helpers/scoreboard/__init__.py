"""The scoreboard: the `board` of a lesson, its `entries`, the `saved` rows of others, and their `display`."""

from helpers.scoreboard.board import Scoreboard
from helpers.scoreboard.saved import RECORD_VARIABLE, RESULTS

__all__ = ["RECORD_VARIABLE", "RESULTS", "Scoreboard"]
