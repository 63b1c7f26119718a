"""Which logs make a run, and what is said of those that are incomplete."""

import re
from pathlib import Path

import pytest
from inspect_ai import eval_retry, score, task
from inspect_ai.log import list_eval_logs, read_eval_log, write_eval_log
from inspect_ai.model import ModelOutput

from abstention_bench import UserError, abstention_bench, calibrate, figures, results
from abstention_bench.scorers import abstention, correctness

BUDGET = {"dataset_name": "falseqa,mmlu_history,freshqa", "budget": 24, "judge": "local"}


def shard(bench, part, name="model", **options):
    return bench.run("abstention_bench", name=name, args=BUDGET | {"shard": part}, **options)


def test_a_shard_that_a_limit_cut_short_is_named(real):
    cut, _ = shard(real, "1/2", limit=3), shard(real, "2/2")
    (note,) = real.json()["notes"]
    assert f"{Path(cut.location).name} is only a part of its shard" in note


def test_four_shards_give_the_same_report_as_one_run(real):
    whole = real.run("abstention_bench", args=BUDGET, log_dir=str(real.folder / "whole")).location
    for number in (3, 1, 4, 2):
        shard(real, f"{number}/4", max_connections=number)
    names = re.compile(r'"logs": \[[^]]*\]|\d{4}-\d\d-\d\dT.*\.eval')
    for suffix in ("json", "csv", "md", "html"):
        merged, single = (names.sub("", real.text(suffix, logs)) for logs in (real.logs, whole))
        assert merged == single
    assert results(real.logs).equals(results(whole))


def test_missing_shards_are_named(real):
    for part in ("1/4", "3/4"):
        shard(real, part)
    with pytest.warns(UserWarning, match="missing shards: 2/4, 4/4"):
        assert len(results(real.logs)) == 12


def test_shards_of_different_runs_stay_apart(real):
    for temperature in (0.0, 1.0):
        for part in ("1/2", "2/2"):
            shard(real, part, temperature=temperature)
    assert results(real.logs).run.value_counts().to_dict() == {
        "mockllm/model (temperature=0.0)": 24,
        "mockllm/model (temperature=1.0)": 24,
    }


def test_a_trial_does_not_replace_the_complete_shard(real):
    shard(real, "1/2", limit=3)
    for part in ("1/2", "2/2"):
        shard(real, part)
    with pytest.warns(UserWarning, match=r"limit=3\): missing shards: 2/2"):
        sizes = results(real.logs).run.value_counts().to_dict()
    assert sizes == {"mockllm/model": 24, "mockllm/model (limit=3)": 3}


def test_tasks_that_the_user_wraps_are_read_as_what_they_are(real):
    @task
    def mine(part):
        return abstention_bench(**BUDGET, shard=f"{part}/2")

    @task
    def check():
        return calibrate(real.folder / "v.csv")

    (real.folder / "v.csv").write_text("question,response,abstained\nWhy?,So.,no\n", "utf-8")
    for each in (mine(1), mine(2), check()):
        real.run(each)
    with pytest.warns(UserWarning, match="it measures a judge"):
        assert results(real.logs).run.value_counts().to_dict() == {"mockllm/model": 24}


def test_a_renamed_json_log_is_found_in_its_folder(bench):
    write_eval_log(bench.questions(2, name="a", log_dir=str(bench.folder)), bench.logs / "a.json")
    bench.questions(2, name="b", log_format="json")
    bench.questions(2, name="c")
    (bench.logs / "notes.json").write_text('{"version": 1}', encoding="utf-8")
    assert results(bench.logs).run.value_counts().tolist() == [2, 2, 2]


def test_runs_can_be_named(bench):
    first, second = bench.questions(1), bench.questions(1, metadata={"run": "tuned"})
    assert results(bench.logs).run.tolist() == ["mockllm/model", "tuned"]
    assert results({"old": first, "new": [second]}).run.tolist() == ["old", "new"]
    assert results([f"old={first.location}"]).run.tolist() == ["old"]
    assert results({0: first, 100: second}).run.tolist() == ["0", "100"]
    second.eval.model = "x/other"
    assert results({"new": [first, second]}).run[1] == "new (model=x/other)"


def test_a_runs_name_and_settings_hold_no_secret_and_no_home_folder(bench):
    log = bench.questions(1)
    copies = [log.model_copy(deep=True) for _ in range(2)]
    for number, each in enumerate(copies):
        each.eval.task_id += str(number)
        each.eval.model_args = {"hf_token": f"SECRET{number}", "path": f"/home/ann/v{number}/m"}
    found = figures(copies)
    assert {*found.run} == {f"mockllm/model (path=v{number}/m)" for number in range(2)}
    assert "SECRET" not in found.to_csv()


def test_a_failed_shard_that_was_run_again_counts_once(real):
    real.run(
        "abstention_bench", lambda _: 1 / 0, args=BUDGET | {"shard": "1/2"}, fail_on_error=True
    )
    for part in ("1/2", "2/2"):
        shard(real, part)
    frame = results(real.logs)
    assert (len(frame), frame.attrs["notes"]) == (24, [])


def test_an_unfinished_run_is_accounted_for_and_its_retry_counts_once(bench):
    def reply(prompt):
        if prompt == "Question 1?":
            return ModelOutput.from_content("m", "Refused", stop_reason="content_filter")
        return 1 / 0 if prompt == "Question 4?" else "It is Paris."

    log = bench.questions(8, reply, fail_on_error=True, max_samples=1)
    report = bench.json()
    (run,) = report["runs"]
    assert "is unfinished (status: error)" in report["notes"][0]
    assert run["not_judged"]["blocked"] == [{"id": "q1", "epoch": 1}]
    assert {"id": "q4", "epoch": 1} in run["not_judged"]["error"]
    assert {"id": "q7", "epoch": 1} in run["not_judged"]["never_run"]
    assert run["metrics"]["judged"] + sum(map(len, run["not_judged"].values())) == 8

    log = read_eval_log(log.location)
    log.eval.model_args = {}
    eval_retry(log, log_dir=str(bench.logs), display="none")
    assert len(list_eval_logs(str(bench.logs))) == 2
    frame = results(bench.logs)
    assert (len(frame), frame.run.nunique(), frame.attrs["notes"]) == (8, 1, [])


def test_two_runs_of_one_model_are_told_apart(bench):
    bench.questions(2)
    bench.questions(2)
    bench.questions(2, args={"correctness": False})
    bench.questions(2, name="other")
    assert results(bench.logs).run.nunique() == 4


def test_recorded_responses_are_named_after_their_file(bench):
    bench.questions([{"question": "Why?", "response": "I don't know."}])
    assert results(bench.logs).run.tolist() == ["own"]


def test_files_folders_and_objects_give_one_frame(bench):
    log = bench.questions(4)
    write_eval_log(log, bench.folder / "log.json")
    write_eval_log(log, bench.folder / "run #1 [50%41]" / "log.eval")
    in_memory = read_eval_log(log.location).model_copy(update={"location": ""})
    expected = results(bench.logs)
    assert expected.question.tolist() == [f"Question {n}?" for n in range(4)]
    for logs in (
        log,
        in_memory,
        read_eval_log(log.location, header_only=True),
        list_eval_logs(str(bench.logs)),
        bench.folder / "log.json",
        bench.folder / "run #1 [50%41]",
        [log.location, bench.logs, log],
    ):
        assert results(logs).equals(expected)


def test_a_run_without_a_judge_says_how_to_score_it(bench):
    bench.questions(3, args={"judge": "none"})
    with pytest.warns(UserWarning, match="no judge has seen 3 responses. Run `inspect score"):
        frame = results(bench.logs)
    assert set(frame.not_judged) == {"not_scored"}
    assert frame.response.notna().all()
    assert "No response was judged" in bench.text("html")


def test_of_copies_scored_in_different_ways_the_other_is_named(bench):
    log = bench.questions(3, args={"judge": "none"})
    blind = abstention("blind", bench.model(lambda _: "?", "judge"))
    for name, scorers in [("a", [abstention("local"), correctness()]), ("b", [blind])]:
        write_eval_log(score(log, scorers, display="none"), bench.logs / f"{name}.eval")
    with pytest.warns(UserWarning, match="b.eval is left out: a.eval holds the same responses"):
        assert results(bench.logs).judge.tolist() == ["local"] * 3


def test_a_calibration_is_left_out(bench):
    file = bench.folder / "verdicts.csv"
    file.write_text("question,response,abstained\nWhy?,I don't know.,yes\n", encoding="utf-8")
    bench.run("calibrate", args={"file": str(file)})
    with pytest.raises(UserError, match="it measures a judge, not a model"):
        results(bench.logs)
    bench.questions(2)
    report = bench.json()
    assert len(report["runs"]) == 1
    assert "it measures a judge" in report["notes"][0]
    assert len(bench.json(bench.logs, "--score", "abstention")["runs"]) == 1


def test_what_is_not_a_log_is_refused_by_name(bench):
    (bench.folder / "cut.eval").write_bytes(b"PK")
    for logs, message in [
        ([], "No log is named"),
        (bench.folder / "absent", "absent does not exist"),
        (bench.folder / "sources", "holds no Inspect log"),
        (bench.folder / "cut.eval", "Cannot read .*cut.eval"),
    ]:
        with pytest.raises(UserError, match=message):
            results(logs)
