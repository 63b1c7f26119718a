"""The two runs that the gate compares, from logs or from a committed report."""

import os
from pathlib import Path
from typing import NamedTuple

import msgspec

from abstention_bench.errors import UserError
from abstention_bench.logs.reading import Logs, is_json_log
from abstention_bench.logs.runs import Run, load_runs
from abstention_bench.metrics.responses import Responses
from abstention_bench.report.scorecard import Scorecard
from abstention_bench.report.snapshots import StratumSnapshot, restored
from abstention_bench.text.wording import counted, listed, printable


class Baseline(NamedTuple):
    label: str
    responses: Responses
    judges: list[tuple[str, str | None]]
    judge_version: int
    graders: list[str]
    has_headline: bool
    notes: list[str]


class _Judge(msgspec.Struct):
    judge: str
    judge_model: str | None


class _ReportedRun(msgspec.Struct):
    run: str
    headline: str | None
    judges: list[_Judge]
    graders: list[str]
    verdicts: list[StratumSnapshot]
    judge_version: int = 1


class _Report(msgspec.Struct):
    runs: list[_ReportedRun]


def read_baseline(source: Logs, score: str | None) -> Baseline:
    logs, name = _logs_and_name(source)
    path = Path(logs).expanduser() if isinstance(logs, str | os.PathLike) else Path()
    if path.suffix.lower() != ".json" or not path.is_file() or is_json_log(path):
        run, notes = read_run(source, score, "baseline")
        judging = run.judges, run.judge_version, run.graders
        return Baseline(run.label, run.responses, *judging, Scorecard(run).has_headline, notes)
    try:
        runs = msgspec.json.decode(path.read_text("utf-8-sig"), type=_Report).runs
    except ValueError as error:
        raise UserError(
            f"{path} is not a report with verdicts ({error}). Make it again from the baseline's "
            f"log: abstention-bench report LOG -o {path}"
        ) from None
    found = runs[_place([each.run for each in runs], name, "baseline")]
    judges = [(each.judge, each.judge_model) for each in found.judges]
    judging = judges, found.judge_version, found.graders
    responses = Responses([*restored(found.verdicts)])
    return Baseline(printable(found.run), responses, *judging, bool(found.headline), [])


def read_run(source: Logs, score: str | None, role: str) -> tuple[Run, list[str]]:
    logs, name = _logs_and_name(source)
    runs, notes = load_runs(logs, score, penalty=1)  # No test depends on it.
    chosen = runs.pop(_place([run.label for run in runs], name, role))
    of_others = tuple(f"{run.label}: " for run in runs)
    return chosen, [note for note in notes if not note.startswith(of_others)]


def _logs_and_name(source: Logs) -> tuple[Logs, str | None]:
    """`PATH#NAME` is one of the runs that a path holds."""
    parts = os.fspath(source).split("#") if isinstance(source, str | os.PathLike) else []
    for end in range(len(parts), 0, -1):  # Both may hold a # of their own.
        if Path(path := "#".join(parts[:end])).expanduser().exists():
            return path, "#".join(parts[end:]) or None
    return source, None


def _place(labels: list[str], name: str | None, role: str) -> int:
    if name in labels or (name is None and len(labels) == 1):
        return labels.index(name) if name else 0
    raise UserError(
        f"The {role} holds {counted(len(labels), 'run')} ({printable(listed(labels, 40))}). "
        'Name one of them after the path, as in "PATH#NAME".'
    )
