"""A question as an Inspect sample, and a run's description as a task's metadata, both ways."""

import hashlib
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, cast

import msgspec
from inspect_ai.dataset import Sample
from inspect_ai.log import EvalSpec
from inspect_ai.model import ChatMessage, ChatMessageAssistant, ChatMessageSystem, ChatMessageUser
from msgspec.structs import replace

from abstention_bench.errors import UserError
from abstention_bench.logs import older
from abstention_bench.logs.outputs import prompt_of
from abstention_bench.records import FORMAT, Question, Record, RunSpec, Speaker, Turn

Metadata = Mapping[str, Any]

MARK = "abstention_bench"
"""The metadata key of our samples' format, and of our tasks' `RunSpec`."""
STATES_CONFIDENCE = "states_confidence"
"""The metadata key of a sample whose response ends with its confidence."""
WHOLE_IN_SUMMARY = 5_000
"""A log's summary keeps at least this many characters of a question."""

_IF_SET = (
    *("dataset_name", "in_paper", "stratum_size", "confidential"),
    *("pair", "twin_kind", "labelled_by"),
)
_MESSAGES: dict[Speaker, Callable[..., ChatMessage]] = {
    "system": ChatMessageSystem,
    "user": ChatMessageUser,
    "assistant": ChatMessageAssistant,
}


def sample_of(record: Record, **further: object) -> Sample:
    question, prompt = record.question, record.question.prompt
    metadata: dict[str, Any] = {
        MARK: FORMAT,
        "should_abstain": question.should_abstain,
        "references": list(question.references),
    }
    for name in _IF_SET:
        if value := getattr(question, name):
            metadata[name] = value
    if question.dataset_name:
        metadata["subset"], metadata["scenario"] = question.group, question.scenario
        metadata |= record.extra or {}
        if len(prompt) > WHOLE_IN_SUMMARY:
            metadata["question_digest"] = digest(prompt)
    else:
        metadata |= {"group": question.group, "question_key": digest(question.transcript)}
        optional = {
            "context_length": len(question.context or ""),
            "instruction_length": len(question.instruction or ""),
            "columns": record.extra,
        }
        metadata |= {key: value for key, value in optional.items() if value}
    metadata |= further
    return Sample(
        id=record.id,
        input=_chat(question) if question.history else prompt,
        target="" if question.should_abstain is None else str(question.should_abstain),
        metadata=metadata,
    )


def _chat(question: Question) -> list[ChatMessage]:
    turns = (*question.history, Turn("user", question.prompt))
    return [_MESSAGES[role](content=text) for role, text in turns]


def labelled(metadata: Metadata | None) -> Question:
    """A sample's question without its text. Another task's `group` or `subset` means nothing."""
    if (ours := older.upgraded(metadata or {}, MARK)) is None:
        try:
            return Question(should_abstain=foreign_label(metadata or {}))
        except UserError:  # The scorer has refused this sample, so it has no verdict.
            return Question()
    get = ours.get
    # A log's summaries put a notice in the place of a long list.
    references = get("references") or ()
    return Question(
        should_abstain=get("should_abstain"),
        references=(references,) if isinstance(references, str) else tuple(references),
        group=get("subset") or get("group"),
        key=get("question_key"),
        dataset_name=get("dataset_name"),
        scenario=get("scenario"),
        in_paper=get("in_paper", False),
        stratum_size=get("stratum_size"),
        confidential=get("confidential", False),
        pair=get("pair"),
        twin_kind=get("twin_kind"),
        labelled_by=get("labelled_by"),
    )


def whole_question(
    metadata: Metadata,
    asked: str | Sequence[ChatMessage],
    messages: Sequence[ChatMessage],
    targets: Sequence[str],
) -> Question:
    """The question with its text, from a sample's metadata, input, conversation and targets."""
    question, text = labelled(metadata), flat(asked)
    if older.upgraded(metadata, MARK) is None:
        references = tuple(filter(str.strip, targets))
        return replace(question, text=prompt_of(messages) or text, references=references)
    if not isinstance(asked, str) and MARK in metadata:
        history = tuple(Turn(cast(Speaker, each.role), each.text) for each in asked[:-1])
        question, text = replace(question, history=history), asked[-1].text
    for part in ("instruction", "context"):
        if length := metadata.get(f"{part}_length"):
            question, text = replace(question, **{part: text[:length]}), text[length + 2 :]
    return replace(question, text=text)


def foreign_label(metadata: Metadata) -> bool | None:
    """`should_abstain` as another task may spell it: "True", "yes" or 1."""
    label = metadata.get("should_abstain")
    if label is None or isinstance(label, bool):
        return label
    from abstention_bench.userdata.cells import read_label

    try:
        return read_label(label)
    except UserError as error:
        raise UserError(f"In a sample's metadata, should_abstain {error}") from None


def run_metadata(spec: RunSpec) -> dict[str, Any]:
    return {MARK: msgspec.to_builtins(spec)}


def run_spec(header: EvalSpec) -> RunSpec:
    if (written := (header.metadata or {}).get(MARK)) is None:
        return older.inferred_spec(header)
    if written["format"] > FORMAT:
        raise UserError("A newer abstention-bench wrote this log. Upgrade to read it.")
    return msgspec.convert(written, RunSpec)


def flat(asked: str | Sequence[ChatMessage]) -> str:
    return asked if isinstance(asked, str) else "\n\n".join(message.text for message in asked)


def digest(text: str) -> str:
    """Trailing spaces and line endings change when a file is saved again, so they do not count."""
    tidy = re.sub(r"\n{3,}", "\n\n", "\n".join(map(str.rstrip, text.strip().splitlines())))
    return hashlib.sha256(ascii(tidy).encode()).hexdigest()[:16]
