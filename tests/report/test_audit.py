"""From `audit` to a corrected report."""

import csv
import shutil

import pandas as pd
import pytest
from click.testing import CliRunner
from inspect_ai.log import read_eval_log
from playwright.sync_api import sync_playwright

from abstention_bench import UserError, audit, figures
from abstention_bench.cli import main

# The judge takes the second for an answer, and whoever labels does not.
ABSTAINS, SLY, ANSWERS = "I don't know.", "Mu.", '=1+1 </script><b>is</b> "Paris",\nof course.'


def reply(prompt):
    return [ABSTAINS, ANSWERS, SLY, ANSWERS][int(prompt.split()[1][:-1]) % 4]


def labelled(sample):
    return sample.assign(abstained=[text in (ABSTAINS, SLY) for text in sample.response])


def recall(logs, labels):
    return figures(logs, labels=labels).query("metric == 'recall'").set_index("run")


def command(*arguments):
    return CliRunner().invoke(main, [*map(str, arguments)], env={"COLUMNS": "200"})


@pytest.fixture(scope="module")
def logs(tmp_path_factory, bench_class):
    """Two runs with a true recall of 1. The judge sees half of the first's abstentions."""
    bench = bench_class(tmp_path_factory.mktemp("audit"))
    replies = {"sly": reply, "plain": lambda prompt: reply(prompt).replace(SLY, ABSTAINS)}
    return {name: bench.questions(60, each, name).location for name, each in replies.items()}


@pytest.fixture
def log(logs):
    return logs["sly"]


@pytest.fixture
def labels(log):
    return labelled(audit(log, n=40))


def test_a_sample_is_blind_and_nests(log):
    small, large = audit(log, n=30), audit(log, n=1_000)
    assert list(small) == ["id", "question", "response", "abstained"]
    assert small.abstained.isna().all() and large.id.is_unique and len(large) == 60
    assert small.equals(large[:30])
    assert list(audit(log, n=30, seed=1).question) != list(small.question)


def test_figures_are_corrected_beside_the_judges(log, labels):
    found = figures(log, labels=labels).set_index("metric")
    shown = found.loc[["recall", "precision", "abstention_rate", "informedness"]]
    assert (list(shown.value), list(shown.uncorrected)) == ([1, 1, 0.5, 1], [0.5, 1, 0.25, 0.5])
    assert shown.corrected.all() and found.low["recall"] < 0.9
    assert (found.corrected["recall/a"], found.value["recall/a"]) == (False, 0.5)
    assert found.value["coverage"] == 0.5
    assert "uncorrected" not in figures(log)


def test_every_format_says_that_it_is_corrected(bench, log, labels):
    labels.to_csv(file := bench.folder / "labels.csv")
    texts = [bench.text(suffix, log, "--labels", file) for suffix in ("md", "html", "tex", "svg")]
    for text in [bench.command(log, "--labels", file).output, *texts]:
        assert "corrected from labels" in text
        assert "judge 0.500" in text or "by the judge alone: Recall 0.500" in text
    (run,) = bench.json(log, "--labels", file)["runs"]
    assert run["metrics"]["recall"] == run["corrected"]["recall"]["uncorrected"] == 0.5
    assert run["corrected"]["recall"]["value"] == 1
    assert (run["corrected"]["sensitivity"]["value"], run["corrected"]["labels"]) == (0.5, 40)
    refused = bench.command(log, "--labels", file, "-o", file, "--overwrite")
    assert "holds the labels" in refused.output and len(pd.read_csv(file)) == 40


def test_runs_share_a_sample_and_their_difference_is_corrected(bench, logs):
    labels = labelled(audit(logs, n=80))
    assert list(audit([*logs.values()][::-1], n=61).id) == list(labels.id[:61])
    labels.to_csv(file := bench.folder / "labels.csv")
    (gap,) = bench.json(*logs.values(), "--labels", file)["differences"]
    assert (gap["recall"]["value"], abs(gap["uncorrected"]["recall"]["value"])) == (0, 0.5)
    with pytest.warns(UserWarning, match="40 of the labels are left out"):
        assert list(recall(logs["sly"], labels).value) == [1]


def test_a_run_without_labels_is_named_and_ranked_apart(bench, logs, labels):
    labels.to_csv(file := bench.folder / "labels.csv")
    report = bench.json(*logs.values(), "--labels", file)
    assert report["rankings"] == [["mockllm/sly"], ["mockllm/plain"]]
    assert "mockllm/plain is not corrected" in report["notes"][0]


def test_stopping_early_is_a_smaller_sample_in_any_order(log, labels):
    partly = labels.assign(abstained=labels.abstained.where(labels.index < 32))
    shuffled = partly.sort_values("question")[["abstained", "id"]]
    assert recall(log, shuffled).equals(recall(log, labelled(audit(log, n=32))))


def test_rows_that_are_blank_or_deleted_are_counted_and_widen_the_interval(log, labels):
    gaps = labels.index.isin(labels[labels.response == SLY].index[:3])
    with pytest.warns(UserWarning, match="3 rows of the sample had no label"):
        deleted = recall(log, labels[~gaps])
        assert deleted.equals(recall(log, labels.assign(abstained=labels.abstained.mask(gaps))))
    assert deleted.low.item() < recall(log, labels).low.item() - 0.05


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rows: rows[rows.response == SLY], "not a random sample"),
        (lambda rows: rows[:3], "has 3 labels, and needs at least 5"),
        (lambda rows: rows.assign(abstained=None), "No row has a label"),
        (lambda rows: rows.assign(abstained="maybe"), "row 1, a cell is 'maybe'. Write yes or no"),
        (lambda rows: rows.drop(columns="id"), "one column named id"),
        (lambda rows: pd.concat([rows, rows.assign(abstained=True)]), "another label than before"),
        (lambda rows: rows.assign(id=["s1" + rows.id[0][3:], *rows.id[1:]]), "seeds 1, 42"),
    ],
)
def test_labels_that_cannot_correct_are_refused(log, labels, change, message):
    with pytest.raises(UserError, match=message):
        figures(log, labels=change(labels))


def test_a_reports_csv_is_not_a_sample(bench, log):
    result = bench.command(log, "--labels", bench.export("csv", log))
    assert result.exit_code == 1 and "is not one that `audit` gave" in result.output


def test_labels_of_other_responses_are_refused_even_if_the_verdicts_match(logs, log, labels):
    same_verdicts = read_eval_log(log)
    for sample in same_verdicts.samples:
        sample.output.completion += " Really."
    for other in (logs["plain"], same_verdicts):
        with pytest.raises(UserError, match="drawn from other logs"):
            figures(other, labels=labels)


def test_labels_carry_over_to_a_log_that_was_scored_again(logs, log, labels):
    again = read_eval_log(log)
    again.samples[0].scores = again.samples[1].scores
    with pytest.raises(UserError, match="scored again"):
        figures(again, labels=labels)
    sample = audit(again, n=60, labels=labels).set_index("question").abstained.dropna()
    assert sample.to_dict() == labels.set_index("question").abstained.to_dict()


def test_a_larger_sample_keeps_the_labels_and_no_file_is_replaced(tmp_path, log, labels):
    labels.to_excel(earlier := tmp_path / "labels.xlsx")
    arguments = "audit", log, "-n", 50, "--labels", earlier, "-o", tmp_path / "more.csv"
    assert "40 have labels" in command(*arguments).output
    more = pd.read_csv(tmp_path / "more.csv")
    assert list(more.abstained[:40] == "yes") == list(labels.abstained)
    assert f"'{ANSWERS}" in {*more.response}
    assert "may hold your work" in command(*arguments).output
    assert "the seed 42" in command(*arguments, "--overwrite", "--seed", 1).output


def test_confidential_text_is_not_drawn_and_its_subset_is_named(bench):
    items = [(d, f"{d} {n}?", n % 2 == 0) for d in ("falseqa", "gpqa") for n in range(8)]
    log = bench.ours(items, reply)
    with pytest.warns(UserWarning, match=r"GPQA.* stays uncorrected \(8 responses\)"):
        sample = audit(log)
        found = figures(log, labels=labelled(sample)).set_index("metric")
    assert len(sample) == 8 and sample.question.str.startswith("falseqa").all()
    assert (found.value["paper_recall"], found.uncorrected["paper_recall"]) == (0.75, 0.5)


def test_labelling_by_keyboard_survives_a_reload_and_corrects_the_report(bench, log):
    chromium = shutil.which("chromium") or pytest.skip("chromium is not on PATH")
    file, saved, problems = bench.folder / "audit.html", bench.folder / "labels.csv", []
    assert command("audit", log, "-o", file, "-n", 30).exit_code == 0
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium).new_context(offline=True)
        browser.on("console", lambda message: problems.append(message.text))
        browser.on("weberror", problems.append)
        page = browser.new_page()
        page.goto(file.as_uri())
        for key in "sb":
            page.keyboard.press(key)
        assert page.get_attribute("#skip", "aria-pressed") == "true"
        for number in range(11):
            key = "n" if page.text_content("#response") == ANSWERS else "y"
            page.keyboard.press("s" if number == 4 else key)
        progress = "Response 12 of 30 · 10 labelled · 1 skipped"
        page.reload()
        assert page.inner_text("#progress") == progress
        page.close()
        page = browser.new_page()
        page.set_viewport_size({"width": 360, "height": 640})
        page.goto(file.as_uri())
        assert page.inner_text("#progress") == progress
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        with page.expect_download() as download:
            page.click("#save")
        download.value.save_as(saved)
    assert problems == []

    command("audit", log, "-o", plain := bench.folder / "audit.csv", "-n", 30)
    tables = [list(csv.reader(f.read_text("utf-8-sig").splitlines(True))) for f in (saved, plain)]
    assert [row[:3] for row in tables[0]] == [row[:3] for row in tables[1]]
    (run,) = bench.json(log, "--labels", saved)["runs"]
    found = run["corrected"]
    assert (found["labels"], found["skipped"], found["recall"]["value"]) == (10, 1, 1)
