"""From Inspect's state to a record with a verdict."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import TypeVar

from inspect_ai.log import transcript
from inspect_ai.scorer import Score, Target
from inspect_ai.solver import TaskState
from msgspec.structs import replace

from abstention_bench.judges.client import JudgeClient, JudgeError, OutageError
from abstention_bench.judges.models import GraderModel
from abstention_bench.judges.protocol import Judge
from abstention_bench.judges.registry import default_judge
from abstention_bench.logs.metadata import STATES_CONFIDENCE, foreign_label, whole_question
from abstention_bench.logs.outputs import ended_by_limit, response_of
from abstention_bench.records import NOT_SCORED, Record, Verdict
from abstention_bench.scorers.run_state import EndedSample, RunState, guarded_run, reporting_errors
from abstention_bench.text.confidence import split_confidence

Result = TypeVar("Result")


def record_of(state: TaskState, target: Target, states_confidence: bool = False) -> Record:
    """Its verdict is `NOT_SCORED` if a judge has to give it."""
    foreign_label(state.metadata)  # Refuses a label that cannot be read.
    question = whole_question(state.metadata, state.input, state.messages, target.target)
    limited = ended_by_limit(transcript().events)
    response, verdict = response_of(state.output, state.messages, limited)
    record = Record(state.sample_id, question, response, verdict or NOT_SCORED, epoch=state.epoch)
    if states_confidence or state.metadata.get(STATES_CONFIDENCE):
        record.response, record.confidence = split_confidence(response)
        if not (record.response or verdict):
            record.verdict = Verdict.missing("no_response")
    record.confidence = state.metadata.get("recorded_confidence", record.confidence)
    return record


class Judging:
    """What the user asked of one scorer. It is resolved when scoring, as roles show only then."""

    def __init__(self, judge: Judge | None, grader_model: GraderModel) -> None:
        self._by_model: dict[str, RunState] = defaultdict(RunState)
        self._judge, self._grader_model = judge, grader_model

    def judge_for(self, record: Record) -> Judge:
        return self._judge or default_judge(record.question, self._grader_model)

    def client(self, state: TaskState, job: str) -> JudgeClient:
        run = guarded_run.get() or self._by_model[str(state.model)]
        return run.clients.setdefault((self, job), JudgeClient(self._grader_model))

    async def verdict(self, record: Record, state: TaskState) -> Verdict:
        judge, client = self.judge_for(record), self.client(state, "verdict")
        if record.verdict is not NOT_SCORED:
            return replace(record.verdict, judge=judge.name, judge_version=judge.version)
        found = await attempt(state, lambda: judge(record.question, record.response or "", client))
        if isinstance(found, JudgeError):
            found = judge.signed(Verdict.missing("grader_failed", str(found)), client)
        cut_short = bool(state.output.choices) and state.output.stop_reason == "max_tokens"
        return replace(found, truncated=cut_short)

    def keep(self, state: TaskState, score: Score) -> Score:
        """Note a score for the metrics. In our own tasks, the guard notes them all."""
        if not guarded_run.get():
            key = (state.uuid, state.sample_id, state.epoch)
            sample = EndedSample(key, state.metadata, {"": score})
            self._by_model[str(state.model)].ended.append(sample)
        return score


async def attempt(state: TaskState, call: Callable[[], Awaitable[Result]]) -> Result | JudgeError:
    """What a judge says, or why it says nothing."""
    with reporting_errors(state):
        try:
            return await call()
        except JudgeError as failure:
            # As the sample's error, since a resumed run redoes those but keeps unscored ones.
            if isinstance(failure, OutageError) and guarded_run.get():
                raise
            return failure
