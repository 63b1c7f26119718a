"""A column of confidences, whose scale is decided for the whole column."""

import re
import reprlib
from typing import NamedTuple

from abstention_bench.errors import UserError
from abstention_bench.userdata.cells import read_name

_NUMBER = re.compile(r"(\d+(?:[.,]\d*)?|\.\d+)(e-?\d{1,3})?\s*(%?)", re.IGNORECASE)
_REMEDY = "Write numbers from 0 to 1, or percentages such as 80%."


class Stated(NamedTuple):
    number: float
    percent_sign: bool


def read_confidence(cell: object) -> Stated | None:
    if (text := read_name(cell)) is None or text.lower() in ("na", "n/a", "nan"):
        return None
    found = _NUMBER.fullmatch(text)
    if not found or (number := float(found[1].replace(",", ".") + (found[2] or ""))) > 100:
        raise UserError(f"is {reprlib.repr(text)}. {_REMEDY}")
    return Stated(number, bool(found[3]))


def as_probabilities(column: list[Stated | None]) -> list[float | None]:
    bare = [each.number for each in column if each and not each.percent_sign]
    signed, largest = any(each and each.percent_sign for each in column), max(bare, default=0)
    if not signed and 1 < largest <= 10:
        raise UserError(f"confidence goes up to {largest:g}, as a rating would. {_REMEDY}")
    scale = 100 if signed or largest > 1 else 1
    # Among bare percentages, a few may be under 1%.
    allowed = max(1, len(bare) / 10) if largest > 1 else 0
    if scale == 100 and sum(0 < number < 1 for number in bare) > allowed:
        raise UserError(f"confidence mixes percentages with fractions. {_REMEDY}")
    return [None if each is None else each.number / scale for each in column]
