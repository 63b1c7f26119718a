"""Numbers in digits or in English words: one spelling for each, and when two plainly differ."""

import re
from decimal import Decimal
from fractions import Fraction

SCALES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
_ONES = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = {word: n for n, word in enumerate(_ONES.split())}
_SMALL |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
# Only a digit adds to a ten: "twenty twelve" is a year, and not 32.
_COMPOUND = rf"(?:{'|'.join(_TENS.split())})[- ](?:{'|'.join(_ONES.split()[1:10])})"
_BELOW_100 = rf"(?:{_COMPOUND}|{'|'.join(_SMALL)})"
_SPELLED = rf"(?i)(?<!no )\b{_BELOW_100}(?![- ](?:{'|'.join(_SMALL)}|of)\b)\b"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
ORDINALS = {
    word: [str(n), {1: "st", 2: "nd", 3: "rd"}.get(n, "th")]
    for n, word in enumerate(_ORDINALS.split(), 1)
}
_GROUPED = r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?!,?\d)"
_SCALED = rf"(?<![\w.,^/])(\d{{1,15}}(?:\.\d{{1,15}})?)(?: ({'|'.join(SCALES)})|e(-?\d\d?))\b"
# Leading zeros mark a code, such as 007. In much of the world 1.000 is a thousand.
_NUMBER = r"-?(?:0|[1-9]\d{0,29})(?:\.(?!000$)\d{1,30}|/[1-9]\d{0,29})?"


def in_digits(text: str) -> str:
    """The text with "twenty-one", "1,500" and "1.5 million" written in plain digits."""
    text = re.sub(_SPELLED, _add_up, text, flags=re.ASCII)
    text = re.sub(_GROUPED, lambda found: found[0].replace(",", ""), text)
    return re.sub(_SCALED, _scale, text)


def _add_up(found: re.Match[str]) -> str:
    return str(sum(_SMALL[word] for word in re.split("[- ]", found[0].lower())))


def _scale(found: re.Match[str]) -> str:
    return f"{Decimal(found[1]).scaleb(SCALES.get(found[2]) or int(found[3])).normalize():f}"


def is_number(term: str) -> bool:
    return bool(re.fullmatch(_NUMBER, term))


def plainly_differ(one: str, other: str, scalable: bool, approximate: bool) -> bool:
    """Whether no rounding, and no implied percentage or scale, makes one number the other."""
    small, large = sorted((Fraction(one), Fraction(other)), key=abs)
    steps = {_last_place(one), _last_place(other)}
    slack = max(steps) if len(steps) > 1 else 0
    if "." in one + other:
        slack = max(slack, abs(small) / 100)  # Working that was rounded on the way.
    if approximate:
        slack = max(slack, abs(small) / 4)
    powers = [0, *SCALES.values()] if scalable or small.denominator > 1 else [0]
    gaps = [abs(small - large / 10**power) for power in powers]
    is_short_year = large - small in (1900, 2000) and 0 <= small < 100
    return not is_short_year and all(gap and gap >= slack for gap in gaps)


def _last_place(number: str) -> Fraction:
    """The step to which a number may have been rounded: 0.01 for 3.14, and 1,000 for 52,000."""
    whole, _, decimals = number.partition(".")
    zeros = len(whole) - len(whole.rstrip("0")) if len(whole) > 4 else 0
    return Fraction(0 if "/" in number else 10**zeros, 10 ** len(decimals))
