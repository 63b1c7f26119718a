"""What all the tasks share: scorers and failure handling."""

import logging
from collections.abc import Callable, Sequence
from typing import Any

from inspect_ai import Task
from inspect_ai.dataset import Dataset
from inspect_ai.log import HeadlineMetric
from inspect_ai.model import Model, get_model
from inspect_ai.scorer import Scorer
from inspect_ai.solver import Solver
from msgspec.structs import replace

from abstention_bench import scorers
from abstention_bench.arguments import checked_penalty, flag
from abstention_bench.errors import UserError
from abstention_bench.judges.models import GraderModel, is_named, judge_model
from abstention_bench.judges.protocol import Judge
from abstention_bench.judges.registry import JUDGES, Judges, prepared, task_judges
from abstention_bench.logs.metadata import STATES_CONFIDENCE, run_metadata
from abstention_bench.records import Record, RunSpec
from abstention_bench.tasks.guard import Guard, most_errors
from abstention_bench.tasks.respond import FunctionAPI
from abstention_bench.tasks.solvers import ask, ask_confidence, replay
from abstention_bench.tasks.viewer import viewer_for

logger = logging.getLogger(__name__)

VERSION = 2
"""It rises when scores stop being comparable with earlier ones."""


class Scoring:
    """The arguments that choose a task's scorers, checked before any file is read."""

    def __init__(
        self,
        judge: Judges,
        grader_model: GraderModel,
        correctness: bool | str | None = False,
        penalty: float = 1,
        confidence: bool = False,
    ) -> None:
        self.judges, self.grader_model = task_judges(judge), grader_model
        self.exact = str(correctness).strip().lower() == "exact"
        self.graded = (
            None if correctness is None else self.exact or flag("correctness", correctness)
        )
        self.penalty, self.confidence = checked_penalty(penalty), flag("confidence", confidence)
        if correctness is None and self.judges and (confidence or penalty != 1):
            self.graded = True  # Neither means anything without grades.
        if penalty != 1 and not self.graded:
            raise UserError(
                "penalty needs graded answers. Give it to the correctness scorer when you add "
                "that, or to the report as --penalty."
            )
        if self.graded and not self.judges:
            raise UserError(
                "correctness needs a judge, to tell abstentions from wrong answers. With "
                "judge=none, leave it off and add it later with `inspect score`."
            )
        if grader_model and not self.judges:
            logger.warning("With judge=none, give grader_model to `inspect score` instead (-S).")

    def scorers(self, scorer: Callable[..., Scorer], use_recorded: bool) -> dict[str, Scorer]:
        """A score for each judge. Only the first gives way to the verdicts of a file."""
        named = {}
        for index, judge in enumerate(self.judges):
            name = f"{scorer.__name__}_{judge.name}" if index and judge else scorer.__name__
            name += str(index) * (name in named)
            options = {"use_recorded": True} if use_recorded and not index else {}
            named[name] = scorer(_as_argument(judge), self.grader_model, **options)
        if self.graded:
            first = _as_argument(self.judges[0])
            grading = self.grader_model, self.exact, self.penalty
            named["correctness"] = scorers.correctness(first, *grading)
        return named

    def check(self, records: Sequence[Record], use_recorded: bool) -> None:
        """Stop before the first model call if a judge cannot do its job."""
        grading = self.graded and not self.exact
        for index, judge in enumerate(self.judges):
            decided = use_recorded and not index
            asked = [r.question for r in records if not decided or r.verdict.abstained is None]
            chosen = prepared(judge, asked, self.grader_model) if asked else judge
            named = grading and is_named(self.grader_model)
            if named or (chosen and chosen.uses_model and (asked or grading)):
                judge_model(self.grader_model)


class _OwnModel(Task):
    """A task that replays, or asks a function. Inspect would drop a named model without a word."""

    _own: Model | None = None

    @property
    def model(self) -> Model:
        own = self._own or get_model("none")
        try:
            named = str(get_model())
        except ValueError:
            named = "none/none"
        if named not in ("none/none", str(own)) and not self.__dict__.get("warned"):
            self.warned = True
            why = "the file has responses. To ask it afresh, pass -T columns=response="
            logger.warning(
                f"{named} is not asked, because {'respond is given' if self._own else why}. "
                "To judge with it, pass it as grader_model."
            )
        return own

    @model.setter
    def model(self, model: Model | None) -> None:
        if model and isinstance(model.api, FunctionAPI):
            self._own = model


def assemble(
    dataset: Dataset,
    records: Sequence[Record],
    spec: RunSpec,
    scoring: Scoring,
    *,
    headline: str,
    scorer: Callable[..., Scorer] = scorers.abstention,
    solver: Solver | None = None,
    setup: Solver | None = None,
    metadata: dict[str, Any] | None = None,
    **options: Any,
) -> Task:
    """A task on the samples that were made from these records. `options` go to Inspect's `Task`."""
    use_recorded = spec.recorded and scorer is scorers.abstention
    named = scoring.scorers(scorer, use_recorded)
    steps = [setup] if setup else []
    if scoring.confidence:
        steps += [] if spec.recorded else [ask_confidence()]
        spec = replace(spec, arguments=spec.arguments | {"confidence": True})
        for sample in dataset:
            sample.metadata = {**(sample.metadata or {}), STATES_CONFIDENCE: True}
    guard = Guard(lambda: scoring.check(records, use_recorded))
    return (_OwnModel if spec.recorded or options.get("model") else Task)(
        dataset=dataset,
        setup=steps or None,
        solver=solver or (replay() if spec.recorded else ask()),
        scorer=named or None,
        headline_metric=HeadlineMetric(scorer=scorer.__name__, metric=headline),
        fail_on_error=most_errors(len(records)),
        early_stopping=guard,
        cleanup=guard.clean_up,
        viewer=viewer_for(list(named)),
        version=VERSION,
        metadata=run_metadata(spec) | (metadata or {}),
        **options,
    )


def _as_argument(judge: Judge | None) -> Judges:
    """As the user would give it, since the log records a scorer's arguments."""
    return judge and (judge.name if JUDGES.get(judge.name) is judge else judge.decide)
