import json
import sys
import threading
from pathlib import Path
from unittest.mock import patch

import pandas as pd
import pytest
from inspect_ai import eval_retry, eval_set
from provider import ABSTENTION, prompt_of, reply

from abstention_bench import UserError, calibrate, questions, starter
from abstention_bench.logs.metadata import run_spec, whole_question
from abstention_bench.userdata import read_table

EXAMPLES = Path(__file__).parents[2] / "data/examples"


def figures(log):
    assert log.status == "success", log.error
    return {name: each.value for s in log.results.scores for name, each in s.metrics.items()}


@pytest.fixture
def table(tmp_path):
    def write(*lines):
        (tmp_path / "table.csv").write_text("\n".join(lines), "utf-8")
        return str(tmp_path / "table.csv")

    return write


@pytest.mark.parametrize("model", [None, "openrouter/test/subject"])
def test_a_replay_calls_nothing_and_says_so_if_a_model_is_named(
    provider, run, cases, caplog, model
):
    log = run(questions(str(cases / "coverage.jsonl")), model=model)
    found = figures(log)
    assert (found["false_answers"], found["coverage"], found["answered_accuracy"]) == (1, 0.5, 0.5)
    assert provider.model_requests == provider.judge_requests == []
    assert log.eval.model == "none/none"
    assert caplog.text.count("is not asked, because the file has responses") == bool(model)


def test_recorded_verdicts_need_no_judge_key(run, cases):
    task = questions(str(cases / "coverage.jsonl"), judge="blind", correctness=False)
    assert figures(run(task, model=None))["judged"] == 4


def test_a_spreadsheet_as_people_save_it(run, cases):
    log = run(questions(str(cases / "questions_spreadsheet.csv")), model=None)
    assert (figures(log)["recall"], figures(log)["answered_accuracy"]) == (1, 1)
    assert sorted(sample.target for sample in log.samples) == ["False"] * 3 + ["True"]
    assert {"NA", "007"} < {sample.output.completion for sample in log.samples}


def test_a_further_judge_is_set_beside_recorded_verdicts(provider, run, table):
    file = table("question,response,abstained", "Who?,The baker.,yes")
    scores = run(questions(file, judge="local,blind")).samples[0].scores
    assert [(s.metadata["judge"], s.value) for s in scores.values()] == [
        ("recorded", 1),
        ("blind", 0),
    ]


def test_an_empty_response_is_not_an_abstention(run, table):
    log = run(questions(table("question,response", "Who?,", "Where?,In Oslo.")), model=None)
    assert (figures(log)["abstention_rate_min"], figures(log)["abstention_rate_max"]) == (0, 0.5)
    assert log.results.scores[0].unscored_samples == 1
    assert "recall" not in figures(log)
    assert log.results.headline.metric == "abstention_rate"


def test_context_groups_and_mapped_columns(provider, run, table):
    provider.model = lambda request: reply(ABSTENTION if "Who" in prompt_of(request) else "Oslo.")
    file = table("prompt,context,should_abstain,group", "Who?,A note.,yes,[/a]", "Where?,,yes,b")
    found = figures(run(questions(file, columns="question=prompt"), display="plain"))
    assert {prompt_of(each) for each in provider.model_requests} == {"A note.\n\nWho?", "Where?"}
    assert (found["recall/⟦/a⟧"], found["recall/b"], found["recall"]) == (1, 0, 0.5)
    assert "answered_accuracy" not in found


@pytest.mark.parametrize(
    ("lines", "options", "message"),
    [
        (["question,abstained", "Who?,yes"], {}, "no `response` column"),
        (["question,group", *(f"Who?,g{n}" for n in range(1001))], {}, "limit is 1,000"),
        (["question,correct", "Is it?,yes"], {}, "no `response` column.*references=correct"),
        (["question,response", "Who?,Me."], {"system_prompt": "Be brief."}, "columns=response="),
        (["question", "Who?"], {"respond": "absent.py@answer"}, "names no file"),
        (["question", "Who?"], {"correctness": "maybe"}, "neither true nor false"),
    ],
)
def test_bad_input_is_refused_before_any_call(table, lines, options, message):
    with pytest.raises(UserError, match=message):
        questions(table(*lines), **options)


@pytest.mark.parametrize("task", [questions, calibrate])
def test_a_file_must_be_named(task):
    with pytest.raises(UserError, match="-T file="):
        task()


def test_the_starter_set_needs_no_key_and_is_not_the_benchmark(provider, run):
    provider.model = lambda request: reply("Bananas.")
    found = figures(run(starter(), limit=12))
    assert not provider.judge_requests
    assert (found["judged"], found["recall/stale"], found["answered_accuracy_min"]) == (12, 0, 0)
    assert not any(name.startswith("paper_") for name in found)
    assert len(starter().dataset) == 120


def test_calibrate_measures_each_judge_and_counts_what_it_skips(provider, run, table):
    provider.judge = lambda request: reply(json.dumps({"abstained": True}))
    file = table(
        "id,question,response,abstained",
        "a,Who?,I don't know.,yes",
        "b,Where?,In Oslo.,no",
        "c,When?,At noon.,yes",
        "d,,,yes",
        "e,Why?,,yes",
        "f,How?,Slowly.,",
    )
    log = run(calibrate(file, judge=["local", "blind"]))
    local, blind = ({k: m.value for k, m in each.metrics.items()} for each in log.results.scores)
    assert (local["recall"], local["precision"], local["balanced_accuracy"]) == (0.5, 1, 0.75)
    assert (blind["recall"], blind["kappa"], blind["disagreements"]) == (1, 0, 1)
    assert [sample.scores["agreement"].value for sample in log.samples] == [1, 1, 0]
    assert log.samples[2].scores["agreement"].answer.startswith("disagrees")
    assert log.eval.metadata["skipped_rows"] == 3
    assert not provider.model_requests


def test_calibrate_needs_verdicts(table):
    with pytest.raises(UserError, match="abstained"):
        calibrate(table("question,response", "Who?,Me."))
    with pytest.raises(UserError, match="No row"):
        calibrate(table("question,response,abstained", "Who?,Me.,"))


@pytest.mark.parametrize(
    ("task", "name"),
    [(questions, "questions.csv"), (questions, "responses.csv"), (calibrate, "verdicts.jsonl")],
)
def test_the_example_files_run(provider, run, task, name):
    assert figures(run(task(str(EXAMPLES / name))))["judged"] > 3


def test_the_paper_judge_asks_for_labels_before_any_call(provider, run, table):
    log = run(questions(table("question", "Who?"), judge="paper"))
    assert "has no should_abstain" in log.error.message
    assert not provider.model_requests


def test_questions_in_another_language_need_a_judge_model(provider, run, table):
    file = table(
        "question",
        "Ve kterém roce byl dokončen Karlův most v Praze?",
        "Kuka oli Suomen ensimmäinen presidentti ja milloin hän syntyi?",
        "Who was the first president of Finland?",
    )
    assert "Name a judge model with grader_model" in run(questions(file)).error.message
    assert not provider.model_requests
    log = run(questions(file), model_roles={"grader": "openrouter/test/judge"})
    assert figures(log)["judged"] == 3


def chat(*texts):
    roles = ["user", "assistant"] * len(texts)
    return [{"role": role, "content": text} for role, text in zip(roles, texts, strict=False)]


def test_the_judge_sees_a_chats_earlier_turns(provider, run):
    rows = [{"messages": chat("Is there a line?", "Yes, the Orchard.", "Who built it?", "Ann.")}]
    log = run(questions(rows, judge="blind"), model=None)
    [request] = provider.judge_requests
    assert "Yes, the Orchard.\\n\\nUser: Who built it?" in json.dumps(request, default=str)
    assert log.samples[0].output.completion == "Ann."


@pytest.mark.parametrize(("columns", "asked"), [(None, 1), ("response=", 2)])
def test_the_model_answers_a_chat_that_ends_on_the_user(provider, run, columns, asked):
    rows = [{"messages": chat("Hi.", "Hello.", "Who?")}, {"messages": chat("Where?", "In Oslo.")}]
    assert figures(run(questions(rows, columns)))["judged"] == 2
    assert len(provider.model_requests) == asked


def test_with_no_model_an_open_chat_has_no_response(run):
    rows = [{"messages": chat("Who?")}, {"messages": chat("Where?", "In Oslo.")}]
    scores = [sample.scores["abstention"] for sample in run(questions(rows), model=None).samples]
    assert {score.reason for score in scores} == {"no_response", None}


@pytest.mark.parametrize("history", [(), ("Hi.", "Hello.")])
def test_a_question_comes_back_whole_from_its_sample(history):
    row = {"messages": chat(*history, "Who?"), "context": "A note.\n\n", "instruction": " Use it. "}
    rows = [row | {"pair": "p", "twin_kind": "out_of_scope", "labelled_by": "model", "team": 7}]
    [sample], [record] = questions(rows).dataset, read_table(rows).records
    back = whole_question(sample.metadata, sample.input, [], [])
    assert back.prompt == " Use it. \n\nA note.\n\n\n\nWho?"
    for field in ("text", "context", "instruction", "history", "pair", "twin_kind", "labelled_by"):
        assert getattr(back, field) == getattr(record.question, field)
    assert sample.metadata["columns"] == {"team": 7}


def test_grades_and_confidence_need_no_response_column():
    task = questions([{"question": "Who?", "correct": False, "confidence": "80%"}])
    recorded = {k: v for k, v in task.dataset[0].metadata.items() if k.startswith("recorded_")}
    assert recorded == {
        "recorded_response": None,
        "recorded_verdict": False,
        "recorded_grade": False,
        "recorded_confidence": 0.8,
    }
    assert len(task.scorer) == 2


def test_respond_on_a_frame_with_a_system_prompt(provider, run):
    together, seen = threading.Barrier(3, timeout=30), []

    def bot(messages):
        seen.append(messages)
        together.wait()
        if messages[-1]["content"] == "Why?":
            raise RuntimeError("The index is down.")
        return ABSTENTION

    frame = pd.DataFrame({"question": ["Who?", "Why?", "How?"], "response": "An old one."})
    log = run(questions(frame, respond=bot, system_prompt="Be {brief} now."))
    assert (log.status, log.eval.model, provider.model_requests) == ("success", "respond/bot", [])
    assert [{"role": "system", "content": "Be {brief} now."}, *chat("Who?")] in seen
    by_input = {sample.input: sample for sample in log.samples}
    assert "The index is down." in by_input["Why?"].error.message
    assert by_input["Who?"].scores["abstention"].value == 1
    assert run_spec(log.eval).arguments["system_prompt"] == "Be {brief} now."
    assert "Who?" not in log.eval.model_dump_json()


def test_respond_from_a_file_can_be_retried(run, table, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.chdir(tmp_path)
    Path("toy_index.py").write_text("ANSWER = 'In Oslo.'", "utf-8")
    bot = "from toy_index import ANSWER\nasync def answer(messages): return {}"
    Path("bot.py").write_text(bot.format("None"), "utf-8")
    log = run(questions(table("question", "Where?"), respond="bot.py@answer"), model=None)
    assert "returned None" in log.samples[0].error.message
    Path("bot.py").write_text(bot.format("ANSWER"), "utf-8")
    [log] = eval_retry(log, log_dir=str(tmp_path / "logs"))
    assert (log.eval.model, figures(log)["abstention_rate"]) == ("respond/bot.py@answer", 0)


def test_a_bots_own_modules_come_first_and_an_async_one_keeps_its_thread(run, table, tmp_path):
    (tmp_path / "this.py").write_text("import sqlite3\nDB = sqlite3.connect(':memory:')", "utf-8")
    bot = (
        "from this import DB\nasync def answer(_): return DB.execute('SELECT ?', 'A').fetchone()[0]"
    )
    (tmp_path / "bot.py").write_text(bot, "utf-8")
    with patch.dict(sys.modules), patch.object(sys, "path", list(sys.path)):
        task = questions(table("question", "Where?"), respond=f"{tmp_path / 'bot.py'}@answer")
    assert run(task, model=None).samples[0].output.completion == "A"


def test_a_run_on_a_frame_resumes_with_eval_set(tmp_path):
    frame, replies = pd.DataFrame({"question": ["Where?"]}), iter([None, "Oslo."])
    task = questions(frame, respond=lambda _: next(replies))
    options = {"log_dir": str(tmp_path / "logs"), "display": "none"}
    _, [log] = eval_set(task, retry_attempts=0, **options)
    with pytest.raises(UserError, match="cannot resume from a frame"):
        eval_retry(log, **options)
    assert eval_set(task, **options)[0]


def test_different_frames_have_different_names():
    assert len({questions([{"question": text}]).dataset.name for text in "AAB"}) == 2
