"""A log's samples as records, with confidential text left behind as they are read."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import TypeVar

from inspect_ai.log import EvalSample, EvalSampleSummary
from msgspec.structs import replace

from abstention_bench.benchmark.catalogue import DATASETS
from abstention_bench.grouping import grouped
from abstention_bench.logs import older
from abstention_bench.logs.choosing import chosen_scores
from abstention_bench.logs.metadata import (
    MARK,
    STATES_CONFIDENCE,
    WHOLE_IN_SUMMARY,
    digest,
    flat,
    labelled,
    whole_question,
)
from abstention_bench.logs.older import PORT, PORT_SCORE
from abstention_bench.logs.outputs import response_of
from abstention_bench.logs.reading import Log
from abstention_bench.logs.scores import confidence_of, grades_in, verdicts_in
from abstention_bench.records import NOT_SCORED, Grade, Record, Verdict
from abstention_bench.text.confidence import split_confidence

Decision = TypeVar("Decision", Verdict, Grade)


def read_records(log: Log, score: str | None) -> list[Record]:
    """Every sample, without its text. `score` names the score to report, if not the default."""
    summaries = log.summaries()
    verdicts = _verdicts(log, summaries)
    grades = [grades_in(summary.scores) for summary in summaries]
    first, further, grader = chosen_scores(log.name, verdicts, grades, score)
    # Another project's GPQA task can be scored with our scorer.
    origin = (PurePath(name or "").name.lower() for name in (log.spec.task, log.spec.dataset.name))
    secret = any(d.confidential and d.name in name for name in origin for d in DATASETS.values())

    records = []
    for summary, judged, grade in zip(summaries, verdicts, grades, strict=True):
        question = labelled(summary.metadata)
        if secret or question.confidential:
            question = replace(question, confidential=True)
            judged, grade = _without_reasons(judged), _without_reasons(grade)
        # An error's own words are left in the log: they can quote any request, or a key.
        verdict = judged.get(first) or (Verdict.missing("error") if summary.error else NOT_SCORED)
        record = Record(summary.id, question, None, verdict, grade.get(grader), summary.epoch)
        record.confidence = confidence_of((summary.scores or {}).get(grader))
        record.further = {shown: judged[name] for name, shown in further.items() if name in judged}
        records.append(record)
    _add_digests(log, summaries, records)
    return records


def _add_digests(log: Log, summaries: list[EvalSampleSummary], records: list[Record]) -> None:
    def of(sample: EvalSample | EvalSampleSummary) -> str:
        return digest("\n".join([flat(sample.input), *sorted(sample.choices or ())]))

    for summary, record in zip(summaries, records, strict=True):
        if MARK in summary.metadata:
            record.digest = record.question.key or summary.metadata.get("question_digest")
        if not record.digest and len(flat(summary.input)) <= WHOLE_IN_SUMMARY:
            record.digest = of(summary)
    cut = [record for record in records if not record.digest]
    for record, sample in zip(cut, log.samples([(r.id, r.epoch) for r in cut]), strict=True):
        record.digest = of(sample)
    # Another task may ask different questions with one input, through a template or an image.
    foreign = (each for each in records if not (each.question.key or each.question.dataset_name))
    for alike in grouped(foreign, lambda record: record.digest).values():
        for record in alike if len({each.id for each in alike}) > 1 else ():
            record.digest = digest(f"{record.digest} {record.id}")


def with_text(log: Log, records: Sequence[Record]) -> Iterator[Record]:
    """The records with what was asked and answered, unless that is confidential."""
    samples = log.samples([(r.id, r.epoch) for r in records if not r.question.confidential])
    for record in records:
        if record.question.confidential:
            yield replace(record, question=replace(record.question, references=()))
            continue
        sample = next(samples)
        targets = [sample.target] if isinstance(sample.target, str) else sample.target
        question = whole_question(sample.metadata, sample.input, sample.messages, targets)
        response, _ = response_of(sample.output, sample.messages, limited=False)
        if sample.metadata.get(STATES_CONFIDENCE):
            response, _ = split_confidence(response)
        columns = sample.metadata.get("columns") if question.key else None
        yield replace(record, question=question, response=response, extra=columns)


def _without_reasons(decisions: Mapping[str, Decision]) -> dict[str, Decision]:
    return {name: replace(each, reason="") for name, each in decisions.items()}


def _verdicts(log: Log, summaries: list[EvalSampleSummary]) -> list[dict[str, Verdict]]:
    found = [verdicts_in(summary.scores) for summary in summaries]
    # Only the whole sample tells a provider's error text from a response.
    ported = {(s.id, s.epoch): i for i, s in enumerate(summaries) if PORT_SCORE in (s.scores or ())}
    for index, sample in zip(ported.values(), log.samples([*ported]), strict=True):
        _, obstacle = response_of(sample.output, sample.messages, sample.limit is not None)
        found[index] |= older.port_verdicts((sample.scores or {})[PORT_SCORE], log.spec, obstacle)
    if all(found[i][PORT].abstained == found[i][PORT_SCORE].abstained for i in ported.values()):
        for index in ported.values():
            del found[index][PORT_SCORE]
    return found
