"""Calendar days as people write them. Each spelling is reduced to a shape, which names its format."""

import re

import pandas as pd

from forecasting_course.own_data.reading.request import Request
from forecasting_course.own_data.reading.steps import fullness
from forecasting_course.own_data.reading.values import LONGEST

MONTH_NAMES = [
    "january february march april may june july august september october november december",
    "januar februar märz april mai juni juli august september oktober november dezember",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "januari februari mrt april mei juni juli augustus september oktober november december",
]
MONTHS = {"mrz": 3, "maart": 3} | {
    name[:length]: number
    for names in MONTH_NAMES
    for number, name in enumerate(names.split(), 1)
    for length in (3, 4, len(name))
    if name[:length] != "jui"
}
FILLER = re.compile(r"(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?|st|nd|rd|th|of|de|m|[年月日]")
LETTERS = {"q": "q", "qtr": "q", "quarter": "q", "t": "q", "w": "w", "week": "w"}
CLOCK = re.compile(r"(?:,?\s+(?:at\s)?|T)(\d\d?(?::\d\d|\s?[AaPp][Mm]).*)", re.DOTALL)
RANGE_END = re.compile(r"(?<=.{8})(\s(-|–|to)\s|/(?=\d{4}-\d\d-)).{5,}")  # a range is dated by its start
DIGIT_DATE = r"(1[6-9]|2[01])\d\d((0[1-9]|1[0-2])(\d\d){0,4})?"  # 2024, 202403, 20240331...

# In a shape, Y is a year, n has one or two digits, b is a month's name, and 6, 8... are runs of digits.
# Its fields are strptime's. Where three are given, they are the readings in each of the orders.
ORDERS = ["day first", "month first", "year first"]
FIELDS = (
    {"nnY": "dmY mdY dmY", "nnn": "dmy mdy ymd", "nbn": "dmy dmy ymd"}
    | {"Ynn": "Ymd", "Ybn": "Ymd", "nbY": "dmY", "bnY": "mdY", "bnn": "mdy", "Ywn": "GVu"}
    | {"Yn": "Ym", "Yb": "Ym", "nY": "mY", "bY": "mY", "bn": "my", "nb": "ym"}
    | {"Yq": "Ym", "nq": "ym", "Y": "Y"}
    | {"6": "Ym", "8": "Ymd", "10": "YmdH", "12": "YmdHM", "14": "YmdHMS"}
)


def spell(text: str) -> tuple[str, str]:
    """The shape of a date and its numbers: '3rd March 2020' gives ('nbY', '3 3 2020')."""
    if re.fullmatch(r"\d{4}\.\d", text):
        return "?", text  # 1949.5 is the middle of a year, not May
    words = [LETTERS.get(w, w) for w in re.findall(r"\d+|[^\W\d_]+", text.lower()) if not FILLER.fullmatch(w)]
    shape = "".join(map(shape_of, words))
    if shape in ("Yq", "nq"):
        return "?", text  # a quarter without its number
    if shape in ("Yqn", "Ynq", "qnY", "nqY", "qnn", "nqn"):
        quarter, year = sorted((word for word in words if word != "q"), key=len)
        return ("Yq" if len(year) == 4 else "nq"), f"{year} {3 * int(quarter) - 2}"
    return shape, " ".join(str(MONTHS.get(w, w)) for w in words if w != "w") + " 1" * (shape == "Ywn")


def shape_of(word: str) -> str:
    if not word.isdecimal():
        return "b" if word in MONTHS else word if word in ("q", "w") else "?"
    if len(word) > 4:  # 1704070800 is a count of seconds, not an hour in 1704
        return str(len(word)) if len(word) <= 8 or word.startswith(("19", "20")) else "?"
    return {3: "?", 4: "Y"}.get(len(word), "n")


def looks_like_date(cell: str) -> bool:
    """Whether the cell is spelled as a date, valid or not, and could not be a plain number."""
    cell = RANGE_END.sub("", cell[: 2 * LONGEST])
    if len(cell) > LONGEST or re.fullmatch(r"[-+(<$€£\s]*[\d,\s]*(\.\d{3})*[.,]?\d*[%)$€£\s]*", cell):
        return False
    day = CLOCK.split(cell)[0]
    return ":" not in day and spell(day)[0] in {*FIELDS, "nn"}


def parse_days(days: pd.Series, request: Request) -> pd.Series:
    """Distinct spellings of days, in the file's order, as dates; NaT where one is not a date."""
    spelled = pd.DataFrame([spell(day) for day in days], columns=["shape", "numbers"], dtype=object)
    spelled = of_one_period(spelled[spelled["shape"].isin(list(FIELDS))], days, request)
    refuse_other_weeks(spelled.loc[spelled["shape"] == "Ywn", "numbers"])
    shapes = set(spelled["shape"])

    orders = ORDERS[:1] if not shapes & {"nnY", "nnn", "nbn"} else ORDERS
    orders = orders if request.dayfirst is None else [ORDERS[not request.dayfirst]]
    dates = likeliest({order: read_as(spelled, order).reindex(days.index) for order in orders}, shapes, days)
    known = dates.dropna()
    # Jan 08, Jan 09, Jan 10 are days without a year, and 2009-10, 2010-11 are financial years.
    same_month, same_year = (known.dt.month.diff() == 0).sum(), (known.dt.year.diff() == 0).sum()
    yearless = shapes & {"bn", "nb"} and same_month > same_year
    if yearless or shapes == {"Yn"} and len(known) > 1 and (known.dt.month == known.dt.year % 100 + 1).all():
        return dates.mask(dates.notna())
    converted = dates[spelled.index[spelled["shape"] == "Ynn"]]
    if shapes & {"nnY", "nnn"} and converted.dt.day.max() <= 12 and not in_order(dates):
        raise ValueError(
            f"{days.name!r} mixes text with dates such as {days[converted.index[-1]]!r}, whose day and "
            "month a spreadsheet seems to have swapped. Import the original with its dates as text."
        )
    if len(known) and shapes - {"Ynn"}:
        request.notes.append(f"Read {days[known.index[-1]]!r} as {known.iloc[-1]:%d %B %Y}.")
    return dates


def of_one_period(spelled: pd.DataFrame, days: pd.Series, request: Request) -> pd.DataFrame:
    """A year among months is a total or a slip, not a first day. Among many of each, `freq` picks one."""
    sizes = {1: "YS", 2: "MS"}
    period = spelled["shape"].map(lambda s: "QS" if "q" in s else sizes.get(len(FIELDS[s].split()[0]), "D"))
    found = [freq for freq in ("D", "MS", "QS", "YS") if (period == freq).sum() > 1]
    if not found or len(found) == 1 and request.step is None:
        return spelled[period == period.mode().min()]
    if request.step is None:
        raise ValueError(
            f"{days.name!r} mixes periods of several lengths: {days[(period == found[0]).idxmax()]!r} "
            f"and {days[(period == found[1]).idxmax()]!r}. Pass freq={found[0]!r}, or another of {found}."
        )
    wanted = period == next((freq for freq in found if freq[0] == request.step.rule_code[0]), found[0])
    request.other_periods = set(days[wanted.index[~wanted]])
    return spelled[wanted]


def refuse_other_weeks(numbers: pd.Series) -> None:
    """Health agencies, among others, number weeks from Sunday, and have a week 53 in other years than ISO."""
    weeks = [(int(year), int(week)) for year, week, _ in map(str.split, numbers)]
    for year, week in weeks:
        if week in (0, 53) and week != pd.Timestamp(year, 12, 28).week:
            sunday = pd.offsets.Week(weekday=6).rollback(pd.Timestamp(weeks[0][0], 1, 4))
            raise ValueError(
                f"ISO's calendar has no week {week} in {year}. If no week is absent, date the rows in order: "
                f"start='{sunday + pd.Timedelta(weeks=weeks[0][1] - 1):%Y-%m-%d}', freq='W-SUN' is right for "
                "the CDC's weeks. If the file holds several series, where= picks one."
            )


def read_as(spelled: pd.DataFrame, order: str) -> pd.Series:
    dates = pd.Series(pd.NaT, index=spelled.index, dtype="datetime64[us]")
    for shape, numbers in spelled.groupby("shape")["numbers"]:
        fields = (FIELDS[shape].split() * 3)[ORDERS.index(order)]
        date_format = ("" if shape.isdigit() else " ").join(f"%{field}" for field in fields)
        parsed = pd.to_datetime(numbers, format=date_format, errors="coerce")
        if "y" in fields:  # Jan-49 is 1949: history does not lie decades ahead
            parsed[parsed.dt.year > pd.Timestamp.now().year + 10] -= pd.DateOffset(years=100)
        dates[numbers.index] = parsed
    return dates


def likeliest(readings: dict[str, pd.Series], shapes: set[str], days: pd.Series) -> pd.Series:
    """The one reading that fits most days or, of several that do, the only one with even steps."""
    most = max(reading.count() for reading in readings.values())
    rivals: dict[str, pd.Series] = {}
    for order, reading in readings.items():
        if reading.count() == most and not any(map(reading.equals, rivals.values())):
            rivals[order] = reading
    # Hardly anyone puts a two-digit year first: believe it only where the order of the rows allows it.
    ordered = {order for order, reading in rivals.items() if in_order(reading)}
    if ordered - {"year first"} and ("year first" not in ordered or "nbn" in shapes):
        rivals.pop("year first", None)
    best, *others = sorted(rivals.values(), key=fullness, reverse=True)
    # 01/01/2020, 01/02/2020... for years on end are months, not twelve days of every January.
    if not others or best.nunique() > 12 and fullness(best) > 0.6 and fullness(others[0]) < 0.2:
        return best
    at = (best.notna() & (best != others[0])).idxmax()
    options = " or ".join(f"{str(dates[at])[:10]} ({order})" for order, dates in rivals.items())
    year_first = ", or a format as in date_format='%y-%m-%d'" if "year first" in rivals else ""
    raise ValueError(
        f"The dates in {days.name!r} are ambiguous: {days[at]!r} may be {options}. "
        f"Pass dayfirst=True or dayfirst=False{year_first}."
    )


def in_order(dates: pd.Series) -> bool:
    return dates.dropna().is_monotonic_increasing or dates.dropna().is_monotonic_decreasing
