"""Which of a file's columns are ours. Anything doubtful is an error with a remedy."""

import json
import re
import reprlib
import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from abstention_bench.errors import UserError
from abstention_bench.userdata import names
from abstention_bench.userdata.chats import is_chat
from abstention_bench.userdata.layouts import Layout, layout_of
from abstention_bench.userdata.names import COLUMNS, might_mean, name_key
from abstention_bench.userdata.nesting import column_at, inner_names, texts_in
from abstention_bench.userdata.raw import Column

ColumnNames = Mapping[str, str] | str | Sequence[str] | None

_NOT = re.compile(r"(?i)^not\s+")
_OPTION = re.compile(r"""-T ((?:'[^']*'|"'")+|columns=\S*?(?=\.?(?:\s|$)))""")
_OURS = {name_key(column): column for column in COLUMNS}


class Header:
    """The names to look for: our own and their synonyms, except where `columns` gives another."""

    def __init__(
        self, columns: ColumnNames, required: Iterable[str], ignored: Iterable[str] = ()
    ) -> None:
        self._given, self.required = _parse(columns), {"question", *required}
        self._off = {ours for ours, theirs in self._given.items() if not theirs}
        self._off |= set(ignored) - self._given.keys()
        if "response" in self._off:  # What is known of a response says nothing of a new one.
            self._off |= set(names.OF_THE_RESPONSE) - self._given.keys()
        keys = {ours: name_key(theirs) for ours, theirs in self._given.items()}
        self._taken = {*keys.values(), *(name_key(_NOT.sub("", n)) for n in self._given.values())}
        self._keys = {ours: key for key, ours in _OURS.items() if key not in self._taken} | keys

    def is_off(self, ours: str) -> bool:
        return ours in self._off

    def recognised(
        self, row: Sequence[object], synonyms: bool = False, paths: bool = True
    ) -> dict[str, int]:
        """Where those of our columns are that `row` names. A chat counts as the question."""
        keys = {name_key(name): position for position, name in enumerate(row)}
        found = {}
        for ours, key in self._keys.items():
            usual = sorted(keys.keys() & names.SYNONYMS[ours]) if synonyms else []
            root = key.partition(".")[0] if paths else key
            if named := [k for k in (key, root, *usual) if k and k in keys]:
                found[ours] = keys[named[0]]
        if "messages" in found:
            found.setdefault("question", found.pop("messages"))
        return found

    def select(self, columns: list[Column]) -> dict[str, Column]:
        """The file's column for each of ours that it has."""
        layout = layout_of(column.name for column in columns)
        keys = {*self._taken, *self._keys.values()}
        spare = [c for c in columns if name_key(c.name) not in keys and c.has_values]
        wanted = [ours for ours in COLUMNS if ours not in self._off]
        found = {ours: self._find(ours, columns, spare, layout) for ours in wanted}
        chosen = {ours: column for ours, column in found.items() if column}
        asked = chosen.get("question")
        if (
            asked
            and "messages" in found
            and not found["messages"]
            and any(map(is_chat, asked.cells))
        ):
            chosen["messages"] = asked._replace(
                cells=[c if is_chat(c) else None for c in asked.cells]
            )
            chosen["question"] = asked._replace(
                cells=[None if is_chat(c) else c for c in asked.cells]
            )

        settled = chosen.keys() | (self._off - self.required)
        if "messages" in chosen:
            settled |= {"question"} | ({"response"} & self.required)
        absent = [ours for ours in COLUMNS if ours not in settled]
        used = {column.name for column in chosen.values()}
        # Another tool's own names are known, but not those that its user chose inside them.
        roots = {name.partition(".")[0] for name in used}
        unused = (
            [] if layout and layout.whole else [c.name for c in spare if c.name not in used | roots]
        )
        inner = [n for c in spare if c.name not in used for n in inner_names(c) if n not in used]
        for ours in sorted(absent, key=lambda ours: ours not in self.required):
            nested = (n for n in inner if names.is_named(ours, n) and column_at(columns, n))
            self._refuse_doubtful(ours, absent, unused, next(nested, None))
            if ours in self.required:
                raise UserError(self.missing(ours, [*(c.name for c in columns), *inner]))
        return chosen

    def other_reading(self, ours: str, name: str, cell: object) -> str:
        """What to pass if a column with an unreadable cell is not what it was taken for."""
        if (
            ours != "messages"
            and not isinstance(cell, str)
            and (texts := dict(texts_in(cell, name)))
        ):
            likeliest = max(texts, key=lambda p: (p.endswith(("content", "text")), len(texts[p])))
            return f" To read a part of it, give its path, as in {self.option({ours: likeliest})}."
        if ours in self.required:
            return ""
        return f" If the column means something else, pass {self.option({ours: ''})}."

    def missing(self, ours: str, row: Sequence[object]) -> str:
        remedy = f"Name one {ours} in the header, or pass {self.option({ours: 'YOUR_COLUMN'})}."
        return f"it has no {ours} column. {_listing(row)} {remedy}"

    def option(self, changes: Mapping[str, str]) -> str:
        """The whole argument to pass, since a second `-T columns` would replace the first."""
        pairs = {**self._given, **changes}
        if re.search("[,:#\n]", "".join(pairs.values())):  # Inspect reads the value as YAML.
            return "-T " + shlex.quote(f"columns={json.dumps(pairs, ensure_ascii=False)}")
        return "-T " + shlex.quote("columns=" + ",".join(map("=".join, pairs.items())))

    def _use(self, ours: str, name: str) -> str:
        return self.option({ours: f"not {name}" if _opposite(ours, name) else name})

    def _find(
        self, ours: str, columns: list[Column], spare: list[Column], layout: Layout | None
    ) -> Column | None:
        found = [c for c in columns if c.name and name_key(c.name) == self._keys.get(ours)]
        if len(found) > 1:
            both = f"{found[0].name!r} and {found[1].name!r}"
            raise UserError(f"two columns, {both}, both mean {ours}. Rename or remove one.")
        if self._given.get(ours):
            return self._check_given(ours, columns, found, layout)
        if layout and (usual := layout.column(ours, columns)):
            return usual
        synonyms = [c for c in spare if name_key(c.name) in names.SYNONYMS[ours]]
        if any(c.has_values for c in found):
            # As when two files were joined: the rows of one of them would read as blank.
            if other := next((c for c in synonyms if not c.overlaps(found[0])), None):
                raise UserError(
                    f"some rows have {other.name!r} where others have {found[0].name!r}. Use one "
                    f"name, or pass {self.option({ours: found[0].name})} to read that one alone."
                )
            return found[0]
        if len(synonyms) > 1:
            options = " or ".join(self._use(ours, c.name) for c in synonyms)
            raise UserError(f"several columns could be {ours}. Choose one: pass {options}.")
        found = [c._replace(inverted=_opposite(ours, c.name)) for c in synonyms] or found
        return found[0] if found else None

    def _check_given(
        self, ours: str, columns: list[Column], found: list[Column], layout: Layout | None
    ) -> Column:
        theirs, by_key = self._given[ours], {name_key(c.name): c for c in columns}
        if column := found[0] if found else column_at(columns, theirs):
            if _opposite(ours, theirs):
                raise UserError(f"{theirs!r} is {ours} inverted. Pass {self._use(ours, theirs)}.")
            return layout.prepared(column) if layout else column
        if ours in names.LABELS and (opposite := column_at(columns, _NOT.sub("", theirs))):
            return opposite._replace(inverted=True)
        remedy = "Correct the name in `columns`."
        if name_key(theirs) in _OURS and name_key(ours) in by_key:
            remedy = f"Our name comes first: -T columns={theirs}={ours}."
        listing = _listing([name for c in columns for name in inner_names(c) or [c.name]])
        raise UserError(f"it has no column {theirs!r} to read as {ours}. {listing} {remedy}")

    def _refuse_doubtful(
        self, ours: str, absent: list[str], unused: list[str], nested: str | None
    ) -> None:
        doubtful = (name for name in unused if might_mean(ours, name))
        if not (name := nested or next(doubtful, None) or names.near_miss(ours, unused)):
            return
        meanings = [m for m in absent if m == ours or (not nested and might_mean(m, name))]
        steps = [f"If it is {m}, pass {self._use(m, name)}." for m in meanings]
        if self.required.isdisjoint(meanings):
            steps.append(f"If not, pass {self.option(dict.fromkeys(meanings, ''))}.")
        listed = " or ".join(meanings)
        raise UserError(f"the column {name!r} looks like {listed}. {' '.join(steps)}")


@contextmanager
def as_keyword() -> Iterator[None]:
    """Outside a task, a remedy names `columns` as a Python argument, and not with -T."""
    try:
        yield
    except UserError as error:
        raise UserError(_OPTION.sub(_keyword, error.message)) from None


def _keyword(option: re.Match[str]) -> str:
    value = shlex.split(option[1])[0].removeprefix("columns=")
    return f"columns={value if value.startswith('{') else json.dumps(value, ensure_ascii=False)}"


def _opposite(ours: str, name: str) -> bool:
    return ours in names.LABELS and bool(names.OPPOSITE.search(name))


def _listing(row: Sequence[object]) -> str:
    shown = [reprlib.repr(name) for name in row if name_key(name)]
    return f"Its columns are {', '.join(shown[:30])}{', …' if len(shown) > 30 else ''}."


def _parse(columns: ColumnNames) -> dict[str, str]:
    """Our name → the file's, from any shape that Inspect's `-T` gives. "" turns a column off."""
    if isinstance(columns, Mapping):
        columns = [f"{ours}={'' if theirs is None else theirs}" for ours, theirs in columns.items()]
    elif isinstance(columns, str) or not isinstance(columns, Sequence):
        columns = str(columns or "").split(",")
    given: dict[str, str] = {}
    example = "Write our name, then yours: -T columns=question=prompt,response=output."
    for entry in filter(str.strip, map(str, columns)):
        name, equals, theirs = map(str.strip, entry.partition("="))
        ours = _OURS.get(name_key(name))
        if not equals:
            raise UserError(f"`columns` has {entry!r}, which is not a pair. {example}")
        if ours is None and name_key(theirs) in _OURS:
            remedy = f"Our name comes first: -T columns={theirs}={name}."
            raise UserError(f"`columns` is the wrong way round in {name}={theirs}. {remedy}")
        if ours is None:
            raise UserError(f"{name!r} is not one of ours: {', '.join(COLUMNS)}. {example}")
        if ours in given:
            raise UserError(f"`columns` names {ours} twice. Keep one.")
        given[ours] = theirs
    return given
