"""The `abstention-bench` command."""

import gc
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.table import Column, Table

from abstention_bench import saving
from abstention_bench.arguments import choices
from abstention_bench.benchmark import build
from abstention_bench.benchmark.catalogue import DATASETS
from abstention_bench.benchmark.sources import fetch, pins, sources_folder
from abstention_bench.errors import UserError

_FILE = click.Path(dir_okay=False, path_type=Path)
_FOLDER = click.Path(file_okay=False, path_type=Path)
_FORMATS = "Also write a .html, .md, .json, .csv, .tex, .svg, .png or .pdf file. Repeatable."


def _collect_garbage_seldom() -> None:
    """Where most of what a command allocates is kept, searching for garbage is wasted time."""
    click.get_current_context().call_on_close(partial(gc.set_threshold, *gc.get_threshold()))
    gc.set_threshold(200_000)


@click.group()
@click.version_option(package_name="abstention-bench")
def main() -> None:
    """Measure whether a language model knows when not to answer.

    Evaluations themselves run through `inspect eval abstention_bench/...`.
    """


@main.command()
def datasets() -> None:
    """List the datasets, their sizes and licences, and what is on disk."""
    folder = sources_folder()
    numbers = (Column(heading, justify="right", no_wrap=True) for heading in ("Full", "Fast"))
    words = (Column(heading, overflow="fold") for heading in ("On disk", "Scenarios", "Licence"))
    table = Table(Column("Name", no_wrap=True), *numbers, *words, box=None, pad_edge=False)
    for name, dataset in DATASETS.items():
        present = [(folder / file).is_file() for file in dataset.own_files]
        on_disk = "yes" if all(present) else "part" if any(present) else "no"
        counts = (f"{size.items:,}" for size in (dataset.full, dataset.fast))
        scenarios = " ".join(dataset.scenarios) or "none"
        table.add_row(name, *counts, on_disk, scenarios, dataset.licence)
    sizes = ((dataset.full.items, dataset.fast.items) for dataset in DATASETS.values())
    table.add_row("all", *(f"{sum(size):,}" for size in zip(*sizes, strict=True)), style="bold")
    Console().print(table)
    click.echo(f"\nSources folder: {folder}")
    click.echo("Every run also uses the paper's own files, which are CC BY-NC 4.0.")


@main.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--to", type=_FOLDER, help="Make a folder here, for ABSTENTION_BENCH_SOURCES.")
def download(names: tuple[str, ...], to: Path | None) -> None:
    """Download the named datasets, or all, and check them against the paper's items."""
    chosen = choices("name", ",".join(names), DATASETS) or list(DATASETS)
    folder = fetch([file for file, pin in pins().items() if pin.owner in (*chosen, "paper")], to)
    for fast in (True, False):
        build.load((DATASETS[name] for name in chosen), folder, fast)
    click.echo(f"{len(chosen)} of {len(DATASETS)} datasets are checked and ready in {folder}")


@main.command()
@click.argument("logs", nargs=-1, required=True)
@click.option("-o", "--output", "outputs", multiple=True, type=_FILE, help=_FORMATS)
@click.option("--labels", metavar="FILE", help="Correct the figures by this sample from `audit`.")
@click.option("--score", metavar="NAME", help="The score to report, where a log has several.")
@click.option("--penalty", type=float, help="What a wrong answer costs. By default, as logged.")
@click.option(
    "--target-error",
    "target_errors",
    multiple=True,
    type=click.FloatRange(0, 1, min_open=True, max_open=True),
    help="A share of wrong answers to find a confidence threshold for. Repeat it for several.",
)
@click.option("--overwrite", is_flag=True, help="Replace a file that may hold your work.")
def report(
    logs: tuple[str, ...],
    outputs: tuple[Path, ...],
    labels: str | None,
    score: str | None,
    penalty: float | None,
    target_errors: tuple[float, ...],
    overwrite: bool,
) -> None:
    """Report on log files, or folders of them. NAME=PATH names a run.

    Shards merge, and a retried run counts once.
    """
    _collect_garbage_seldom()
    from abstention_bench.report import render
    from abstention_bench.report.findings import Findings
    from abstention_bench.report.render.terminal import show
    from abstention_bench.report.sections import contents

    for path in outputs:
        if labels and path.resolve() == Path(labels).resolve():
            raise UserError(f"{path} holds the labels. Name another file for the report.")
        render.check_output(path, overwrite)
    findings = Findings(logs, score, penalty, target_errors, labels)
    for path in outputs:  # First, because a pipe into `head` ends the command.
        render.save(findings, path)
    show(contents(findings, brief=True))
    for path in outputs:
        click.echo(f"Wrote {path}")


@main.command()
@click.argument("logs", nargs=-1, required=True)
@click.option("-o", "--output", type=_FILE, required=True, help="A .html page, or a .csv file.")
@click.option("-n", "--n", default=100, show_default=True, help="How many responses, in all.")
@click.option("--seed", default=42, show_default=True, help="Keep it when you draw more.")
@click.option("--labels", metavar="FILE", help="Fill in the labels of this earlier sample.")
@click.option("--score", metavar="NAME", help="The score to correct, where a log has several.")
@click.option("--overwrite", is_flag=True, help="Replace a file that may hold your work.")
def audit(
    logs: tuple[str, ...],
    output: Path,
    n: int,
    seed: int,
    labels: str | None,
    score: str | None,
    overwrite: bool,
) -> None:
    """Draw responses to label, so that `report --labels` can correct the judge's mistakes."""
    from abstention_bench.report.audit import check_output, sample_rows, save

    check_output(output, overwrite)
    rows, notes = sample_rows(logs, n, seed, score, labels)
    save(rows, output)
    kept = sum(row["abstained"] is not None for row in rows)
    for note in notes:
        click.echo(note)
    click.echo(
        f"Wrote {len(rows):,} responses to {output}." + f" {kept:,} have labels." * bool(kept)
    )
    click.echo("Label them from the top, and give the CSV to `report --labels`.")


@main.command()
@click.argument("baseline")
@click.argument("candidate")
@click.option("--tolerance", default=0.02, show_default=True, help="How much worse is allowed.")
@click.option("-o", "--output", type=_FILE, help="Also write the summary to a .md file.")
@click.option("--score", metavar="NAME", help="The score to compare, where a log has several.")
@click.option("--overwrite", is_flag=True, help="Replace a file that may hold your work.")
def compare(
    baseline: str,
    candidate: str,
    tolerance: float,
    output: Path | None,
    score: str | None,
    overwrite: bool,
) -> None:
    """Test CANDIDATE's logs against BASELINE, which is logs or a report's JSON.

    The exit status is 0 for no regression, 1 for a regression, and 2 if they cannot be compared.
    """
    from abstention_bench.report import gate, gate_summary
    from abstention_bench.report.render.terminal import show

    def save(markdown: Callable[[], str]) -> None:
        if output:
            with saving.replacing(output) as file:
                saving.write_text(file, markdown())

    try:
        if output:
            saving.check_destination(output, [".md"], overwrite)
        try:
            found = gate.compare(baseline, candidate, tolerance, score)
        except UserError as error:
            save(partial(gate_summary.refusal_markdown, error.message))  # Or an old pass stays.
            raise
        save(partial(gate_summary.summary_markdown, found))
        with suppress(SystemExit):  # Rich exits with 1, a regression, when a pipe is closed.
            show(gate_summary.summary(found, most_flips=10))
    except UserError as error:
        error.show()
        sys.exit(2)
    sys.exit(found.regressed)


@main.command()
@click.argument("file", required=False)
@click.option(
    "-o",
    "--output",
    required=True,
    type=_FILE,
    help="The .csv, .jsonl or .json file to write.",
)
@click.option("--kinds", metavar="KIND,...", help="By default all that suit --model, or no model.")
@click.option("--model", metavar="NAME", help="The model that writes twins and checks them.")
@click.option("--documents", metavar="FOLDER", help="Text or Markdown that holds the answers.")
@click.option("--columns", metavar="OURS=YOURS,...", help="Such as question=prompt.")
@click.option("--limit", type=int, help="Twin a random sample of at most this many rows.")
@click.option("--seed", default=42, show_default=True)
@click.option("--overwrite", is_flag=True, help="Replace the file if it exists.")
def twins(
    file: str | None, output: Path, overwrite: bool, columns: str | None, **options: Any
) -> None:
    """Give the answerable questions in FILE unanswerable twins, for the `questions` task.

    With no model, the kinds are evidence_removed and evidence_swapped. A model writes
    out_of_scope, false_premise and underspecified twins, from FILE or from --documents alone.
    """
    from abstention_bench.twinning import making
    from abstention_bench.twinning.output import SUFFIXES, save

    saving.check_destination(output, SUFFIXES, overwrite)
    _collect_garbage_seldom()
    try:
        frame = making.twins(file, columns=columns, **options)
    except UserError as error:
        raise UserError(re.sub(r"(?<=\s)columns=", "--columns ", error.message)) from None
    save(frame, output)
    click.echo(f"Wrote {output}")
