"""What one cell means, and how to write one that reads back the same."""

import ast
import datetime
import json
import math
import re
import reprlib
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any

from python_calamine import CellError

from abstention_bench.errors import UserError
from abstention_bench.userdata.nesting import parsed
from abstention_bench.userdata.raw import Numeral

_LABELS = dict.fromkeys(["yes", "y", "true", "t", "1", "1.0"], True)
_LABELS |= dict.fromkeys(["no", "n", "false", "f", "0", "0.0"], False)

# Text with apostrophes before such a sign gets one more, so that the guard can be undone.
_NEEDS_GUARD = re.compile(r"'*[\s=+\-@＝＋－＠]")

_JSON = json.JSONDecoder(parse_float=str)
_LIST_START = re.compile(r"""\[\s*(?:["'“”„‘]|\]\Z)""")
_NESTED_START = re.compile(r"""\[\[["']|\[\{["'](page_content|content|text)["']""")
# SQuAD's or TriviaQA's object, as pandas saves it in a CSV.
_SAVED_ANSWER = re.compile(r"""(?s)\{["'].*(?:answer_start|aliases)["']: """)
_ARRAY = re.compile(r"(?<=': )array\((?=\[)|(?<=\])(?:,\s++dtype=[^)]{1,20})?\)(?=, '|\})")
# Only the escapes that Python writes: it would guess at the others, as in '\frac'.
_ESCAPE = r"""\\[\\'"nrtxuU]"""
_QUOTED = rf"""(?:"(?:[^"\\]|{_ESCAPE})*+"|'(?:[^'\\]|{_ESCAPE})*+')"""
# pandas saves a list as ['a', 'b'], and an array as ['a' 'b'].
_PYTHON_LIST = re.compile(rf"\[\s*+(?:{_QUOTED}(?:\s*+,\s*+|\s++|(?=\])))*+\]")


def text_cell(text: str) -> str:
    """`text` as a CSV cell that a spreadsheet will not run as a formula."""
    return f"'{text}" if _NEEDS_GUARD.match(text) else text


def unguard(cell: str) -> str:
    """The inverse of `text_cell`."""
    return cell[1:] if cell.startswith("'") and _NEEDS_GUARD.match(cell) else cell


def references_cell(references: Sequence[str]) -> str:
    """`references` as one CSV cell. It never looks like a formula, so it needs no `text_cell`."""
    first = references[0] if references else ""
    starts = (_LIST_START, _NESTED_START, _NEEDS_GUARD)
    plain = first == first.strip() and not any(start.match(first) for start in starts)
    if len(references) <= 1 and plain:
        return first
    return json.dumps(list(references), ensure_ascii=False)


def read_text(cell: object) -> str | None:
    """The cell as a person would write it, or None when it is blank."""
    if isinstance(cell, str):
        if not cell.isascii():
            cell.encode()  # Text that was cut in the middle of an emoji cannot be logged.
        return str(cell) if cell and not cell.isspace() else None
    match cell:
        case None:
            return None
        case float() if math.isnan(cell):
            return None
        case float() if not (cell.is_integer() and abs(cell) <= 2**53):
            # Spreadsheets show 15 digits, which hides the noise in 0.1 + 0.2.
            return format(Decimal(f"{cell:.15g}"), "f")
        case float():
            return str(int(cell))
        case datetime.datetime() if cell.timetz() == datetime.time():
            return str(cell.date())
        case int() | Decimal() | datetime.date() | datetime.time() | datetime.timedelta():
            return str(cell)
        case CellError():
            raise UserError(f"is the error {cell.value}. Mend that cell.")
    raise UserError(f"is {reprlib.repr(cell)}, which is not text. Put plain text there.")


def read_name(cell: object) -> str | None:
    text = read_text(cell)
    return text and text.strip()


def group_key(group: str) -> str:
    """What the spellings of one group share: "Billing", "billing" and "billing."."""
    return " ".join(unicodedata.normalize("NFKC", group).casefold().split()).rstrip(".")


def read_context(cell: object) -> str | None:
    if isinstance(cell, str) and _NESTED_START.match(cell):
        cell = parsed(cell)
    elif isinstance(cell, str) and _LIST_START.match(cell.strip()):
        with suppress(UserError):  # A passage may well start with a bracket and a quote.
            cell = _parse_list(cell.strip())
    if isinstance(cell, dict):
        cell = next(
            (cell[key] for key in ("page_content", "content", "text") if cell.get(key)), cell
        )
    if isinstance(cell, list):
        passages = (read_text(p) if isinstance(p, str) else read_context(p) for p in cell)
        return "\n\n".join(filter(None, passages)) or None
    return read_text(cell)


def read_label(cell: object) -> bool | None:
    if isinstance(cell, bool):
        return cell
    if (text := read_name(cell)) is None:
        return None
    if (label := _LABELS.get(text.lower())) is None:
        raise UserError(f"is {reprlib.repr(text)}. Write yes or no (true or false, 1 or 0).")
    return label


def read_references(cell: object) -> tuple[str, ...]:
    if not isinstance(cell, list | dict):
        text = read_name(cell) or ""
        if _NESTED_START.match(text) and isinstance(nested := parsed(text), list | dict):
            return read_references(nested)
        if _SAVED_ANSWER.match(text):
            if not isinstance(answer := parsed(_ARRAY.sub("", text)), dict):
                raise UserError(f"is {reprlib.repr(text)}. Save the file as JSON Lines or Parquet.")
            return read_references(answer)
        if not _LIST_START.match(text):
            return (text,) if text else ()
        cell = _parse_list(text)
    if isinstance(cell, dict) or any(isinstance(each, dict) for each in cell):
        return tuple(dict.fromkeys(_aliases(cell)))
    if len(cell) < 2 or not any(isinstance(each, list) for each in cell):
        return tuple(_aliases(cell))
    # Several lists of aliases are the parts of one answer: any one alone would pass for the whole.
    parts = [
        first + "".join(f" (or {a})" for a in rest)
        for first, *rest in filter(None, map(_aliases, cell))
    ]
    return (" and ".join(parts),) if parts else ()


def _aliases(value: object) -> list[str]:
    if isinstance(value, dict):  # As SQuAD and TriviaQA give an answer.
        value = [value[key] for key in ("text", "value", "aliases") if key in value] or value
    if isinstance(value, list):
        return [alias for each in value for alias in _aliases(each)]
    return [text] if (text := read_text(value)) else []


def with_numbers(value: Any) -> Any:
    """The value as JSON's own reader gives it."""
    if isinstance(value, Numeral):
        return json.loads(value) if len(value) < 100 else str(value)
    if isinstance(value, dict):
        return {key: with_numbers(inner) for key, inner in value.items()}
    return list(map(with_numbers, value)) if isinstance(value, list) else value


def loggable(value: Any, depth: int = 20) -> Any:
    """A cell of any other column as a log can hold it. Such a cell is never an error."""
    match value:
        case Numeral():
            return loggable(with_numbers(value))
        case str():
            return (value if value.isascii() else value.encode(errors="replace").decode()) or None
        case float():
            return value if math.isfinite(value) else None
        case None | int():
            return value
        case dict() if depth:
            return {loggable(str(k)) or "": loggable(v, depth - 1) for k, v in value.items()}
        case list() if depth:
            return [loggable(each, depth - 1) for each in value]
        case bytes() | dict() | list():
            return None
    return str(value)


def _parse_list(text: str) -> list[object]:
    with suppress(ValueError, RecursionError):
        return list(_JSON.decode(text))
    with suppress(ValueError, SyntaxError):
        if _PYTHON_LIST.fullmatch(text):
            return [ast.literal_eval(item) for item in re.findall(_QUOTED, text)]
    raise UserError(
        f"is {reprlib.repr(text)}, which starts like a list but is not one. Write it as "
        '["first answer", "second answer"], with straight quotes and any backslash doubled.'
    )
