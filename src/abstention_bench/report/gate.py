"""A release gate: has a candidate become worse than a baseline?"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from abstention_bench.errors import UserError
from abstention_bench.grouping import grouped
from abstention_bench.logs.reading import Logs
from abstention_bench.logs.runs import SCORE_LATER, Run, describe_judges
from abstention_bench.metrics.intervals import MOST_MISSING
from abstention_bench.metrics.paired import by_question, on_shared_questions, shared_questions
from abstention_bench.metrics.regression import NOT_JUDGED_SHARE, Check, regression_checks
from abstention_bench.metrics.responses import Responses, graded_outcome, grades
from abstention_bench.metrics.tally import ABSTAINED, RIGHT, WRONG, Observation
from abstention_bench.metrics.utility import SHARE_RIGHT
from abstention_bench.records import Record
from abstention_bench.report.conclusions import why_withheld
from abstention_bench.report.gate_runs import Baseline, read_baseline, read_run
from abstention_bench.report.scorecard import Scorecard, leading_rates
from abstention_bench.text.wording import listed, percent, printable

FEWEST_QUESTIONS = 30
_QUESTIONS = {True: "unanswerable", False: "answerable", None: "unlabelled"}
_SAME_QUESTIONS = (
    "A question is shared if its text, context and label are the same. Run both on the same "
    "file, or with the same budget and seed."
)


class Flip(NamedTuple):
    """A question on which the two runs differ."""

    id: str | int
    question: str | None
    """None if its text is withheld."""
    baseline: str
    candidate: str
    worse: bool


@dataclass
class Comparison:
    """What `compare` found. Every change is the candidate's figure minus the baseline's."""

    baseline: Baseline
    candidate: Run
    tolerance: float
    questions: int
    """How many both have judged."""
    checks: list[Check]
    no_headline: str | None
    """Why the candidate has none."""
    notes: list[str]

    @property
    def regressed(self) -> bool:
        return bool(self.no_headline) or any(check.failed for check in self.checks)

    @cached_property
    def flipped(self) -> list[Flip]:
        """The questions that changed, those that got worse first."""
        return self.first_flips(len(self.changes))

    @cached_property
    def changes(self) -> list[tuple[Record, Flip]]:
        """The same without their text, each with the candidate's record."""
        pair = self.baseline.responses, self.candidate.responses
        old, new = (by_question(each.tally(), subsets=False) for each in pair)
        found = (_flip(old[match], new[match]) for match in new if match in old)
        return sorted(filter(None, found), key=lambda change: not change[1].worse)

    def first_flips(self, number: int) -> list[Flip]:
        whole = self.candidate.with_text([record for record, _ in self.changes[:number]])
        return [
            flip._replace(question=record.question.text or None)
            for record, (_, flip) in zip(whole, self.changes, strict=False)
        ]

    def __repr__(self) -> str:
        return self._repr_markdown_()

    def _repr_markdown_(self) -> str:
        from abstention_bench.report.gate_summary import summary_markdown

        return summary_markdown(self)


def compare(
    baseline: Logs, candidate: Logs, tolerance: float = 0.02, score: str | None = None
) -> Comparison:
    """Test a candidate against a baseline, on the questions that they share.

    Args:
        baseline: The logs of one run, or its JSON report. `PATH#NAME` is one run of several.
        candidate: The logs of one run, or `PATH#NAME`.
        tolerance: A measure may worsen by this much: 0.02 is two points.
        score: The score to compare, where a log has several.

    Raises:
        UserError: The two cannot be compared.
    """
    if not 0 <= tolerance < 1:
        raise UserError(f"A tolerance of {tolerance} is not a share. For two points, give 0.02.")
    old, (run, notes) = read_baseline(baseline, score), read_run(candidate, score, "candidate")
    if not old.has_headline:
        raise UserError(
            f"The baseline {old.label} has no headline, as too few of its responses were judged. "
            "`abstention-bench report` says why. Complete that run, or choose another."
        )
    if run.judges and run.judges != old.judges:
        raise UserError(
            f"The judges differ: {describe_judges(old.judges)} for the baseline, and "
            f"{describe_judges(run.judges)} for the candidate. Score both with the same judge."
        )
    if run.judges and run.judge_version != old.judge_version:
        older = "baseline" if old.judge_version < run.judge_version else "candidate"
        raise UserError(
            f"The judges differ: the {older} has verdicts from an older release of "
            f"{describe_judges(run.judges)}. Score its logs again with {SCORE_LATER}, naming any "
            "judge model as before. Then do the same with abstention_bench/correctness if they "
            "are graded, and remake any report that you keep of them."
        )
    if run.graders and old.graders and run.graders != old.graders:
        raise UserError(
            f"The graders differ: {printable(listed(old.graders))} for the baseline, and "
            f"{printable(listed(run.graders))} for the candidate. Grade both in the same way."
        )
    card, notes = Scorecard(run), old.notes + notes
    questions = shared_questions(card.tally, old.responses.tally())
    if not card.has_headline:
        return Comparison(old, run, tolerance, questions, [], why_withheld(card), notes)
    if questions < FEWEST_QUESTIONS:
        raise UserError(
            f"The runs share {questions} judged questions, and a comparison needs "
            f"{FEWEST_QUESTIONS}. {_SAME_QUESTIONS}"
        )
    shared, _ = on_shared_questions(card.tally, old.responses.tally())
    leading = [leading_rates(shared)[name] for name in ("recall", "over_abstention")]
    rates = [rate for rate in leading if rate.entering(shared).any()]
    for rate in leading:
        if rate not in rates and rate.entering(old.responses.tally()).any():
            (label,) = rate.labels
            raise UserError(
                f"{rate.title} cannot be tested: the candidate has none of the baseline's "
                f"{_QUESTIONS[label]} questions. {_SAME_QUESTIONS}"
            )
    graded = [SHARE_RIGHT] * (old.responses.is_graded or run.responses.is_graded)
    if not rates and not graded:
        raise UserError(
            "The questions have neither labels nor graded answers, so no change is better or "
            "worse. Add should_abstain or references. `abstention-bench report` shows the change."
        )
    tested = [*rates, NOT_JUDGED_SHARE, *graded]
    checks = regression_checks(tested, old.responses, run.responses, tolerance)
    if graded and math.isnan(checks[-1].p_value) and not any(each.failed for each in checks):
        if score is None:  # Grades never follow a further judge.
            _refuse_stale_grades(old.responses, run.responses)
        _require_grades(old.responses, run.responses, has_labels=bool(rates))
    notes += _left_out(old.responses, card.responses)
    return Comparison(old, run, tolerance, questions, checks, None, notes)


def _refuse_stale_grades(baseline: Responses, candidate: Responses) -> None:
    for role, responses in (("baseline", baseline), ("candidate", candidate)):
        answers = (each.grade for each in responses.records if each.verdict.abstained is False)
        if any(grade and grade.graded_by == "verdict" for grade in answers):
            raise UserError(
                f"The share right cannot be tested: the {role} was graded before its verdicts "
                "changed. Grade it again, with `inspect score` and abstention_bench/correctness."
            )


def _require_grades(baseline: Responses, candidate: Responses, has_labels: bool) -> None:
    """The share right may go untested only if something else is, and no fall can hide in it.

    The rules settle a right answer more often than a wrong one, so a fall looks like lost grades.
    """
    old, new = (SHARE_RIGHT.missing(each.tally(grades)) for each in (baseline, candidate))
    new = new if candidate.is_graded else 1.0
    lost = baseline.is_graded and old <= MOST_MISSING < new - old
    if lost or not has_labels:
        raise UserError(
            f"The share right cannot be tested: {percent(old)} of the baseline's answers have no "
            f"grade, and {percent(new)} of the candidate's. Run both with a judge model "
            "(grader_model), or with correctness=exact."
        )


def _left_out(baseline: Responses, candidate: Responses) -> Iterator[str]:
    """The questions that only one run has, and what it did with them, since no test sees that."""
    for role, own, other in (("baseline", baseline, candidate), ("candidate", candidate, baseline)):
        asked = {(each.question.should_abstain, each.digest) for each in other.records}
        judged = (each for each in own.records if each.outcome)
        for label, records in grouped(judged, lambda each: each.question.should_abstain).items():
            if alone := [each for each in records if (label, each.digest) not in asked]:
                number, total = (len({each.digest for each in part}) for part in (alone, records))
                share = fmean(bool(each.verdict.abstained) for each in alone)
                yield (
                    f"Not compared: {number:,} of the {role}'s {total:,} {_QUESTIONS[label]} "
                    f"questions, which the other run lacks. It abstained on {percent(share)} of "
                    "them."
                )


def _flip(old: list[Observation], new: list[Observation]) -> tuple[Record, Flip] | None:
    """By the share of its responses that abstained or, if that is the same, that were wrong."""
    record = new[0][0]
    before, after = ([graded_outcome(each) for each, _ in side] for side in (old, new))

    def rise(outcome: int) -> float:
        return fmean(o == outcome for o in after) - fmean(o == outcome for o in before)

    if rise(ABSTAINED):
        label = record.question.should_abstain
        worse = label is not None and (rise(ABSTAINED) > 0) != label
    elif rise(RIGHT) * rise(WRONG) < 0:
        worse = rise(WRONG) > 0
    else:
        return None
    return record, Flip(record.id, None, _described(before), _described(after), worse)


def _described(outcomes: list[int]) -> str:
    words = {ABSTAINED: "abstained", RIGHT: "answered rightly", WRONG: "answered wrongly"}
    counts = {words.get(each, "answered"): outcomes.count(each) for each in sorted(outcomes)}
    return ", ".join(name + f" {n}×" * (len(outcomes) > 1) for name, n in counts.items())
