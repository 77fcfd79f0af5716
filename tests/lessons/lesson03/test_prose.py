import numpy as np
import pandas as pd

import helpers
from helpers import models


def test_the_worked_numbers(lesson):
    lesson.says(
        "weighted average is lower than the plain mean", lesson.weighted_average < lesson.last_four.mean()
    )
    fitted = lesson.single(lesson.y, 0.5)
    lesson.says(f"{fitted[2]:.0f} and the new value is {lesson.y[2]:.0f}, so the level moves to {fitted[3]}")
    lesson.says("too low in most months", np.mean(lesson.single(lesson.y, 0.1) < lesson.y) > 0.6)
    lesson.says(f"all {len(lesson.y)} fitted values agree")
    july, november = lesson.first_season[[6, 10]]
    lesson.says(f"July is about {july:.0f} above the level and November about {-november:.0f} below")


def test_holt_winters_by_hand(lesson):
    def error(alpha=0.3, beta=0.05, gamma=0.7):
        return helpers.mae(lesson.validation, lesson.triple(lesson.y, alpha, beta, gamma, 12, 12)[1])

    baseline = models.seasonal_naive(lesson.train, 12)
    lesson.says("too low in every month", (baseline < lesson.validation).all())
    lesson.says(f"its MAE is {error():.0f} against {helpers.mae(lesson.validation, baseline):.0f}")
    lesson.says("the forecast goes astray", error(beta=1) > 2 * error())
    ours = lesson.triple(lesson.y, 0.3, 0.05, 0.7, 12, 24)[1]
    differs = ~np.isclose(ours, lesson.triple_fit.forecast(24))
    lesson.says("at exactly 12, 24, ... steps ahead", list(np.flatnonzero(differs) + 1) == [12, 24])


def test_the_season_grows(lesson):
    first, last = lesson.y[:12], lesson.y[-12:]
    growth = np.ptp(last) / np.ptp(first)
    lesson.says("several times as large as those of 1949", growth > 3)
    lesson.says("they change far less", growth * first.mean() / last.mean() < 1.6)


def test_the_ets_fit(lesson):
    fit, aicc = lesson.ets_fit, {name[3:]: fit.aicc for name, fit in lesson.fits.items()}
    lesson.says(f"about {fit.smoothing_level:.1f}: the level follows")
    lesson.says("`smoothing_trend` is almost 0", fit.smoothing_trend < 0.005)
    lesson.says("also almost 0", fit.smoothing_seasonal < 0.005)
    lesson.says(f"about {fit.initial_trend:.0f} thousand passengers a month")
    factors = np.asarray(fit.params)[-12:][::-1]
    lesson.says("July and August have the largest", set(factors.argsort()[-2:] + 1) == {7, 8})
    lesson.says("The lowest AICc belongs to ETS(M,A,M)", min(aicc, key=aicc.get) == "(M,A,M)")
    lesson.says("lowers AICc by more than 200", aicc["(A,N,N)"] - aicc["(A,A,A)"] > 200)
    lesson.says("by about 90 more", 80 < aicc["(A,A,A)"] - aicc["(M,A,M)"] < 100)


def test_the_test_year(lesson):
    lower, upper, errors = lesson.table["pi_lower"], lesson.table["pi_upper"], lesson.test_errors
    lesson.says("holds nearly all of the twelve months", lesson.test.between(lower, upper).sum() in (10, 11))
    lesson.says("The interval widens", (upper - lower).iloc[-1] > 2 * (upper - lower).iloc[0])
    lesson.says("less than half the error", errors["ETS(M,A,M)"] < errors["Seasonal naive"] / 2)
    lesson.says("happened to do better still", errors["ETS(A,A,A)"] < errors["ETS(M,A,M)"])


def test_the_nfl_views(lesson):
    table = lesson.board.table(lesson.task)
    scores = table[["validation", "test"]]
    weekly, yearly, prophet = (
        scores.loc[name] for name in ("ETS, weekly", "ETS + yearly season", "Prophet, defaults")
    )
    median = scores.loc["Median of 28 days", "validation"]
    lesson.says("loses to the median of 28 days on validation", weekly["validation"] > median)
    lesson.says("about half as large", 0.45 < yearly["validation"] / weekly["validation"] < 0.55)
    lesson.says(
        "beats every baseline on both splits", (yearly < scores[table["family"] == "Baseline"].min()).all()
    )
    lesson.says("Prophet's error is lower still", (prophet < yearly).all())
    lesson.says(
        "far more than 80%", (table.loc[["ETS, weekly", "ETS + yearly season"], "coverage"] > 92).all()
    )
    gain = lesson.gain
    lesson.says("helps at four of the six origins", (gain > 0).sum() == 4 and gain.min() > -100)
    lesson.says("Most of the gain comes from the first", gain.iloc[0] > 0.8 * gain.sum())
    tuned = scores.loc["Holt-Winters + yearly season"]
    lesson.says('a lower error than "ETS + yearly season" on both splits', (tuned < yearly).all())
    lesson.says("within 2% of Prophet", np.allclose(tuned, prophet, rtol=0.02))


def test_the_cap(lesson):
    plain, capped = np.array(lesson.plain_fitted), np.array(lesson.capped_fitted)
    lesson.says("the forecast moves far less", capped[43] - 8 < (plain[43] - 8) / 4)
    lesson.says("takes longer to believe the real rise", (capped[71:76] < plain[71:76]).all())


def test_the_chosen_parameters(lesson):
    logs = helpers.fill_gaps(np.log1p(lesson.task.before("test")))
    next_day = lesson.ETSModel(logs, seasonal="add", seasonal_periods=7).fit(disp=False)
    lesson.says("near 0.4 on these views", 0.35 < next_day.smoothing_level < 0.47)
    lesson.says("sets it almost to zero", lesson.chosen["weekly"][0] < 0.01)
    lesson.says(f"rises to about {lesson.chosen['with the year'][0]:.2f}")


def test_the_alarms(lesson):
    views = lesson.log_views
    plain = views[lesson.week_errors.abs() > lesson.half_width].loc["2013-09":]
    lesson.says("Many of these alarms are the usual peak", plain.index.day_of_week.isin([6, 0]).mean() > 0.5)
    expected, d = lesson.brutlag(views)
    alarms = views[(views - expected).abs() > 3 * d].loc["2013-07":]
    lesson.says("The alarms bunch in September", alarms.index.month.value_counts().idxmax() == 9)
    lesson.says(
        "first alarm is on Friday the 6th", alarms.loc["2013-09"].index[0] == pd.Timestamp("2013-09-06")
    )
    lesson.says("most game days pass without an alarm", len(alarms.loc["2013-11":]) <= 3)
    narrow, wide = ((lesson.surprise > m * lesson.d).to_numpy() for m in (2, 6))
    caught_narrow, caught_wide = narrow[lesson.planted].sum(), wide[lesson.planted].sum()
    lesson.says("raises fewer false alarms", wide.sum() - caught_wide < narrow.sum() - caught_narrow)
    lesson.says("misses more of the planted days", caught_wide < caught_narrow)
