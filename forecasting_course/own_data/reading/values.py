"""Numbers as people write them: 1,234.5 or 1.234,5, with units, brackets and marks for missing."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence

import numpy as np
import pandas as pd

from forecasting_course.own_data.reading.request import Request

MISSING = re.compile(r"[-–—.…?:*]*|n[./]?[ad]\.?|nan|null|none|missing|closed|#(n/a|nv|div/0!|value!)", re.I)
LONGEST = 60  # characters in a number or a date; patterns are slow on long text
WELL_KNOWN = re.compile(r"-(9\.99|99\.?9*|\d00+)|-?(999+\.?9*|888+|777+|3276[78]|65535|.*e\+\d+)")
TRADE = re.compile(r"sales|amount|units|qty|quantity|price|revenue|profit|balance|return")
CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₺₽₩]|USD|EUR|GBP|CHF)"
NUMBER = re.compile(
    rf"(?=.{{1,{LONGEST}}}$)'?(?P<before>[-−–+(<]?\s?(?P<currency>{CURRENCY})?\s?[-−–(]?)"
    r"(?P<digits>[.,]?\d+(?:[.,'’\s]\d+)*\.?(?:[eE][-+]?\d+)?)"
    r"(?P<after>\)?\s?(?P<unit>[%$€£¥₹₺₽₩]|°?[A-Za-z]{1,4})?[-)]?)"
)
# The digits that a decimal mark allows: before it, groups of three (or two, in India) set off by the other.
DIGITS = r"(\d*|[1-9]\d?\d?([{other}'’\s]\d\d\d?)*[{other}'’\s]\d\d\d)([{mark}]\d*)?([eE].+)?"


def looks_like_number(cell: str) -> bool:
    return NUMBER.fullmatch(cell) is not None


def is_word(cell: str) -> bool:
    return not looks_like_number(cell) and not MISSING.fullmatch(cell)


def key(name: object) -> str:
    """A name or a label, without what its spacing and its capitals could vary."""
    return " ".join(unicodedata.normalize("NFKC", str(name)).split()).casefold()


def parse_values(cells: pd.DataFrame, request: Request) -> np.ndarray:
    """The cells as floats, with NaN where one says that the value is missing."""
    codes, texts = pd.factorize(cells.to_numpy().ravel())

    def locate(text: str) -> str:
        row, column = np.argwhere(cells.to_numpy() == text)[0]
        return f"{text[:60]!r} in {cells.index.name} {cells.index[row]} of {cells.columns[column]!r}"

    return parse_numbers(texts.tolist(), locate, request)[codes].reshape(cells.shape)


def parse_numbers(texts: list[str], locate: Callable[[str], str], request: Request) -> np.ndarray:
    """A million numbers have only a few shapes, such as 1,111.11, and each shape is examined once."""
    texts = ["" if text in request.marks else text for text in texts]
    if request.adds:
        texts = ["0" if text.lower() == "closed" else text for text in texts]
    shapes = translate_all(texts, str.maketrans("23456789", "11111111"))

    def example(shape: str) -> str:
        return locate(texts[shapes.index(shape)])

    numbers = {}
    for shape in dict.fromkeys(shapes):
        if match := NUMBER.fullmatch(shape):
            numbers[shape] = match
        elif not MISSING.fullmatch(shape):
            raise ValueError(f"{example(shape)} is not a number. Correct it, or list it in missing=[...].")
        elif shape:
            request.notes.append(f"Read {shape!r} as missing.")
    units = {match["unit"] or match["currency"] or "": shape for shape, match in numbers.items()}
    if len([unit for unit in units if unit or not any(re.match(CURRENCY, other) for other in units)]) > 1:
        first, second = map(example, list(units.values())[:2])
        raise ValueError(f"The units differ: {first}, but {second}. Write every value in one unit.")
    request.notes += [f"Kept the numbers as written, without the unit {unit!r}." for unit in units if unit]
    if bounds := [shape for shape in numbers if "<" in shape]:
        request.notes.append(f"Read values such as {example(bounds[0])} as half the bound: '<1' is 0.5.")

    plain = {**dict.fromkeys(".,'’ \u00a0\u202f\u2009"), decimal_mark(numbers, example, request): "."}
    spans = {shape: slice(*match.span("digits")) for shape, match in numbers.items()}
    factors = {shape: factor(match["before"] + match["after"]) for shape, match in numbers.items()}
    digits = [text[spans[s]] if s in spans else "nan" for text, s in zip(texts, shapes, strict=True)]
    values = np.array(translate_all(digits, str.maketrans(plain)), dtype=float)
    values *= [factors.get(shape, 1.0) for shape in shapes]
    if (huge := np.isinf(values)).any():
        raise ValueError(f"{locate(texts[huge.argmax()])} is too large. Correct it.")
    return np.where(np.isin(values, pd.to_numeric(list(request.marks), errors="coerce")), np.nan, values)


def missing_codes(values: np.ndarray, names: Sequence[str]) -> list[float]:
    """The likes of -999, -200 or 9999. Of many columns, only those with the extremes are examined."""
    lows, highs = np.fmin.reduce(values, initial=np.inf), np.fmax.reduce(values, initial=-np.inf)
    examined = range(len(names)) if len(names) <= 50 else [lows.argmin(), highs.argmax()]
    columns = ((values[~np.isnan(values[:, at]), at], names[at].lower()) for at in examined)
    return sorted({code for own, name in columns for code in codes_among(own) if not fits(code, own, name)})


def fits(code: float, values: np.ndarray, header: str) -> bool:
    """Whether the header explains the `code`: as the odd refund or return, a price of 999, or a frost."""
    top, is_round = values[values != code].max(initial=1), re.fullmatch(r"-\d0*", f"{code:g}")
    is_refund = bool(TRADE.search(header) and is_round and -code <= top and np.mean(values == code) < 0.02)
    return is_refund or "price" in header and 0 < code < 5 * top or "temp" in header and -50 < code < 0


def codes_among(values: np.ndarray) -> list[float]:
    """A code stands apart from the other values, and is either well known or exactly repeated."""
    distinct, repeats = np.unique(values, return_counts=True)
    counts = pd.Series(repeats, distinct)
    known = [v for v in {*counts.index[:3], *counts.index[-3:]} if WELL_KNOWN.fullmatch(f"{v:.10g}")]
    rest = counts.index.drop(known).to_numpy()
    codes = [v for v in known if abs(v) > (1.2 if counts[v] > 2 else 2) * (rest * np.sign(v)).max(initial=0)]
    if len(rest) > 5:
        (low, second), (next_highest, high) = rest[:2], rest[-2:]
        apart = 3 * np.median(np.diff(rest[1:11])) if counts[low] > 1 and second >= 0 else 2 * (high - second)
        if low < 0 and low % 1 == 0 and second > low / 2 and second - low > apart:
            codes.append(low)
        apart = (1 if f"{high:g}".startswith("99") else 10) * (next_highest - low)
        if len(rest) > 10 and counts[high] > 2 and high - next_highest > apart:
            codes.append(high)
    return codes


def decimal_mark(numbers: dict[str, re.Match[str]], example: Callable[[str], str], request: Request) -> str:
    clashes = {}
    for mark in request.decimal or ".,":
        allowed = re.compile(DIGITS.format(mark=mark, other=".,".strip(mark)))
        misfits = (shape for shape, match in numbers.items() if not allowed.fullmatch(match["digits"]))
        clashes[mark] = next(misfits, "")
    fitting = [mark for mark in clashes if not clashes[mark]]
    if not fitting:
        listed = ", and ".join(f"{example(s)} does not fit decimal={mark!r}" for mark, s in clashes.items())
        raise ValueError(f"No decimal mark fits every value: {listed}. Write the numbers in one way.")
    if len(fitting) == 2 and (marked := next((s for s in numbers if "." in s or "," in s), None)):
        # Between commas, "1,234" is a thousand, and 1.234 a fraction unless the likes of 987 stand by.
        beside_hundreds = any(len(shape) == 3 and shape.isdigit() for shape in numbers)
        if request.separator not in (",", "") or "." in marked and (beside_hundreds or not request.separator):
            raise ValueError(
                f"{example(marked)} is ambiguous: its mark may set off thousands or decimals. "
                "Pass decimal='.' or decimal=','."
            )
        if "," in marked:
            request.notes.append(f"Read {example(marked)} as thousands; if not, pass decimal=','.")
    return fitting[0]


def translate_all(texts: list[str], table: Mapping[int, int | str | None]) -> list[str]:
    """`str.translate` on every text, in one call because that is several times faster."""
    return "\0".join(texts).translate(table).split("\0")


def factor(signs: str) -> float:
    """What the signs around the digits multiply them by. Accountants write -5 as (5) or 5-."""
    return 0.5 if "<" in signs else -1.0 if re.search(r"[-−–]|\(.*\)", signs) else 1.0
