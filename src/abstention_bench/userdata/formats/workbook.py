"""Excel workbooks."""

import zipfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import python_calamine as calamine

from abstention_bench.errors import UserError
from abstention_bench.userdata.formats.grid import find_header, read_grid
from abstention_bench.userdata.header import Header
from abstention_bench.userdata.raw import EMPTY, MAX_HEADER_ROW, RawTable, check_bytes


def read_workbook(path: Path, header: Header, sheet_name: str | None = None) -> RawTable:
    try:
        with zipfile.ZipFile(path) as archive:
            check_bytes(sum(member.file_size for member in archive.infolist()))
        with calamine.CalamineWorkbook.from_path(path) as book:
            sheet, offset = _choose_sheet(book, sheet_name, header)
            return read_grid(islice(enumerate(_rows(sheet), 1), offset, None), header)
    except (zipfile.BadZipFile, calamine.CalamineError) as error:
        remedy = "Copy the table alone into a new .xlsx file with no password."
        raise UserError(f"it does not open as a workbook ({error}). {remedy}") from None


def _choose_sheet(
    book: calamine.CalamineWorkbook, name: str | None, header: Header
) -> tuple[calamine.CalamineSheet, int]:
    """The sheet that holds the questions, and how many rows are above its header."""
    if name is not None and name not in book.sheet_names:
        raise UserError(f"it has no sheet {name!r}. Name one of: {', '.join(book.sheet_names)}.")
    shown = (calamine.SheetVisibleEnum.Visible, calamine.SheetTypeEnum.WorkSheet)
    visible = [sheet.name for sheet in book.sheets_metadata if (sheet.visible, sheet.typ) == shown]
    guesses = []
    for title in [name] if name else visible:
        sheet = book.get_sheet_by_name(title, load_merged_cells=True)
        guesses.append((sheet, find_header(list(islice(_rows(sheet), MAX_HEADER_ROW)), header)))
    if not guesses:
        raise UserError(EMPTY)
    sheet, best = max(guesses, key=lambda pair: pair[1])
    with_questions = [s.name for s, guess in guesses if guess.has_question == best.has_question > 0]
    if len(with_questions) > 1:
        remedy = f'Name one after the file, as in "BOOK.xlsx#{with_questions[0]}".'
        raise UserError(f"several sheets have questions: {', '.join(with_questions)}. {remedy}")
    return sheet, best.offset


def _rows(sheet: calamine.CalamineSheet) -> Iterator[list[Any]]:
    """Rows from the first, with a cell that is merged downwards repeated in each of its rows."""
    if sheet.start is None:
        return
    left = sheet.start[1]
    merges: dict[int, list[tuple[int, int]]] = {}
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        merges.setdefault(top, []).append((column - left, bottom))
    carried: list[tuple[int, int, Any]] = []
    rows: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
    for index, row in enumerate(rows):
        carried = [entry for entry in carried if entry[1] >= index]
        # A row with nothing of its own is only the lower part of a tall row.
        if carried and any(cell != "" for cell in row):
            for column, _, value in carried:
                row[column] = value
        for column, bottom in merges.get(index, ()):
            if 0 <= column < len(row):
                carried.append((column, bottom, row[column]))
        yield row
