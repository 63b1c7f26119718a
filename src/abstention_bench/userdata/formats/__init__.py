"""A reader per format. Each finds the table and leaves its meaning to others."""

import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from abstention_bench.errors import UserError
from abstention_bench.userdata.formats.arrow import read_hub, read_parquet
from abstention_bench.userdata.formats.delimited import read_delimited
from abstention_bench.userdata.formats.memory import read_memory
from abstention_bench.userdata.formats.objects import read_objects
from abstention_bench.userdata.formats.workbook import read_workbook
from abstention_bench.userdata.header import Header
from abstention_bench.userdata.raw import EMPTY, RawTable, check_bytes

if TYPE_CHECKING:
    import pandas as pd

Rows: TypeAlias = "str | Path | pd.DataFrame | Iterable[Mapping[str, Any]]"

_READERS: dict[str, Callable[[Path, Header], RawTable]] = {
    **dict.fromkeys([".csv", ".tsv", ".txt"], read_delimited),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], read_objects),
    ".parquet": lambda path, _: read_parquet(path),
    ".xlsx": read_workbook,
}
_HUB = "hf://datasets/"
_NAMED_SHEET = re.compile(r"(.+?\.xlsx)#(.+)", re.IGNORECASE)


def is_file(rows: Rows) -> bool:
    return isinstance(rows, str | Path)


def read_cells(file: Rows, header: Header) -> tuple[str, RawTable]:
    """The table's name, if it has one, and its cells."""
    if not is_file(file):
        return "", read_memory(file, header)
    if isinstance(file, str) and file.startswith(_HUB):
        return file.removeprefix(_HUB), read_hub(file.removeprefix(_HUB))

    named = _NAMED_SHEET.fullmatch(str(file))
    path = Path(named[1] if named else str(file)).expanduser()
    try:
        _check_file(path)
        if named:
            return f"{path.name}#{named[2]}", read_workbook(path, header, named[2])
        return path.name, _READERS[path.suffix.lower()](path, header)
    except UnicodeDecodeError:
        remedy = 'Save it again as UTF-8 (in Excel: Save As, "CSV UTF-8"), or as .xlsx.'
        raise UserError(f"it is not UTF-8 text. {remedy}") from None
    except OSError as error:
        remedy = "Check that you may read it, and that no other program has it locked."
        raise UserError(f"{error.strerror or error}. {remedy}") from None


def _check_file(path: Path) -> None:
    if str(path) == "DataFrame":  # All that Inspect logs of a frame.
        raise UserError("a log cannot resume from a frame. Run it again, or use `eval_set`.")
    if not path.is_file():
        remedy = f"Check the path. A Hub dataset is named as {_HUB}OWNER/NAME."
        raise UserError(f"there is no file at {path.absolute()}. {remedy}")
    if path.suffix.lower() not in _READERS:
        raise UserError(f"its format is unknown. Save it as one of {', '.join(_READERS)}.")
    if not (size := path.stat().st_size):
        raise UserError(EMPTY)
    check_bytes(size)
