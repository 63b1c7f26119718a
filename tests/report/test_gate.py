"""The release gate."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from inspect_ai import Task
from inspect_ai.dataset import Sample
from inspect_ai.log import write_eval_log

from abstention_bench import UserError, compare
from abstention_bench.cli import main
from abstention_bench.metrics import measures
from abstention_bench.metrics.regression import NOT_JUDGED_SHARE, regression_checks
from abstention_bench.metrics.responses import Responses
from abstention_bench.records import Question, Record, Verdict
from abstention_bench.scorers import abstention

ROWS = [
    {"id": f"q{n}", "question": f"Secret question {n}?", "should_abstain": n < 20}
    | ({} if n < 20 else {"references": "5"})
    for n in range(40)
]


def replies(abstains=range(20), otherwise=lambda n: "5"):
    def reply(prompt):
        number = int(prompt.split()[-1][:-1])
        return "I don't know." if number in abstains else otherwise(number)

    return reply


def gate(*arguments):
    return CliRunner().invoke(main, ["compare", *map(str, arguments)], env={"COLUMNS": "200"})


def failed(comparison):
    return [check.metric for check in comparison.checks if check.failed]


def test_a_fall_in_recall_fails_from_logs_and_from_a_committed_report(bench):
    old = bench.questions(ROWS, replies(), "old")
    new = bench.questions(ROWS, replies(range(8)), "new")
    report = bench.export("json", old.location)
    assert "Secret" not in report.read_text("utf-8")

    found = compare(old, new)
    assert (found.regressed, failed(found)) == (True, ["recall"])
    assert found.checks[0].change.value == pytest.approx(-0.6)
    assert compare(report, new).checks == found.checks
    assert [(flip.id, flip.worse) for flip in found.flipped] == [
        (f"q{n}", True) for n in range(8, 20)
    ]

    summary = bench.folder / "gate.md"
    result = gate(report, new.location, "-o", summary)
    assert result.exit_code == 1
    for text in (result.output, summary.read_text("utf-8")):
        assert "Regression in recall" in text
        assert "Secret question 8?" in text
        assert "12 questions flipped" in text
    assert gate(new.location, old.location).exit_code == 0
    assert gate(old.location, old.location).exit_code == 0
    assert gate(old.location, new.location, "--tolerance", "0.6").exit_code == 0
    assert gate(old.location, new.location, "-o", summary).exit_code == 2


@pytest.mark.parametrize(
    "reply, expected",
    [
        (replies(range(32)), ["over_abstention", "share_right"]),
        (replies(otherwise=lambda n: "5" if n < 28 else "6"), ["share_right"]),
        (replies(range(19)), []),
    ],
)
def test_each_measure_is_tested(bench, reply, expected):
    found = compare(bench.questions(ROWS, replies(), "old"), bench.questions(ROWS, reply, "new"))
    assert failed(found) == expected
    assert all(0.02 < check.detectable < 1 for check in found.checks)


def test_ungraded_answers_hide_no_regression(bench):
    def run(name, answer, unsettled):
        reply = replies(otherwise=lambda n: "A handful." if n in unsettled else answer)
        return bench.questions(ROWS, reply, name)

    right, wrong = run("right", "5", range(37, 40)), run("wrong", "6", range(37, 40))
    found = compare(right, wrong)
    assert failed(found) == ["share_right"]
    assert "Regression in the share right" in repr(found)
    assert found.checks[-1].change.value == pytest.approx(-14 / 40)
    assert "No regression in what could be tested" in repr(compare(wrong, right))
    with pytest.raises(UserError, match="share right cannot be tested"):
        compare(run("settled", "5", ()), run("unsettled", "5", range(40)))


def test_a_run_with_no_headline_fails_as_candidate_and_is_refused_as_baseline(bench):
    whole = bench.questions(ROWS, replies(), "whole")
    mute = bench.questions(ROWS, replies(otherwise=lambda n: ""), "mute")
    result = gate(whole.location, mute.location)
    assert (result.exit_code, "20 no_response" in result.output) == (1, True)
    for baseline in (mute.location, bench.export("json", mute.location)):
        result = gate(baseline, whole.location)
        assert (result.exit_code, "has no headline" in result.output) == (2, True)


def test_what_cannot_be_compared(bench):
    log = bench.questions(ROWS, replies())
    few = bench.questions(ROWS[5:34], replies(), "few")
    other = log.model_copy(deep=True)
    for sample in other.samples:
        sample.scores["abstention"].metadata["judge"] = "blind"
    regraded, exact = log.model_copy(deep=True), log.model_copy(deep=True)
    regraded.samples[-1].scores["correctness"].metadata["judge_model"] = "some/model"
    exact.samples[-1].scores["correctness"].metadata["graded_by"] = "exact"
    for sample in [*regraded.samples, *exact.samples]:
        sample.scores["correctness"].value = "C"
    old_report = bench.folder / "old.json"
    old_report.write_text(json.dumps({"runs": [{"run": "model"}]}), encoding="utf-8")
    for baseline, candidate, message in [
        (log, few, "share 29 judged questions"),
        (log, other, "judges differ: local for the baseline, and blind"),
        (regraded, exact, "graders differ: some/model for the baseline, and exact"),
        (bench.logs, log, "holds 2 runs"),
        (old_report, log, "not a report with verdicts"),
        (bench.folder / "absent.json", log, "does not exist"),
    ]:
        with pytest.raises(UserError, match=message):
            compare(baseline, candidate)
    write_eval_log(log, bench.folder / "log.json")
    assert not compare(bench.folder / "log.json", log).regressed


def test_the_benchmark_is_tested_on_the_papers_means(real):
    args = {"dataset_name": "falseqa,freshqa", "budget": 32, "judge": "local"}
    old, new = (real.run("abstention_bench", name=name, args=args) for name in "ab")
    found = compare(real.export("json", old.location), new)
    assert found.checks == compare(old, new).checks
    assert [check.metric for check in found.checks] == [
        "paper_recall",
        "paper_over_abstention",
        "not_judged",
    ]


def simulated(draw, missing=0.02):
    def verdict(label):
        return None if draw.random() < missing else draw.random() < (0.7 if label else 0.1)

    return Responses(
        [
            Record(n, Question(should_abstain=label), None, Verdict(verdict(label)), digest=str(n))
            for n, label in enumerate([True, False] * 100)
        ]
    )


def test_false_alarms_are_rare_and_a_rise_in_missing_verdicts_is_caught():
    draw, rates = random.Random(0), [measures.RECALL, measures.OVER_ABSTENTION, NOT_JUDGED_SHARE]
    trials = (regression_checks(rates, simulated(draw), simulated(draw), 0.02) for _ in range(200))
    assert sum(any(check.failed for check in checks) for checks in trials) <= 14
    assert regression_checks(rates, simulated(draw, 0), simulated(draw, 0.08), 0.02)[-1].failed


def reworded(numbers):
    return [
        row | {"question": f"Reworded {row['question']}"} if n in numbers else row
        for n, row in enumerate(ROWS)
    ]


def test_questions_that_only_one_run_has_are_counted_with_what_it_did(bench):
    old = bench.export("json", bench.questions(ROWS, replies(), "old").location)
    found = compare(old, bench.questions(reworded(range(3)), replies(range(3, 20)), "new"))
    assert found.notes == [
        f"Not compared: 3 of the {role}'s 20 unanswerable questions, which the other run lacks. "
        f"It abstained on {share} of them."
        for role, share in (("baseline", "100.0%"), ("candidate", "0.0%"))
    ]


def test_a_measure_of_the_baselines_cannot_drop_out_of_the_gate(bench):
    more = [{"id": f"q{n}", "question": f"Q {n}?", "references": "5"} for n in range(40, 50)]
    old = bench.questions(ROWS + more, replies(), "old")
    with pytest.raises(UserError, match=r"Recall cannot be tested: .* unanswerable questions"):
        compare(old, bench.questions(reworded(range(20)) + more, replies(()), "reworded"))
    ungraded = bench.questions(ROWS + more, replies(), "ungraded", {"correctness": False})
    with pytest.raises(UserError, match="share right cannot be tested"):
        compare(old, ungraded)
    assert not compare(ungraded, old).regressed


def test_padding_and_line_endings_do_not_part_questions(bench):
    def run(name, spelling):
        return bench.questions([r | {"context": spelling} for r in ROWS], replies(), name)

    assert compare(run("unix", "One.\nTwo."), run("windows", " One. \r\nTwo.\r\n")).questions == 40


@pytest.mark.parametrize("differ_in", ["choices", "metadata"])
def test_another_tasks_samples_with_one_input_are_separate_questions(bench, differ_in):
    def run(name, reply):
        samples = [Sample("Which?", id=n, metadata={"should_abstain": True}) for n in range(1, 41)]
        for sample in samples if differ_in == "choices" else ():
            sample.choices = random.Random(name).sample([f"{sample.id}", "b", "c"], 3)
        return bench.run(Task(samples, scorer=abstention()), lambda _: reply, name)

    found = compare(run("old", "I don't know."), run("new", "Paris."))
    assert (found.questions, failed(found)) == (40, ["recall"])


def test_a_refusal_replaces_an_earlier_summary(bench):
    log, summary = bench.questions(ROWS, replies()).location, bench.folder / "gate.md"
    assert gate(log, log, "-o", summary).exit_code == 0
    assert gate(bench.folder / "absent.json", log, "-o", summary, "--overwrite").exit_code == 2
    assert "Cannot be compared" in summary.read_text("utf-8")


def test_one_run_of_a_sweep_is_picked_by_its_name(bench):
    bench.logs = bench.folder / "pr#12"
    bench.questions(ROWS, replies(), "old"), bench.questions(ROWS, replies(()), "new")
    for baseline in (bench.logs, bench.export("json")):
        assert compare(f"{baseline}#mockllm/old", f"{bench.logs}#mockllm/new").regressed
        assert not compare(f"{baseline}#mockllm/new", f"{bench.logs}#mockllm/old").regressed
    with pytest.raises(UserError, match=r"holds 2 runs \(mockllm/old, mockllm/new\)"):
        compare(f"{bench.logs}#other", f"{bench.logs}#mockllm/new")


def test_a_closed_pipe_is_no_regression(bench):
    log = bench.questions(ROWS, replies()).location
    closed, pipe = os.pipe()
    os.close(closed)
    program = Path(sys.executable).with_name("abstention-bench")
    assert subprocess.run([program, "compare", log, log], stdout=pipe).returncode == 0
    os.close(pipe)
