from helpers.scoreboard.board import RECORD_VARIABLE, RESULTS, Scoreboard

__all__ = ["RECORD_VARIABLE", "RESULTS", "Scoreboard"]
