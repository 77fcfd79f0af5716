import numpy as np
import pandas as pd
from statsmodels.tsa.arima.model import ARIMA
from statsmodels.tsa.stattools import acf, pacf

from helpers import coverage, fill_gaps, mae, models

YEARLY = "ARIMA + yearly season"


def bars_over_band(series):
    """Each bar of `plot_acf` as a multiple of the band's half-width, by lag."""
    r = pd.Series(acf(series, nlags=24)[1:], range(1, 25))
    variance = (1 + 2 * (r**2).cumsum().shift(fill_value=0)) / len(series)  # Bartlett's formula
    return r.abs() / (1.96 * np.sqrt(variance))


def test_the_first_forecast(lesson):
    error, naive = mae(lesson.test, lesson.arima_1960), mae(lesson.test, lesson.naive_1960)
    lesson.says(f"about {error:.0f} thousand passengers a month, less than a third", error < naive / 3)


def test_the_decomposition_and_differences(lesson):
    parts, w = lesson.parts, lesson.w
    lesson.says("The remainder is by far the smallest", parts.resid.std() < parts.seasonal.std() / 3)
    lesson.says("six months short of each end", parts.trend.isna().sum() == 12)
    lesson.says("the same pattern comes back every year", lesson.change.autocorr(12) > 0.8)
    lesson.says("The early years are noisier", w.iloc[:60].std() > w.iloc[60:].std())
    lesson.says(f"cost us the first {len(lesson.y) - len(w)} months")


def test_the_correlations(lesson):
    r, bars = lesson.library_acf, bars_over_band(lesson.w)
    lesson.says("At lag 6 the line is nearly flat", abs(r[6]) < 0.05)
    lesson.says("At lags 1 and 12 it slopes down", max(r[1], r[12]) < -0.3)
    lesson.says("only just does, such as lag 3", 1 < bars[3] < 1.2)
    lesson.says("The bars at lags 1 and 12 are clear", list(bars.index[bars > 1.2]) == [1, 12])
    lesson.says("none at lag 2.", bars[2] < 1)
    lesson.says("none at lag 24", bars[24] < 1)


def test_ar_and_ma(lesson):
    ar, ma = (lesson.simulate(lesson.noise, *pair) for pair in ((0.8, 0), (0, 0.8)))
    lesson.says("8, 4, 2, 1, 0.5", list(lesson.simulate(lesson.one_shock, 0.5, 0)[1:]) == [8, 4, 2, 1, 0.5])
    lesson.says("8, 4, 0, 0, 0", list(lesson.simulate(lesson.one_shock, 0, 0.5)[1:]) == [8, 4, 0, 0, 0])
    for words, fading, stopping in (
        ("The ACF fades, and the PACF has one large bar", acf(ar), pacf(ar)),
        ("the two plots swap roles", pacf(ma), acf(ma)),
    ):
        lesson.says(words, np.abs(fading[1:4]).min() > 0.15 > np.abs(stopping[2:13]).max())


def test_the_fit_and_its_checks(lesson):
    lesson.says(f"About {-lesson.theta:.0%} of a surprise")
    lesson.says(f"about {-lesson.seasonal_theta:.0%} of it a year later")
    lesson.says("Neither MA term's interval comes near zero", lesson.fit.conf_int().iloc[:2, 1].max() < -0.15)
    lesson.says("The bars at lags 1 and 12 have gone", bars_over_band(lesson.residuals)[[1, 12]].max() < 0.3)
    before, after = (table.loc[24, "lb_pvalue"] for table in (lesson.before, lesson.after))
    lesson.says("fails the test and the residuals pass it", before < 0.05 < after)


def test_the_interval(lesson):
    lower, upper = lesson.interval["lower"], lesson.interval["upper"]
    lesson.says("the band grows wider", (upper / lower).is_monotonic_increasing)
    lesson.says(f"It holds {lesson.test.between(lower, upper).sum()} of the 12 months")


def test_the_plain_grid(lesson):
    top = lesson.ranking.head(4)
    lesson.says("picks the model that we read from the ACF", list(top.iloc[0, :3]) == [0, 1, 1])
    lesson.says("with an AR term in place of the MA term", list(top.iloc[1, :3]) == [1, 0, 1])
    lesson.says("is less than 1 behind", top["AICc"].diff().iloc[1] < 1)
    lesson.says("which all of the best four have", top["Q"].all())


def test_the_regressor(lesson):
    errors = mae(lesson.test, lesson.days_1960), mae(lesson.test, lesson.arima_1960)
    lesson.says(f"An extra day adds about {np.expm1(lesson.days_fit.params['days']):.0%}")
    lesson.says("AICc prefers this model", lesson.days_fit.aicc < lesson.fit.aicc - 2)
    lesson.says("is {:.1f}, a little worse than the {:.1f}".format(*errors), errors[0] > errors[1])
    lesson.says("only two leap years", (lesson.days.loc[:"1959"] == 29).sum() == 2)
    lesson.says("February 1960 was weak", lesson.test.iloc[1] < lesson.arima_1960.iloc[1])


def test_no_difference_was_chosen_on_validation(lesson):
    def differenced(history, horizon):
        return ARIMA(fill_gaps(history).iloc[-lesson.WINDOW :], order=(1, 1, 1)).fit().forecast(horizon)

    task = lesson.task
    error = task.score(task.backtest(models.on_log_scale(differenced)))
    lesson.says("$d = 0$ did better", lesson.board.table(task).loc["ARIMA", "validation"] < error)


def test_the_scoreboard(lesson):
    table = lesson.board.table(lesson.task)
    scores = table[["validation", "test"]]
    ours = scores.loc[["ARIMA", "Seasonal ARIMA", YEARLY]]
    lesson.says("the best of our three on validation", ours["validation"].idxmin() == YEARLY)
    lesson.says("the best of them on test", ours["test"].idxmin() == YEARLY)
    held = coverage(*(lesson.yearly_test[name] for name in ("actual", "lower", "upper")))
    lesson.says("holds close to 80% of the days", abs(held - 80) < 3)
    weekly = ours.loc["Seasonal ARIMA"] - ours.loc["ARIMA"]
    lesson.says(
        "lose to plain ARIMA on validation, and win on test", weekly["validation"] > 0 > weekly["test"]
    )
    lesson.says("both models lose to the naive", ours["test"].iloc[:2].min() > scores.loc["Naive", "test"])
    ratios = scores.loc[YEARLY] / scores.loc["Prophet, defaults"]
    lesson.says("a little behind Prophet on both splits", ratios.between(1, 1.08).all())
    lesson.says("ARIMA is close to the best", (scores.loc[YEARLY] < 1.1 * scores.min()).all())
    lesson.says("Its bias is negative", table.loc[YEARLY, "bias"] < -5)


def test_the_paired_differences(lesson):
    task, board, gains = lesson.task, lesson.board, pd.DataFrame(lesson.gains)
    lesson.says(f"It wins {(gains > 0).sum().sum()} of the 12 folds")
    lesson.says("most of the gain comes from the first fold", (gains.iloc[0] > gains.sum() / 2).all())
    for split in gains:
        ours, prophet = (task.score_by(board.results(task, n, split)) for n in (YEARLY, "Prophet, defaults"))
        gap = ours - prophet
        lesson.says("less than two standard errors on both splits", abs(gap.mean()) < 2 * gap.sem())
        first = task.backtest(models.median, split).iloc[: task.horizon]
        lesson.says("the median stays too high", (first["forecast"] > first["actual"]).mean() > 0.75)


def test_the_tests_of_stationarity(lesson):
    logs, once, _ = lesson.p_values.itertuples()
    lesson.says("Both tests say that the logs need differencing", logs.ADF > 0.05 > logs.KPSS)
    lesson.says("Both are content after one difference", once.ADF < 0.05 < once.KPSS)


def test_stl(lesson):
    season = lesson.stl.seasonal
    summer, autumn = season.loc["2013-04":"2013-07"], season.loc["2013-10":"2013-12"]
    lesson.says("almost switches off", summer.std() < autumn.std() / 3)
    stl, airline, naive = (
        mae(lesson.test, f) for f in (lesson.stl_1960, lesson.arima_1960, lesson.naive_1960)
    )
    lesson.says(
        "a little behind the airline model, and far ahead", airline < stl < min(1.5 * airline, naive / 2)
    )


def test_least_squares(lesson):
    lesson.says("The first six coefficients are negative", (lesson.ar_phi[:6] < 0).all())
    at_lag_7 = pacf(lesson.daily_change, nlags=7, method="ols")[7]
    lesson.says("it is the PACF at lag 7", abs(lesson.ar_phi[6] - at_lag_7) < 0.001)
    lesson.says("the same forecast and the same interval", lesson.gaps["our coefficients"] < 1e-3)
    lesson.says("within a few per cent of ours", lesson.gaps["its own"] < 0.05)


def test_the_fast_grid(lesson):
    plain, yearly = lesson.plain_grid, lesson.yearly_grid
    by_d = plain.groupby("d")["MAE"]
    lesson.says(f"{6 * len(plain)} fits for {len(plain)} orders")
    lesson.says("every order with $d = 0$ beats every order with $d = 1$", by_d.max()[0] < by_d.min()[1])
    lesson.says("the worst order beats the best one without it", yearly["MAE"].max() < plain["MAE"].min())
    lesson.says("the orders differ little", yearly["MAE"].max() < 1.1 * yearly["MAE"].min())
    main_path = lesson.board.table(lesson.task).loc[YEARLY, "validation"]
    lesson.says("Neither winner beats the main path's best", main_path < yearly["MAE"].min())


def test_one_step_ahead(lesson):
    near, far = lesson.next_day, lesson.far_ahead
    lesson.says("The model and the days are the same", near["date"].equals(far["date"]))
    lesson.says("One step ahead is an easier exam", lesson.task.score(near) < 0.8 * lesson.task.score(far))
