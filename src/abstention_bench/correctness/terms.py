"""Text as normalised terms, so that two spellings of one answer compare equal.

Only what is known to carry no meaning is dropped. Every other mark stays a term of its own.
"""

import re
import unicodedata
from itertools import groupby

from abstention_bench.correctness.numerals import in_digits
from abstention_bench.text.words import PAUSE, tokenize

STOP = "."
MONTHS = "january|february|march|april|may|june|july|august|september|october|november|december"
_UNIT_NAMES = """$|dollar €|euro £ ¥|yen cent %|percent °|degree g|gram kg|kilogram mg|milligram
    m|metre|meter km|kilometre|kilometer cm|centimetre|centimeter mm|millimetre|millimeter mile
    foot|feet inch|inches pound ounce litre|liter second minute hour day week month year
    square cubic celsius fahrenheit"""
UNITS = {
    name + plural: names.split("|")[0]
    for names in _UNIT_NAMES.split()
    for name in names.split("|")
    for plural in (("", "s") if len(name) > 2 else ("",))
}
_SPELLINGS = UNITS | {"&": "and", "\n": STOP, "。": STOP, ";": PAUSE, "—": PAUSE, "*": "×"}
_LOOKALIKES = str.maketrans("’‘“”−–‐⁄øØłŁ", "''\"\"---/oOlL")
_SIGN = "−"
_DAY = r"(\d\d?)(?:st|nd|rd|th)?"
_MARKUP = [
    (r"(?m)^ *+- (?=\d)", "• "),  # A bullet or a sign, so neither is assumed.
    (r"\A\s*[-*•] (?=[A-Z][a-z][^(\n]*+\s*\Z)", ""),  # Before a lone name it is a bullet.
    (r"\bNo\. ?(?=\d)", "No "),  # It may be a number, and no answer to a yes-or-no question.
    # A footnote's mark, where items[1] is an index.
    (r"(\b[A-Z]\w{1,30}\**|[.,]\**)(?:\[\^?\d\d?\^?\])+", r"\1"),
    ("[⁻⁰¹²³⁴-⁹]+", r"^\g<0>"),  # Before Unicode folding, which would turn 10² into 102.
    (r"[¼-¾⅐-⅞]|(?<=\d)\\[dt]?frac", r" \g<0>"),
    (r"(?<![\w*])(\*{1,3}|_)(?=[^\s*])(.{1,300}?)(?<=\S)\1(?![\w*])", r"\2"),
    (r"(?<!\\)\$\$?(?=\S)([^$\n]{1,300})(?<=[^\s\\])\$\$?(?!\d)|\$\$", r"\1"),
    (r"(?<=\d)(?:\\,|\{,\}|[\u2009\u202f])(?=\d{3}\b)", ","),
    (r"\\(?:text|textbf|mathrm|mathbf)\{([^{}]*)\}|\\[][(),!]|\\(?=[%$ ])|(?m:^#+ )", r"\1"),
    (r"\\[dt]?frac\{(\w+)\}\{(\w+)\}", r"\1/\2"),
    (r"\\boxed\{((?:[^{}]|\{[^{}]*\}){1,300})\}|<answer>([^<]*)</answer>", r" answer: \1\2"),
    (r"\s?(?:\\times|×)\s?10\^(?:\{(-?\d\d?)\}|(-?\d)\b)", r"e\1\2"),
    (r"(?<=:)\s+", " "),
]
_PUNCTUATION = [
    (r"(?<=[A-Za-zΑ-ω])[\u0300-\u036f]+|(?<!\d)\"|`|(?<![\w'])'|(?<=\w\w)(?<!\d)'(?!\w)", ""),
    (r"\b([A-Z])\. ?(?=[A-Z]\.)|\b([A-Z])\.(?= \w)|\b(Mrs?|Ms|Dr|St|Mt)\.", r"\1\2\3"),
    (r"(?<=[^\W\d]{2})-(?=[^\W\d]{2})", " "),
    (r"(?<=[^\W\d]{2})!+(?!=)", STOP),  # After a number or a variable it is a factorial.
    (r"(?<!\d):|:(?! ?\d)|(?<=[^\W\d]{3}) - (?=[^\W\d]{2})", PAUSE),
    (r"(?:(?<!\S)\(|^)(\w)\)|(?<!\S)\(([^\W\d]{2}[^()+*/^=]*)\)(?![\w^(])", r", \1\2 ,"),
    (r"(?<![\w.])\.(?=\d)", "0."),
    (r"(-?)([$€£¥]) ?(-?\d++)(?:\.0+\b|(\.\d+?)0*\b)?", r"\1\3\4 \2"),
    (r"(?<![\d.])(?:(\d++)\.00?|(0\.\d*?[1-9])0+)(?!\.?\d)", r"\1\2"),  # 3.10 may be a version.
    (r"(?<=[^\W\d]{2} )-(?=\d)", _SIGN),  # "It is -5", but neither "x -5" nor "COVID-19".
    # Dates run from year to day, so that the year and the month are each a prefix.
    (rf"(?i)\b{_DAY} (?:of )?({MONTHS})\b", r"\2 \1"),
    (rf"(?i)\b({MONTHS})(?: {_DAY}\b)?(?:,? (\d{{4}})\b)?", r"\3 \1 \2"),
]
# Before these, "a" is a label, a note or a variable.
_NO_NOUN = "is|and|or|m(?:aj|in)or|flat|sharp|sin|cos|tan|log|ln|exp|sqrt|mod"
_ARTICLE = rf"(?:\b(?:[Tt]he|THE|[Aa]n)|(?:\ba|(?:^|(?<=[.\n] ))A)(?! (?:{_NO_NOUN})\b)) (?=\w\w)"


class Capitalised(str):
    """A term that was written with a capital. It equals its lower-case spelling."""


def read_terms(text: str) -> list[str]:
    """Words, numbers and symbols, with `STOP` between sentences and `PAUSE` between clauses."""
    for pattern, replacement in _MARKUP:
        text = re.sub(pattern, replacement, text)
    text = in_digits(unicodedata.normalize("NFKD", text).translate(_LOOKALIKES).strip())
    for pattern, replacement in [*_PUNCTUATION, (_ARTICLE, "")]:
        text = re.sub(pattern, replacement, text)
    terms: list[str] = []
    for token in tokenize(text):
        last = terms[-1] if terms else STOP
        is_dash_a_sign = last == "-" and not re.match(r"[\w)%]", "".join(terms[-2:-1]))
        if token[0].isdigit() and (last == _SIGN or is_dash_a_sign):
            terms[-1] = f"-{token}"
        elif token.isdigit() and last == "/" and "".join(terms[-2:-1]).lstrip("-").isdigit():
            terms[-2:] = [f"{terms[-2]}/{token}"]
        else:
            # The case of a unit's symbol matters: 5 mW is not 5 MW.
            is_symbol = last[-1].isdigit() and re.fullmatch(
                "[mMpP][A-Za-z]{1,2}|[A-Za-z][bB]?", token
            )
            keeps_case = is_symbol and token.lower() not in ("may", "pm")
            term = token if keeps_case else _SPELLINGS.get(token.casefold(), token.casefold())
            terms.append(Capitalised(term) if token[0].isupper() else term)
    return terms


def unpunctuated(terms: list[str]) -> list[str]:
    return [term for term in terms if term not in (STOP, PAUSE)]


def split_at(terms: list[str], marks: set[str]) -> list[list[str]]:
    return [list(part) for is_mark, part in groupby(terms, marks.__contains__) if not is_mark]


def find(phrase: list[str], terms: list[str]) -> slice | None:
    """Where a phrase first occurs, whatever pauses it is written with."""
    places = [at for at, term in enumerate(terms) if term not in (STOP, PAUSE)]
    text, wanted = f" {' '.join(unpunctuated(terms))} ", f" {' '.join(phrase)} "
    if not phrase or wanted not in text:
        return None
    first = text.count(" ", 0, text.index(wanted))
    return slice(places[first], places[first + len(phrase) - 1] + 1)


def term_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
