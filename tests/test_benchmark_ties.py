from benchmarks.ties import with_gaps


def test_a_steady_small_gap_counts_and_an_erratic_large_one_is_a_tie():
    parts = {"course": [10, 20, 30, 40], "steady": [11, 21, 31, 41.5], "erratic": [40, 5, 60, 25]}
    results = with_gaps({name: {"error": sum(own) / 4, "parts": own} for name, own in parts.items()})
    assert results["course"] == {"error": 25}
    assert (results["steady"]["gap"], results["steady"]["tie"]) == (1.125, False)
    assert (results["erratic"]["gap"], results["erratic"]["tie"]) == (7.5, True)
