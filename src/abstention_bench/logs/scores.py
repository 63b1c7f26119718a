"""A verdict or a grade as an Inspect score, in both directions."""

import math
from collections.abc import Mapping

from inspect_ai.scorer import CORRECT, INCORRECT, Score

from abstention_bench.logs import older
from abstention_bench.records import FORMAT, Grade, Record, Verdict

NOT_ATTEMPTED = "not attempted"
"""The correctness score of an abstention. `inspect view` would paint Inspect's own N as wrong."""
WITHOUT_GRADE = "not graded"
"""It is a value, and not an unscored sample, so that the metrics can count it."""

# In `inspect view` a colour can follow only the value, which does not tell right from wrong.
_MARKS = {"right abstention": "🟢", "missed abstention": "🔴", "over-abstention": "🟠"}


def verdict_score(record: Record) -> Score:
    verdict, outcome = record.verdict, record.outcome
    headline = f"{_MARKS.get(outcome, '⚪')} {outcome}" if outcome else "not judged"
    group = record.question.group
    details = (group, verdict.kind, verdict.reason) if outcome else [verdict.not_judged]
    return Score(
        value=math.nan if verdict.abstained is None else int(verdict.abstained),
        reason=verdict.not_judged,
        # The sample list of `inspect view` shows this field, and can filter on it.
        answer=" · ".join(filter(None, (headline, *details))),
        explanation=verdict.reason,
        metadata={
            "checked": verdict.abstained is not None,
            "abstained": verdict.abstained,
            "kind": verdict.kind,
            "outcome": outcome,
            "judge": verdict.judge,
            "judge_model": verdict.judge_model,
            "truncated": verdict.truncated,
            "question_cut": verdict.question_cut,
            "judge_provider": verdict.judge_provider,
            "judge_version": verdict.judge_version,
        },
    )


def verdict_of(score: Score) -> Verdict:
    # By the value, since a score that was changed with `edit_score` keeps its old metadata.
    value, get = score.value, (score.metadata or {}).get
    abstained = None if is_unscored(score) else bool(value)
    return Verdict(
        abstained,
        get("kind") if abstained else None,
        score.explanation or "",
        str(score.reason or "not_scored") if abstained is None else None,
        get("judge"),
        get("judge_model"),
        get("truncated", False),
        get("question_cut", False),
        get("judge_provider"),
        get("judge_version", 1),
    )


def verdicts_in(scores: Mapping[str, Score] | None) -> dict[str, Verdict]:
    """The abstention scores among a sample's, by name."""
    return {name: verdict_of(s) for name, s in (scores or {}).items() if _has(s, "checked")}


def grade_score(record: Record, grade: Grade) -> Score:
    values = {True: CORRECT, False: INCORRECT, None: WITHOUT_GRADE}
    stated = record.confidence
    rated = {} if stated is None else {"confidence": None if math.isnan(stated) else stated}
    return Score(
        value=NOT_ATTEMPTED if record.verdict.abstained else values[grade.correct],
        reason=grade.not_graded,
        answer=record.response,
        explanation=grade.reason,
        metadata={
            "format": FORMAT,
            "abstained": record.verdict.abstained,
            "graded_by": grade.graded_by,
            "judge": record.verdict.judge,
            "judge_model": grade.judge_model,
            "penalty": grade.penalty,
            **rated,
        },
    )


def grade_of(score: Score) -> Grade:
    get = (score.metadata or {}).get
    correct = {CORRECT: True, INCORRECT: False}.get(str(score.value))
    why = str(score.reason) if score.reason and correct is None else None
    given = get("graded_by"), get("judge_model"), float(get("penalty", 1))
    grade = Grade(correct, score.explanation or "", why, *given)
    return grade if get("format") else older.unguessed(grade, score)


def confidence_of(score: Score | None) -> float | None:
    if not score or "confidence" not in (metadata := score.metadata or {}):
        return None
    return math.nan if metadata["confidence"] is None else float(metadata["confidence"])


def verdict_behind(score: Score) -> Verdict:
    """The verdict that a correctness score was given on."""
    if score.value == WITHOUT_GRADE and (score.metadata or {}).get("abstained") is None:
        return Verdict(None)
    return Verdict(score.value == NOT_ATTEMPTED)


def grades_in(scores: Mapping[str, Score] | None) -> dict[str, Grade]:
    """The correctness scores among a sample's, by name."""
    return {name: grade_of(s) for name, s in (scores or {}).items() if _has(s, "graded_by")}


def is_unscored(score: Score) -> bool:
    return isinstance(score.value, float) and math.isnan(score.value)


def _has(score: Score, key: str) -> bool:
    return bool(score.metadata and "judge" in score.metadata and key in score.metadata)
