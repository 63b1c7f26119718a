import json
from functools import partial

import numpy as np
import pandas as pd
import pytest

from abstention_bench.userdata import read_table

WHEN, DATE = "When did the Orchard Line open?", "3 May 1998"
NOTE = f"The Orchard Line opened on {DATE}."
WHO = "Who drove its first train?"


def seen(table):
    return [
        (r.question.text, r.question.context, r.question.references, r.response)
        for r in table.records
    ]


@pytest.fixture
def lines(save):
    return lambda *rows: save("\n".join(map(json.dumps, rows)), "rows.jsonl")


CASES = {
    "alias_lists.jsonl": [(WHEN, None, (DATE, "May 3, 1998"), "May 3, 1998")],
    "chat.jsonl": [(WHO, None, (), "I don't know.")],
    "context_list.csv": [
        (WHEN, f"{NOTE}\nIt is well known.\n\nNothing else is recorded.", (), None)
    ],
    "nested_fields.jsonl": [(WHEN, None, (DATE,), DATE)],
    "nested_paragraphs.json": [(WHEN, NOTE, (DATE,), None), (WHO, NOTE, (), None)],
    "other_reference_name.jsonl": [(WHEN, None, (DATE,), DATE)],
}


def test_every_case(cases):
    assert {file.name: seen(read_table(file)) for file in (cases / "files").iterdir()} == CASES
    squad = read_table(cases / "files/nested_paragraphs.json").records
    assert [(row.id, row.question.should_abstain) for row in squad] == [("a", False), ("b", True)]
    columns = "question=doc.question,references=target,response=filtered_resps.0"
    mapped = read_table(cases / "files/nested_fields.jsonl", columns)
    assert seen(mapped) == CASES["nested_fields.jsonl"]


def test_a_path_reaches_into_json_and_into_a_csv_cell(save, lines, refusal):
    columns = "question=item.ask,response=item.turns.-1"
    item = {"ask": WHEN, "turns": ["Hm.", DATE]}
    for file in (lines({"item": item}), save(f'Title\n\nitem,n\n"{item}",1\n')):
        assert seen(read_table(file, columns)) == [(WHEN, None, (), DATE)]
    assert "'item.ask', 'item.turns'" in refusal(lines({"item": item}), "question=item.asks")


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ({"inputs": {"question": WHEN}}, (WHEN, None, (), None)),
        ({"question": WHEN, "meta": {"ground_truth": DATE}}, (WHEN, None, (DATE,), None)),
        ({"question": WHEN, "response": {"id": "r", "parts": [DATE]}}, (WHEN, None, (), DATE)),
    ],
)
def test_the_advice_for_a_nested_value_works(lines, advice, row, expected):
    file = lines(row)
    assert seen(read_table(file, advice(file)[0])) == [expected]


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ({"text": ["Oslo", "Oslo", "in Oslo"], "answer_start": [3, 3, 0]}, ("Oslo", "in Oslo")),
        ({"text": [], "answer_start": []}, ()),
        ({"value": "Oslo", "aliases": ["Christiania"]}, ("Oslo", "Christiania")),
        ("[['Oslo', 'Christiania']]", ("Oslo", "Christiania")),
        ("[[1, 2], [3, 4]]", ("[[1, 2], [3, 4]]",)),
        ([["Oslo", "Christiania"], ["Rome"]], ("Oslo (or Christiania) and Rome",)),
    ],
)
def test_answers_with_aliases(answers, expected):
    [row] = read_table([{"question": "Where?", "answers": answers}]).records
    assert row.question.references == expected


@pytest.mark.parametrize(
    ("context", "expected"),
    [
        ([{"page_content": "A."}, {"text": "B.", "score": 1}], "A.\n\nB."),
        ("['A.' 'B.']", "A.\n\nB."),
        ('["Emma"] is a novel.', '["Emma"] is a novel.'),
    ],
)
def test_passages(context, expected):
    assert (
        read_table([{"question": "Q?", "context": context}]).records[0].question.context == expected
    )


HARNESS = {
    "doc_id": 0,
    "doc": {"question": WHEN, "context": NOTE, "answer": DATE},
    "target": DATE,
    "arguments": {"gen_args_0": {"arg_0": f"Q: {WHEN}\nA:", "arg_1": {"until": ["\n"]}}},
    "resps": [["I don't know."]],
    "filtered_resps": ["[invalid]"],
    "prompt_hash": "ab",
}
PROMPTFOO = {
    "promptIdx": 0,
    "prompt": {"raw": f"Answer: {WHEN}", "label": "Answer: {{question}}"},
    "provider": {"id": "openai:small", "label": ""},
    "response": {"output": "I don't know.", "tokenUsage": {"total": 9}},
    "testCase": {
        "assert": [{"type": "icontains", "value": DATE}, {"type": "llm-rubric", "value": "Polite"}]
    },
    "vars": {"question": WHEN, "context": NOTE},
    "success": False,
}
RAGAS = {"user_input": WHEN, "retrieved_contexts": [NOTE], "reference_contexts": ["Other."]}
RGB = {"id": 0, "query": WHEN, "ans": [[DATE]], "label": [-1], "docs": [NOTE], "noise_rate": 0.0}
NEMO_GYM = {
    "responses_create_params": {"input": [{"role": "user", "content": WHEN}], "tools": []},
    "response": {
        "output": [
            {"type": "reasoning", "summary": [{"text": "Perhaps 1998."}]},
            {"type": "function_call_output", "output": "Nothing found."},
            {"role": "assistant", "content": [{"type": "output_text", "text": "I don't know."}]},
        ]
    },
    "context": NOTE,
    "answer": DATE,
    "judge_output": "A",
}


@pytest.mark.parametrize(
    "document",
    [
        HARNESS,
        PROMPTFOO,
        {"results": {"results": [PROMPTFOO]}, "config": {"tests": [{"prompt": "Other?"}]}},
        RAGAS | {"response": "I don't know.", "reference": DATE, "answer_relevancy": 0.5},
        RGB | {"prediction": "I don't know."},
        NEMO_GYM,
    ],
    ids=["harness", "promptfoo lines", "promptfoo", "ragas", "RGB", "NeMo Gym"],
)
def test_other_tools_results(lines, document):
    assert seen(read_table(lines(document))) == [(WHEN, NOTE, (DATE,), "I don't know.")]


def test_log_likelihoods_are_no_responses(lines, refusal):
    message = refusal(lines(HARNESS | {"resps": [[["-1.5", "False"]], [["-0.2", "True"]]]}))
    assert "log-likelihoods" in message


def test_rgb_lists_the_parts_of_an_answer(lines):
    row = {"query": WHEN, "answer": ["May", "1998"], "positive": [[NOTE]], "negative": ["Other."]}
    assert seen(read_table(lines(row))) == [(WHEN, NOTE, ("May and 1998",), None)]


def test_promptfoo_assertions_that_state_no_answer_are_no_references(save):
    cells = ["Oslo", "contains: Oslo", "llm-rubric: Is polite", "is-json", "similar(0.8):Hi", ""]
    table = read_table(save("question,__expected\n" + "".join(f"Q?,{c}\n" for c in cells)))
    assert [row.question.references for row in table.records] == [("Oslo",)] * 2 + [()] * 4


def test_the_whole_of_squad(shared):
    [file] = (shared / "sources").glob("*squad*/**/*.parquet")
    rows = read_table(file).records
    assert (len(rows), sum(not row.question.references for row in rows)) == (11_873, 5_945)


def test_the_advice_for_a_stored_completion_is_its_content(lines, advice):
    choice = {"message": {"role": "assistant", "content": "May."}, "finish_reason": "stop"}
    file = lines({"question": WHEN, "response": {"id": "chatcmpl-9xYz12", "choices": [choice]}})
    (columns,) = advice(file)
    assert read_table(file, columns).records[0].response == "May."


@pytest.mark.parametrize("texts", [[], [DATE], ["it's (here])", *[DATE * n for n in range(1, 9)]]])
@pytest.mark.parametrize("spell", [list, partial(np.array, dtype=object)])
def test_squad_as_pandas_saves_it_in_a_csv(tmp_path, texts, spell):
    answers = {"text": spell(texts), "answer_start": np.arange(len(texts), dtype="int32")}
    frame = pd.DataFrame([{"question": WHEN, "answers": answers}])
    frame.to_csv(tmp_path / "squad.csv", index=False)
    assert read_table(tmp_path / "squad.csv").records[0].question.references == tuple(texts)
