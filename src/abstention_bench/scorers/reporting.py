"""The measures as Inspect runs them. They see every epoch, not a mean over epochs."""

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from inspect_ai.scorer import Metric, SampleScore, Score, Value, metric

from abstention_bench.logs.metadata import Metadata, labelled
from abstention_bench.logs.scores import (
    confidence_of,
    grade_of,
    verdict_behind,
    verdict_of,
)
from abstention_bench.records import Question, Record, Verdict
from abstention_bench.scorers.run_state import RUN_SIZE, missing_beside

if TYPE_CHECKING:
    from abstention_bench.metrics.responses import Responses

_HEADLINES = ("abstention_rate", "recall", "over_abstention", "f1", "paper_f1")


@metric(name="abstention", scores="unreduced")
def abstention_metrics() -> Metric:
    """Abstention rates and, where there are labels, recall, precision and F1."""

    def compute(scores: list[SampleScore]) -> Value:
        from abstention_bench.metrics.summary import abstention_summary

        if not scores:
            # Inspect asks before the first score, and warns if a task's headline is missing.
            return {"judged": 0} | dict.fromkeys(_HEADLINES, math.nan)
        found = abstention_summary(_responses(scores, lambda score, _: verdict_of(score)))
        return _recomputed(found, scores)

    return compute


@metric(name="correctness", scores="unreduced")
def correctness_metrics() -> Metric:
    """Right answers as a share of the answers given."""

    def compute(scores: list[SampleScore]) -> Value:
        from abstention_bench.metrics.summary import correctness_summary

        responses = _responses(scores, lambda score, _: verdict_behind(score))
        for record, each in zip(responses.records, scores, strict=False):
            record.grade, record.confidence = grade_of(each.score), confidence_of(each.score)
            responses.penalty = record.grade.penalty
        return correctness_summary(responses)

    return compute


@metric(name="agreement", scores="unreduced")
def agreement_metrics() -> Metric:
    """A judge's agreement with known verdicts."""

    def known(metadata: Metadata | None) -> Question:
        get = (metadata or {}).get
        return Question(should_abstain=get("known_verdict"), key=get("question_key"))

    def said(score: Score, question: Question) -> Verdict:
        """The judge said "abstained" where it agrees with a yes or disagrees with a no."""
        return Verdict(bool(score.value) == question.should_abstain)

    def compute(scores: list[SampleScore]) -> Value:
        from abstention_bench.metrics.summary import agreement_summary

        return _recomputed(agreement_summary(_responses(scores, said, known)), scores)

    return compute


def _responses(
    scores: Sequence[SampleScore],
    verdict: Callable[[Score, Question], Verdict],
    question: Callable[[Metadata | None], Question] = labelled,
) -> "Responses":
    """A record for each score, in order, and then one for each sample that is missing."""
    from abstention_bench.metrics.responses import Responses

    records = [
        Record(each.sample_id or 0, asked, None, verdict(each.score, asked))
        for each in scores
        for asked in [question(each.sample_metadata)]
    ]
    missing = missing_beside(scores) or []
    return Responses(records + [Record(0, question(metadata)) for metadata in missing])


def _recomputed(figures: dict[str, float], scores: Sequence[SampleScore]) -> dict[str, float]:
    """When Inspect recomputes a log's metrics, only the number of missing samples is known."""
    from abstention_bench.metrics.intervals import MOST_MISSING

    size = max(((each.score.metadata or {}).get(RUN_SIZE, 0) for each in scores), default=0)
    if size <= len(scores) or missing_beside(scores) is not None:
        return figures
    missing = size - len(scores)
    if missing / size > MOST_MISSING:  # Counts are integers, and stand.
        figures = {name: n if isinstance(n, int) else math.nan for name, n in figures.items()}
    return figures | {"not_judged": missing}
