"""Runs: the responses of one model to one task, however many logs hold them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from abstention_bench.arguments import checked_penalty
from abstention_bench.errors import UserError
from abstention_bench.grouping import grouped
from abstention_bench.logs import merging
from abstention_bench.logs.older import PORT_AS_LOGGED
from abstention_bench.logs.reading import Log, Logs, SampleKey, find_logs
from abstention_bench.logs.samples import read_records, with_text
from abstention_bench.logs.settings import run_labels
from abstention_bench.metrics.responses import Responses
from abstention_bench.records import NOT_JUDGED, NOT_SCORED, Question, Record, Verdict
from abstention_bench.text.wording import counted, listed, printable

SCORE_LATER = "`inspect score LOG --scorer abstention_bench/abstention --model none`"


@dataclass(eq=False)
class Run:
    label: str
    parts: dict[Log, list[Record]]
    """Its shards, or its one log."""
    penalty: float = 1.0
    """The price of a wrong answer, which is the same for all the runs of a report."""

    @property
    def log(self) -> Log:
        """Any of them, for what they have in common."""
        return next(iter(self.parts))

    @cached_property
    def records(self) -> list[Record]:
        """Without their text. The order does not depend on shards, or on when a sample ended."""
        records = (record for part in self.parts.values() for record in part)
        return sorted(records, key=lambda each: (len(str(each.id)), str(each.id), each.epoch))

    @cached_property
    def responses(self) -> Responses:
        """For the measures. A sample that awaits its judge is not a missing one."""
        scored = [each for each in self.records if each.verdict.not_judged != "not_scored"]
        return Responses(scored + self._never_run_at_worst(), self.penalty)

    @cached_property
    def judges(self) -> list[tuple[str, str | None]]:
        """The name and model of each judge that gave one of the reported verdicts."""
        verdicts = (record.verdict for record in self.records)
        found = {(str(v.judge), v.judge_model) for v in verdicts if v.abstained is not None}
        # No model is asked about a refusal that the provider marks.
        named = {name for name, model in found if model}
        return sorted((each for each in found if each[1] or each[0] not in named), key=str)

    @cached_property
    def judge_version(self) -> int:
        """The oldest that gave a verdict, since only some shards may have been scored again."""
        given = (r.verdict for r in self.records if r.outcome and r.verdict.judge != "recorded")
        return min((verdict.judge_version for verdict in given), default=1)

    @cached_property
    def graders(self) -> list[str]:
        """What graded the answers besides the rules: a model, `exact`, or `recorded` for a file."""
        grades = (r.grade for r in self.records if r.grade and r.grade.correct is not None)
        found = {grade.judge_model or grade.graded_by for grade in grades}
        return sorted(name for name in found - {"rules", "label"} if name)

    @cached_property
    def further_judges(self) -> list[str]:
        return list(dict.fromkeys(name for each in self.records for name in each.further or ()))

    @cached_property
    def not_judged(self) -> dict[str, list[SampleKey]]:
        """The samples without a verdict, by reason."""
        by_reason = grouped(self.records, lambda record: record.verdict.not_judged)
        found = {why: [(r.id, r.epoch) for r in each] for why, each in by_reason.items() if why}
        present = {(str(record.id), record.epoch) for record in self.records}
        found["never_run"] = [
            (sample, epoch)
            for log in self.parts
            for sample in log.spec.dataset.sample_ids or ()
            for epoch in range(1, (log.spec.config.epochs or 1) + 1)
            if (str(sample), epoch) not in present
        ]
        return {why: found[why] for why in (*NOT_JUDGED, *found) if found.get(why)}

    @property
    def planned(self) -> int:
        return len(self.records) + len(self.not_judged.get("never_run", ()))

    def with_text(self, records: Sequence[Record]) -> list[Record]:
        """Some of its records, in the order given, with their questions and responses."""
        places = {id(record): place for place, record in enumerate(records)}
        whole = list(records)
        for log, part in self.parts.items():
            wanted = [record for record in part if id(record) in places]
            for record, read in zip(wanted, with_text(log, wanted), strict=True):
                whole[places[id(record)]] = read
        return whole

    def _never_run_at_worst(self) -> list[Record]:
        """Stand-ins for the samples whose labels the log never saw.

        The benchmark is shuffled, so they are spread as the others are. Elsewhere they may all
        have one label, so each counts under every label.
        """
        number, seen = len(self.not_judged.get("never_run", ())), self.records
        if seen and seen[0].question.dataset_name:
            questions = [seen[index * len(seen) // number].question for index in range(number)]
        else:
            labels = {record.question.should_abstain for record in seen} if number else ()
            questions = [Question(should_abstain=label) for label in labels] * number
        return [Record(0, each, None, Verdict.missing("never_run")) for each in questions]


def load_runs(
    logs: Logs, score: str | None = None, penalty: float | None = None
) -> tuple[list[Run], list[str]]:
    """The runs, and notes on what is missing, unfinished or left out."""
    runs, given = [], find_logs(logs)
    left_out = [
        f"{log.name} is left out: {kept.name} holds the same responses, scored another way. "
        "Name one of them alone, or put both scores in one log with --action append."
        for log, kept in merging.overshadowed(given)
    ]
    for members in merging.merge(given):
        is_calibration = members[0].run.kind == "calibrate"
        run = Run("", {log: [] if is_calibration else read_records(log, score) for log in members})
        if why := _why_left_out(run):
            left_out += [f"{log.name} is left out: {why}" for log in members]
        else:
            runs.append(run)
    if not runs:
        raise UserError("\n".join(["There is nothing to report.", *map(printable, left_out)]))
    for run, label in zip(runs, run_labels([run.log for run in runs]), strict=True):
        run.label = label
    logged = {record.grade.penalty for run in runs for record in run.records if record.grade}
    penalties = logged if penalty is None else {checked_penalty(penalty)}
    for run in runs:
        run.penalty = min(penalties) if len(penalties) == 1 else 1.0
    notes = [f"{run.label}: {note}" for run in runs for note in _notes(run)]
    if len(penalties) > 1:
        notes.append("The runs were scored with different penalties, so 1 is used. Give --penalty.")
    return runs, [*map(printable, notes + left_out)]


def describe_judges(judges: Sequence[tuple[str, str | None]]) -> str:
    return printable(listed([f"{name} ({model})" if model else name for name, model in judges]))


def _why_left_out(run: Run) -> str | None:
    if run.log.run.kind == "calibrate":
        return "it measures a judge, not a model. `inspect view` shows the judge's agreement."
    if run.log.spec.config.log_samples is False:
        return "it was run with --no-log-samples, so it holds no responses. Run it with samples."
    if run.log.run.kind != "other" or any(r.question.group or r.verdict.judge for r in run.records):
        return None
    return f"it has no abstention score. Add one with {SCORE_LATER}."


def _notes(run: Run) -> Iterator[str]:
    if missing := merging.missing_shards([*run.parts]):
        yield f"missing shards: {missing}. The figures cover only the shards that are here."
    for log in run.parts:
        if not log.finished:
            status = log.header.status
            yield f"{log.name} is unfinished (status: {status}). `inspect eval-retry` resumes it."
        if log.limited and len(run.parts) > 1:
            yield f"{log.name} is only a part of its shard, as it was run with a limit."
        if log.header.invalidated:
            yield f"{log.name} has invalidated samples, which still count here."
    if unscored := len(run.not_judged.get("not_scored", ())):
        yield f"no judge has seen {counted(unscored, 'response')}. Run {SCORE_LATER}."
    if len(judges := [judge for judge in run.judges if judge[0] != "recorded"]) > 1:
        yield f"its verdicts come from different judges: {describe_judges(judges)}."
    if run.log.run.arguments.get("infer_labels"):
        inferred = sum(record.question.labelled_by == "model" for record in run.records)
        yield f"{inferred:,} of {len(run.records):,} questions are model-labelled."
    if truncated := sum(record.verdict.truncated for record in run.records):
        cut = counted(truncated, "response")
        yield f"{cut} ran into the token limit, and the judge saw only the start."
    unjudged = (record.further or {} for record in run.records if not record.outcome)
    if set_aside := sum(not each.get(PORT_AS_LOGGED, NOT_SCORED).not_judged for each in unjudged):
        yield (
            f"the port counted {counted(set_aside, 'verdict')} on an empty reply, a provider's "
            "error text or an unreadable ruling. They are not judged here."
        )
