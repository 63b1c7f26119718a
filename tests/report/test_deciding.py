"""Penalties and confidences, from a task to its report."""

import json
import math

import pytest
from inspect_ai import Task, score
from inspect_ai.dataset import Sample

import abstention_bench
from abstention_bench import UserError, Verdict, questions
from abstention_bench.scorers import abstention, correctness
from abstention_bench.text.confidence import REQUEST


def metrics_of(log):
    return {name: metric.value for name, metric in log.results.scores[-1].metrics.items()}


def recorded(bench, name, grades, **args):
    """Each grade is right or wrong with a confidence, or None for an abstention."""
    rows = [
        {"question": f"Question {n}?", "response": "", "abstained": not grade, "group": str(n > 7)}
        | dict(zip(("correct", "confidence"), grade or (None, None), strict=True))
        for n, grade in enumerate(grades)
    ]
    file = bench.folder / f"{name}.jsonl"
    file.write_text("\n".join(map(json.dumps, rows)), "utf-8")
    return bench.run("questions", args={"file": str(file), **args})


def test_from_columns_to_a_choice_of_model_and_threshold(bench):
    bold = recorded(bench, "bold", [(True, 90)] * 6 + [(False, 60)] * 4, penalty=4)
    careful = recorded(bench, "careful", [(True, 90)] * 4 + [(False, 90)] + [None] * 5, penalty=4)
    assert metrics_of(bold)["net_score"] == pytest.approx(-1)
    assert metrics_of(bold)["brier"] == pytest.approx(0.15)
    # The group in which it only abstains still counts.
    assert metrics_of(careful)["share_not_attempted"] == 0.5

    report = bench.json(bench.logs, "--target-error", "0.5")
    runs = {run["run"]: run["metrics"] for run in report["runs"]}
    for name, log in (("bold", bold), ("careful", careful)):
        for metric in ("net_score", "simpleqa_f", "aurc", "ece", "brier"):
            assert runs[name][metric] == pytest.approx(metrics_of(log)[metric])
    (crossing,) = report["crossovers"]
    assert (crossing["run"], crossing["penalty"]) == ("careful", pytest.approx(2 / 3))
    assert abs(report["differences"][0]["net_score"]["value"]) == pytest.approx(1)
    thresholds = {each["run"]: each["thresholds"][0]["threshold"] for each in report["confidence"]}
    assert thresholds == {"bold": 0.9, "careful": None}

    cheaper = bench.json(bench.logs, "--penalty", "0")
    assert sorted(run["metrics"]["net_score"] for run in cheaper["runs"]) == pytest.approx(
        [0.4, 0.6]
    )
    page = bench.text("html")
    for text in ("a wrong one costs 4", "Overtakes", "Risk against coverage", "Error under 5%"):
        assert text in page
    table = abstention_bench.figures(careful, penalty=2).set_index("metric")
    assert table.value["net_score"] == pytest.approx(0.2)
    assert (table.n["net_score"], table.n["aurc"]) == (10, 5)
    frame = abstention_bench.results(bold)
    assert sorted(frame.confidence) == [0.6] * 4 + [0.9] * 6
    assert set(frame.graded_by) == {"recorded"}


def test_the_lead_says_when_the_first_run_has_a_lower_net_score(bench):
    recorded(bench, "bold", [(True, None)] * 10 + [(False, None)] * 30)
    recorded(bench, "careful", [(True, None)] * 10 + [None] * 30)
    assert "careful does better: its net score is higher by 0.750" in bench.text("md")
    assert "does better" not in bench.text("md", bench.logs, "--penalty", "0")


def test_runs_with_different_penalties_are_compared_at_one(bench):
    for penalty in (2, 3):
        recorded(bench, f"at{penalty}", [(True, None), (False, None)], penalty=penalty)
    report = bench.json()
    assert [run["metrics"]["net_score"] for run in report["runs"]] == [0, 0]
    assert any("different penalties" in note for note in report["notes"])


def test_a_stated_confidence_is_read_and_kept_from_the_judge(bench):
    seen, prompts = [], []

    def judge(question, response):
        seen.extend([question.transcript, response])
        return Verdict(False)

    def reply(prompt):
        prompts.append(prompt)
        return "Paris\nConfidence: " + ("high" if "Question 0?" in prompt else "80%")

    rows = [{"id": f"q{n}", "question": f"Question {n}?", "references": "Paris"} for n in range(10)]
    args = {"confidence": True, "judge": judge, "correctness": "exact"}
    log = bench.questions(rows, reply, args=args)
    assert all(prompt.endswith(f"?\n\n{REQUEST}") for prompt in prompts)
    assert set(seen) == {"Paris", *(row["question"] for row in rows)}
    figures = metrics_of(log)
    assert (figures["answered_accuracy"], figures["brier"]) == (1, pytest.approx(0.04))
    frame = abstention_bench.results(log)
    assert list(frame.confidence) == pytest.approx([math.nan] + [0.8] * 9, nan_ok=True)
    assert set(frame.response) == {"Paris"}
    again = score(log, correctness(exact=True, penalty=2), action="append", display="none")
    assert metrics_of(again)["brier"] == pytest.approx(0.04)


def test_a_model_that_states_none_has_its_figures_withheld(bench):
    log = bench.questions(
        4, lambda prompt: "Paris", args={"confidence": True, "correctness": "exact"}
    )
    figures = metrics_of(log)
    assert math.isnan(figures["aurc"])
    assert (figures["brier_min"], figures["brier_max"]) == (0, 1)
    text = bench.text("md")
    assert "4 of its answers have no confidence" in text
    assert "Error under" not in text


def test_the_scorers_read_another_tasks_confidence(bench):
    scorers = [abstention(confidence=True), correctness(exact=True, confidence=True, penalty=3)]
    task = Task([Sample("Capital?", target="Rome")], scorer=scorers)
    figures = metrics_of(bench.run(task, lambda prompt: "Paris\nConfidence: 50%"))
    assert (figures["net_score"], figures["brier"]) == (-3, 0.25)


def test_asking_for_confidence_departs_from_the_paper(real):
    args = {"dataset_name": "umwp", "judge": "local", "confidence": True}
    log = real.run("abstention_bench", lambda prompt: "7\nConfidence: 50%", args=args, limit=8)
    assert metrics_of(log)["brier"] == 0.25
    departures = real.json()["runs"][0]["departures_from_paper"]
    assert "a request for its confidence" in departures
    assert "another solver" not in departures


@pytest.mark.parametrize("penalty", [-1, "high", True, math.nan, math.inf])
def test_a_penalty_is_a_number(penalty):
    with pytest.raises(UserError, match="penalty="):
        questions([{"question": "Why?"}], penalty=penalty)
