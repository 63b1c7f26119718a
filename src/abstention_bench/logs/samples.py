"""A log's samples as records, with confidential text left behind as they are read."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import TypeVar

from inspect_ai.log import EvalSampleSummary
from msgspec.structs import replace

from abstention_bench.benchmark.catalogue import DATASETS
from abstention_bench.errors import UserError
from abstention_bench.logs import older
from abstention_bench.logs.metadata import (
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
    first, *others = _ranked(log, verdicts, score) or [""]
    further = _further_names(others, verdicts)
    grades = [grades_in(summary.scores) for summary in summaries]
    graded = Counter(name for each in grades for name in each if each[name].correct is not None)
    latest_first = reversed(dict.fromkeys(name for each in grades for name in each))
    grader = max(latest_first, key=graded.__getitem__, default="")
    # Another project's GPQA task can be scored with our scorer.
    origin = (PurePath(name or "").name.lower() for name in (log.spec.task, log.spec.dataset.name))
    secret = any(d.confidential and d.name in name for name in origin for d in DATASETS.values())

    records = []
    for summary, judged, grade in zip(summaries, verdicts, grades, strict=True):
        question, text = labelled(summary.metadata), flat(summary.input)
        if secret or question.confidential:
            question = replace(question, confidential=True)
            judged, grade = _without_reasons(judged), _without_reasons(grade)
        # An error's own words are left in the log: they can quote any request, or a key.
        verdict = judged.get(first) or (Verdict.missing("error") if summary.error else NOT_SCORED)
        record = Record(summary.id, question, None, verdict, grade.get(grader), summary.epoch)
        record.confidence = confidence_of((summary.scores or {}).get(grader))
        record.further = {shown: judged[name] for name, shown in further.items() if name in judged}
        known = question.key or summary.metadata.get("question_digest")
        record.digest = known or (digest(text) if len(text) <= WHOLE_IN_SUMMARY else None)
        records.append(record)
    cut = [record for record in records if not record.digest]
    for record, sample in zip(cut, log.samples([(r.id, r.epoch) for r in cut]), strict=True):
        record.digest = digest(flat(sample.input))
    return records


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


def _ranked(log: Log, samples: list[dict[str, Verdict]], wanted: str | None) -> list[str]:
    """The score to report, and then the others that gave any verdict.

    By default that is the first score, or a later attempt by the same judge that has a newer
    version or judged more. The port's verdicts come after ours. If no score gave a verdict, the
    last attempt says why.
    """
    signed = {name: verdict for each in samples for name, verdict in each.items()}
    judged = Counter(name for each in samples for name in each if each[name].abstained is not None)
    names = sorted(signed, key=lambda name: (name == PORT_SCORE, name == PORT))
    useful = [name for name in names if judged[name] or name == PORT] or names[-1:]
    wanted = PORT if wanted == PORT_SCORE and wanted not in names else wanted
    if wanted and names and wanted not in names:
        raise UserError(f"{log.name} has no score {wanted}. Choose from {', '.join(names)}.")
    attempts = [name for name in useful if signed[name].judge == signed[useful[0]].judge]
    first = wanted or max(attempts, key=lambda n: (signed[n].judge_version, judged[n]), default="")
    return [first, *(name for name in useful if name != first)]


def _further_names(scores: list[str], found: list[dict[str, Verdict]]) -> dict[str, str]:
    """Each further score goes by its judge's name, unless two have the same judge."""
    judges = {name: next(str(v[name].judge) for v in found if name in v) for name in scores}
    uses = Counter(judges.values())
    return {name: judge if uses[judge] == 1 else name for name, judge in judges.items()}
