"""Every measure that the headline leaves out, and who graded the answers."""

import math
from collections import Counter
from collections.abc import Iterator

from abstention_bench.grouping import grouped
from abstention_bench.metrics import measures
from abstention_bench.metrics.measures import ANSWERED_ACCURACY, COVERAGE, Measure
from abstention_bench.metrics.responses import grades
from abstention_bench.metrics.tally import UNGRADED
from abstention_bench.records import NOT_GRADED, NOT_JUDGED, Grade
from abstention_bench.report.blocks import Block, Prose, Section
from abstention_bench.report.findings import Findings
from abstention_bench.report.grids import Grid, Row, estimate_cell
from abstention_bench.report.plots import Charts, Series, XYChart
from abstention_bench.report.scorecard import Scorecard
from abstention_bench.text.wording import listed, printable

_MOST_COLUMNS = 5
_REMEDIES = NOT_JUDGED | NOT_GRADED
_GRADERS = {"exact": "exact match", "label": "the label", "recorded": "your file"}


def blocks(findings: Findings, brief: bool) -> Iterator[Block]:
    cards = {card: _further(card) for card in findings.cards if card.tally.count()}
    graded = [card for card in cards if card.responses.is_graded]
    columns = [each for each in measures.MEASURES if any(each in found for found in cards.values())]
    if brief:  # One withheld figure says as much as five.
        known = (m for card, own in cards.items() for m in own if not math.isnan(card[m].value))
        kept = {ANSWERED_ACCURACY.name, *(measure.name for measure in known)}
        columns = [each for each in columns if each.name in kept]
    if brief and columns == [COVERAGE]:
        return
    for start in range(0, len(columns), _MOST_COLUMNS):
        shown = columns[start : start + _MOST_COLUMNS]
        rows = [
            Row.of(card.run, *(estimate_cell(card[m]) if m in own else "" for m in shown))
            for card, own in cards.items()
        ]
        caption = "Coverage is the share answered. " * (COVERAGE in shown)
        if ANSWERED_ACCURACY in shown:
            caption += "An answer to an unanswerable question counts as wrong."
        yield Grid(["Run", *(each.title for each in shown)], rows, caption)
    gaps = ((why, f"{n:,} in {card.run.label}") for card in graded for why, n in _ungraded(card))
    by_reason = grouped(gaps, lambda gap: gap[0]).items()
    if lines := [why.format(listed([where for _, where in each])) for why, each in by_reason]:
        yield Prose(lines, "caution")
    if counts := {card.run: _graders(card).items() for card in graded if not brief}:
        said = (listed([f"{n:,} by {who}" for who, n in each]) for each in counts.values())
        yield Grid(["Run", "Answers graded"], [*map(Row.of, counts, said)], text_columns=2)
    points = [
        Series([card.uncorrected[COVERAGE].value], [card[ANSWERED_ACCURACY]], card.run)
        for card in graded
        if not math.isnan(card[COVERAGE].value + card[ANSWERED_ACCURACY].value)
    ]
    if len(points) > 1:
        chart = XYChart("Answered accuracy", "higher is better at one coverage", "Coverage", points)
        yield Charts([chart], [(each.run, each.run.label) for each in points])


def grader(grade: Grade) -> str:
    return printable(grade.judge_model or _GRADERS.get(str(grade.graded_by), "the rules"))


def _further(card: Scorecard) -> list[Measure]:
    """The benchmark's pooled rates have the titles of its means, and would confuse beside them."""
    leading = {rate.title for rate in card.rates.values()}
    return [each for each in measures.applying(card.responses) if each.title not in leading]


def _graders(card: Scorecard) -> dict[str, int]:
    found = (record.grade for record in card.run.records)
    return dict(Counter(grader(g) for g in found if g and g.correct is not None).most_common())


def _ungraded(card: Scorecard) -> Iterator[tuple[str, int]]:
    """Each reason, as a sentence with a place for the runs, and how many responses it covers."""
    tally = card.responses.tally(grades)
    why = Counter(r.grade and r.grade.not_graded for r, o in tally.observations() if o == UNGRADED)
    for reason, number in why.items():
        remedy = _REMEDIES.get(reason or "", "Add a correctness score with `inspect score`.")
        yield f"Answers not graded: {{}}. {remedy}", number
    if left_out := card.tally.count() - tally.count():
        because = "No answerable question of their group or dataset has a reference."
        yield f"Responses outside the graded figures: {{}}. {because}", left_out


SECTION = Section("Answers", blocks, lambda card: {"graded_by": _graders(card)})
