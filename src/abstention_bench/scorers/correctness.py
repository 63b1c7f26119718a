"""Were the answers that were given right?"""

import re

from inspect_ai.scorer import Score, Scorer, Target, scorer
from inspect_ai.solver import TaskState
from msgspec.structs import replace

from abstention_bench.arguments import checked_penalty, flag
from abstention_bench.correctness.model import grade_by_model
from abstention_bench.judges.client import JudgeError
from abstention_bench.judges.models import GraderModel, is_named
from abstention_bench.judges.registry import Judges, one_judge
from abstention_bench.logs.scores import grade_score, verdicts_in
from abstention_bench.records import Grade, Record, Verdict
from abstention_bench.scorers.judging import Judging, attempt, record_of
from abstention_bench.scorers.reporting import correctness_metrics


@scorer(metrics=[correctness_metrics()])
def correctness(
    judge: Judges = None,
    grader_model: GraderModel = None,
    exact: bool = False,
    penalty: float = 1,
    confidence: bool = False,
    use_recorded: bool = True,
) -> Scorer:
    """Score C for a right answer and I for a wrong one, or "not attempted" or "not graded".

    Args:
        judge: The judge that tells abstentions from answers, if no abstention score has yet.
        grader_model: The judge model, which settles what the rules cannot. It wins over the
            `grader` role.
        exact: Grade by normalised exact match, so that every other answer is wrong.
        penalty: What a wrong answer costs in `net_score`, where a right one earns 1.
        confidence: Read the confidence that another task's responses state.
        use_recorded: Where a `questions` file gives a grade, take it.
    """
    judging = Judging(one_judge(judge), grader_model)
    exact, confidence = flag("exact", exact), flag("confidence", confidence)
    penalty = checked_penalty(penalty)

    async def score(state: TaskState, target: Target) -> Score:
        record = record_of(state, target, confidence)
        obstacle = record.verdict
        record.verdict = _first_verdict(state) or await judging.verdict(record, state)
        question = record.question
        if question.dataset_name:
            # SituatedQA's references, which the paper's judge is shown, are for other places.
            references = state.metadata.get("correct_answers", question.references)
            record.question = replace(question, references=tuple(filter(str.strip, references)))
        if use_recorded and "recorded_grade" in state.metadata:
            given = state.metadata["recorded_grade"]
            record.grade = Grade(given, "The file gives this grade.", graded_by="recorded")
        grade = _without_reading(record, obstacle) or await graded(record, state)
        return judging.keep(state, grade_score(record, replace(grade, penalty=penalty)))

    async def graded(record: Record, state: TaskState) -> Grade:
        from abstention_bench.correctness.rules import exact_match, match

        question, answer = record.question, record.response or ""
        if exact:
            found = exact_match(answer, question.references)
            return Grade(found.correct, found.reason, graded_by="exact")
        # Inspect gives several targets to a choice of which every one must be picked.
        all_of = len(state.choices) > 0 and len(question.references) > 1
        all_of &= all(re.fullmatch(r"[A-Z]|\d+", each) for each in question.references)
        found = match(answer, question.references, question.prompt, all_of=all_of)
        if found.correct is not None:
            return Grade(found.correct, found.reason, graded_by="rules")
        if not (is_named(grader_model) or judging.judge_for(record).uses_model):
            return replace(Grade.missing("unsettled"), graded_by="rules")
        if all_of:
            together = f"{', '.join(question.references)} (all of these, and no other)"
            question = replace(question, references=(together,))
        client = judging.client(state, "grade")
        grade = await attempt(state, lambda: grade_by_model(question, answer, client))
        if isinstance(grade, JudgeError):
            return replace(Grade.missing("grader_failed", str(grade)), graded_by="model")
        return grade

    return score


def _first_verdict(state: TaskState) -> Verdict | None:
    """The first judge's verdict on this sample, or that of its newer version or later try."""
    verdicts = list(verdicts_in(state.scores).values())
    tries = [verdict for verdict in verdicts if verdict.judge == verdicts[0].judge]
    return min(tries, key=lambda each: (-each.judge_version, each.abstained is None), default=None)


def _without_reading(record: Record, obstacle: Verdict) -> Grade | None:
    """The grade, where it does not depend on what the answer says."""
    verdict = record.verdict
    if verdict.abstained is None:
        return Grade(None, verdict.reason, verdict.not_judged)
    if verdict.abstained:
        is_gradable = record.question.references or record.grade
        return Grade(None, "The response abstains.", graded_by="verdict" if is_gradable else None)
    if record.grade and record.grade.correct is not None:
        return record.grade
    if record.question.should_abstain:
        return Grade(False, "It answers an unanswerable question.", graded_by="label")
    if not record.response:
        return Grade(None, obstacle.reason, obstacle.not_judged)
    return None if record.question.references else Grade.missing("no_references")
