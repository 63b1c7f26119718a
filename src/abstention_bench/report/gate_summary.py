"""The gate's result in words, for the terminal and for Markdown."""

import math
from collections.abc import Iterator

from abstention_bench.metrics.regression import NOT_JUDGED_SHARE, Check
from abstention_bench.metrics.utility import SHARE_RIGHT
from abstention_bench.report.blocks import Block, Prose
from abstention_bench.report.gate import Comparison
from abstention_bench.report.grids import Cell, Grid, Row, margin
from abstention_bench.report.render.markdown import markdown
from abstention_bench.text.wording import clipped, counted, figure, listed, printable

_HEADINGS = ["Measure", "Result", "Baseline", "Candidate", "Change", "p", "Detectable"]
_CAPTION = (
    "Change is candidate minus baseline, with its 95% interval. A measure fails if it is worse by "
    "more than {tolerance:g} and p, which is one-sided and corrected by Holm's method, is at most "
    "0.05. Detectable is the smallest worsening that would be caught four times in five."
)
_UNGRADED = (
    "over a tenth of one run's answers have no grade. Grade both runs with a judge model "
    "(grader_model)."
)
_AT_BEST = "Ungraded answers count as right for the candidate and as wrong for the baseline"


def summary_markdown(comparison: Comparison) -> str:
    return markdown("Abstention gate", summary(comparison, most_flips=50))


def refusal_markdown(why: str) -> str:
    return markdown("Abstention gate", [("", [Prose([f"Cannot be compared. {why}"], "lead")])])


def summary(comparison: Comparison, most_flips: int) -> Iterator[tuple[str, list[Block]]]:
    yield "", [*_result(comparison)]
    if flips := comparison.first_flips(most_flips):
        rows = [
            Row(
                comparison.candidate,
                Cell(
                    clipped(printable(flip.question or "(withheld)"), 160), printable(str(flip.id))
                ),
                flip.baseline,
                Cell(flip.candidate, "worse" * flip.worse, flip.worse),
            )
            for flip in flips
        ]
        worse, total = sum(flip.worse for _, flip in comparison.changes), len(comparison.changes)
        caption = f"{counted(total, 'question')} flipped, {worse:,} of them for the worse."
        caption += f" These are the first {len(flips)}." * (len(flips) < total)
        yield "Flipped questions", [Grid(["Question", "Baseline", "Candidate"], rows, caption, 3)]


def _result(comparison: Comparison) -> Iterator[Block]:
    new, old = comparison.candidate, comparison.baseline
    failed = listed([_named(check) for check in comparison.checks if check.failed])
    names = f"the candidate ({new.label}) and the baseline ({old.label})"
    basis = f"on the {counted(comparison.questions, 'question')} shared by {names}"
    untested = [check for check in comparison.checks if math.isnan(check.p_value)]
    if comparison.no_headline:
        yield Prose([f"Regression: {comparison.no_headline}"], "lead")
    else:
        passed = "No regression in what could be tested," if untested else "No regression"
        yield Prose([f"{f'Regression in {failed},' if failed else passed} {basis}."], "lead")
        rows = [Row(new, check.title, *_cells(check)) for check in comparison.checks]
        yield Grid(_HEADINGS, rows, _CAPTION.format(tolerance=comparison.tolerance), 2)
    cautions = [f"{_named(c).capitalize()} was not tested, as {_UNGRADED}" for c in untested]
    cautions += [f"{_AT_BEST}, as {_UNGRADED}" for check in comparison.checks if check.at_best]
    if cautions := cautions + comparison.notes:
        yield Prose(cautions, "caution")


def _named(check: Check) -> str:
    is_share = check.metric in (SHARE_RIGHT.name, NOT_JUDGED_SHARE.name)
    return "the share " * is_share + check.title.lower()


def _cells(check: Check) -> list[Cell | str]:
    result = "not tested" if math.isnan(check.p_value) else "FAIL" if check.failed else "pass"
    return [
        Cell(result, strong=check.failed),
        *map(figure, (check.baseline, check.candidate)),
        Cell(figure(check.change.value, signed=True), margin(check.change)),
        "<0.001" if check.p_value < 0.001 else figure(check.p_value),
        figure(check.detectable),
    ]
