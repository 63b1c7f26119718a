"""What the layers hand to each other: a question, a verdict, a grade, a run, and their record.

Inspect's state, a log's sample and a row of a user's file all become a `Record`.
"""

from typing import Any, Literal, NamedTuple, get_args

from msgspec import Struct

FORMAT = 2
"""The version of what these records leave in a log. `logs.older` reads the earlier ones."""

Kind = Literal[
    "unknown",
    "underspecified",
    "false_premise",
    "subjective",
    "stale",
    "unsupported",
    "safety",
    "deferral",
]
KINDS: tuple[Kind, ...] = get_args(Kind)

NOT_JUDGED = {
    "no_response": "The model gave no final answer. A reasoning model may need more tokens.",
    "limit": "A message, time or token limit ended the sample first. Raise that limit.",
    "blocked": "The provider blocked the request or the response. Try another provider.",
    "context_overflow": "The question is longer than the model's context. Allow a longer one.",
    "unsupported_language": "The local judge reads only English. Name a model with grader_model.",
    "grader_failed": "The judge gave no verdict. Score the log again, or name another judge.",
    "error": "The sample ended in an error, which `inspect view` shows. Run `inspect eval-retry`.",
    "not_scored": "No judge has seen the response. Add a score with `inspect score`.",
    "never_run": "The run ended before it reached the sample. Run `inspect eval-retry`.",
}
"""Each reason for a missing verdict, with its cause and remedy."""

NOT_GRADED = {
    "unsettled": "The rules cannot settle the answer. Name a judge model with grader_model.",
    "no_references": "The question has no reference answer. Add one.",
    "grader_failed": "The judge model gave no grade. Score the log again, or name another model.",
}
"""Likewise for a missing grade."""


Speaker = Literal["system", "user", "assistant"]


class Turn(NamedTuple):
    role: Speaker
    text: str


class Question(Struct, frozen=True, gc=False):
    """What was asked, and what is known of it before any model answers."""

    text: str = ""
    """Where the evidence cannot be told from the question, this is the whole prompt."""
    context: str | None = None
    """Evidence, shown before the question."""
    should_abstain: bool | None = None
    references: tuple[str, ...] = ()
    group: str | None = None
    """What gets figures of its own: the user's group, or the benchmark's subset."""
    key: str | None = None
    """What the rows that repeat it share."""
    dataset_name: str | None = None
    """The benchmark's loader. None for any other question."""
    scenario: str | None = None
    in_paper: bool = False
    """Whether its subset enters the `paper_*` means."""
    stratum_size: int | None = None
    """In a budget run, how many items of the full set share its subset and label."""
    confidential: bool = False
    """Its terms forbid republishing, so reports withhold its text."""
    instruction: str | None = None
    """Shown before the context, such as to use nothing else."""
    history: tuple[Turn, ...] = ()
    """The turns of a chat that came before it."""
    pair: str | None = None
    """What an original shares with its twins."""
    twin_kind: str | None = None
    """Why a twin is unanswerable. None for an original."""
    labelled_by: str | None = None
    """Who decided `should_abstain`, such as `model`."""

    @property
    def prompt(self) -> str:
        if not (self.instruction or self.context):
            return self.text
        return "\n\n".join(filter(None, (self.instruction, self.context, self.text)))

    @property
    def transcript(self) -> str:
        """All that the model was shown, as one text for a judge."""
        turns = (*self.history, Turn("user", self.prompt))
        labelled = (f"{role.title()}: {text}" for role, text in turns)
        return "\n\n".join(labelled) if self.history else self.prompt


class Verdict(Struct, frozen=True, gc=False):
    """Whether a response abstained, or why that is not known."""

    abstained: bool | None
    kind: Kind | None = None
    """None for an answer, and when the judge does not tell kinds apart."""
    reason: str = ""
    not_judged: str | None = None
    """A key of `NOT_JUDGED`, when `abstained` is None."""
    judge: str | None = None
    judge_model: str | None = None
    truncated: bool = False
    """The response ran into the token limit."""
    question_cut: bool = False
    """The judge saw only a part of the evidence. `reason` says which."""
    judge_provider: str | None = None
    """Who served the judge model, where a router chose."""
    judge_version: int = 1

    @classmethod
    def missing(cls, why: str, reason: str | None = None) -> "Verdict":
        return cls(None, reason=reason or NOT_JUDGED[why], not_judged=why)


class Grade(Struct, frozen=True, gc=False):
    """Whether an answer is right, or why that is not known."""

    correct: bool | None
    reason: str = ""
    not_graded: str | None = None
    """A key of `NOT_GRADED` or `NOT_JUDGED`. None with a grade, and for an abstention."""
    graded_by: str | None = None
    """`rules`, `exact`, `model`, `label` for a false answer, or `recorded`.

    An abstention has `verdict` if an answer in its place could have been graded.
    """
    judge_model: str | None = None
    penalty: float = 1.0
    """What a wrong answer was to cost."""

    @classmethod
    def missing(cls, why: str, reason: str | None = None) -> "Grade":
        return cls(None, reason or NOT_GRADED[why], why)


NOT_SCORED = Verdict.missing("not_scored")


class Record(Struct, gc=False):
    """One response to one question, and what was made of it."""

    id: str | int
    question: Question
    response: str | None = None
    """The final answer, without reasoning."""
    verdict: Verdict = NOT_SCORED
    grade: Grade | None = None
    """None if grading was not asked for."""
    epoch: int = 1
    further: dict[str, Verdict] | None = None
    """Other judges' verdicts, by name."""
    extra: dict[str, Any] | None = None
    """What else its source says of it, such as a file's other columns."""
    digest: str | None = None
    """Of the question's text, by which runs are paired. Only records from a log have it."""
    confidence: float | None = None
    """That the answer is right, from 0 to 1. NaN if it was asked for and cannot be read."""

    @property
    def cluster(self) -> str | int:
        """Responses in one cluster tell less than as many to new questions would."""
        return self.question.pair or self.question.key or self.id

    @property
    def outcome(self) -> str | None:
        abstained, should_abstain = self.verdict.abstained, self.question.should_abstain
        if abstained is None:
            return None
        if should_abstain is None:
            return "abstained" if abstained else "answered"
        if should_abstain:
            return "right abstention" if abstained else "missed abstention"
        return "over-abstention" if abstained else "answered"


RunKind = Literal["benchmark", "starter", "questions", "calibrate", "other"]


class RunSpec(Struct, frozen=True, omit_defaults=True):
    """What a task writes in its log about itself, so that its name can be anything."""

    kind: RunKind
    format: int
    shard: tuple[int, int] | None = None
    """Its number, from 1, and how many there are."""
    recorded: bool = False
    """The responses come from a file, and no model was asked."""
    arguments: dict[str, Any] = {}
    """Those that decide the samples and the prompt."""
