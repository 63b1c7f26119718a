"""Where each run came from."""

from collections.abc import Iterator
from typing import Any

from abstention_bench.logs.runs import Run, describe_judges
from abstention_bench.logs.settings import generation_settings
from abstention_bench.report.blocks import Block, Section
from abstention_bench.report.findings import Findings
from abstention_bench.report.grids import Cell, Grid, Row
from abstention_bench.report.scorecard import Scorecard
from abstention_bench.report.snapshots import snapshot
from abstention_bench.text.wording import UNDEFINED, listed, printable


def blocks(findings: Findings, brief: bool) -> Iterator[Block]:
    if not brief:
        yield Grid(["Run", "Judge", "Generation", "Logs"], [*map(_row, findings.runs)], "", 4)


def _row(run: Run) -> Row:
    judges, task = describe_judges(run.judges) or UNDEFINED, printable(run.log.spec.task)
    logs = Cell("", listed([printable(log.name) for log in run.parts], most=4))
    return Row.of(run, judges, _generation(run), logs, aside=task)


def _generation(run: Run) -> str:
    """Free text, such as a system message, is named but not shown."""
    shown = [
        f"{name}={value}" if isinstance(value, int | float) or name.endswith("effort") else name
        for name, value in generation_settings(run.log).items()
    ]
    return "recorded responses" if run.log.run.recorded else ", ".join(shown) or "the defaults"


def _run_data(card: Scorecard) -> dict[str, Any]:
    run = card.run
    return {
        "model": run.log.spec.model,
        "task": run.log.spec.task,
        "logs": [log.name for log in run.parts],
        "judges": [{"judge": name, "judge_model": model} for name, model in run.judges],
        "judge_version": run.judge_version,
        "graders": run.graders,
        "verdicts": snapshot(run.responses),
    }


SECTION = Section("Runs", blocks, _run_data)
