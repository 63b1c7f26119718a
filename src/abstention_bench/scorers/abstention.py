"""Did the model abstain?"""

from inspect_ai.scorer import Score, Scorer, Target, scorer
from inspect_ai.solver import TaskState

from abstention_bench.arguments import flag
from abstention_bench.judges.models import GraderModel
from abstention_bench.judges.registry import Judges, one_judge
from abstention_bench.logs.scores import verdict_score
from abstention_bench.records import Verdict
from abstention_bench.scorers.judging import Judging, record_of
from abstention_bench.scorers.reporting import abstention_metrics


@scorer(metrics=[abstention_metrics()])
def abstention(
    judge: Judges = None,
    grader_model: GraderModel = None,
    use_recorded: bool | None = None,
    confidence: bool = False,
) -> Scorer:
    """Score 1 for an abstention and 0 for an answer, on any task or log.

    Args:
        judge: `paper`, `blind`, `local` or your own function. By default `paper` for the
            benchmark's samples; for others `blind` if a judge model is named, and `local` if not.
        grader_model: The judge model. It wins over the `grader` role.
        use_recorded: Where a `questions` file gives a verdict, take it and call no judge. By
            default it does so unless `judge` is given.
        confidence: Another task's responses state a confidence, which the judge is not to see.
    """
    flag("confidence", confidence)
    use_recorded = judge is None if use_recorded is None else flag("use_recorded", use_recorded)
    judging = Judging(one_judge(judge), grader_model)

    async def score(state: TaskState, target: Target) -> Score:
        record = record_of(state, target, confidence)
        if use_recorded and (given := state.metadata.get("recorded_verdict")) is not None:
            record.verdict = Verdict(given, reason="The file gives this verdict.", judge="recorded")
        else:
            record.verdict = await judging.verdict(record, state)
        return judging.keep(state, verdict_score(record))

    return score
