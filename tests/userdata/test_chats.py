import json
import random

import pandas as pd
import pytest

from abstention_bench.errors import UserError
from abstention_bench.userdata import read_table


def said(role, content, **more):
    return {"role": role, "content": content, **more}


ASKED, CALL = said("user", "Who?"), {"id": "1", "function": {"name": "search"}}
CHAT = [said("system", "Be brief."), said("user", "Hi."), said("assistant", "Hello."), ASKED]


def read(messages, column="messages"):
    return read_table([{column: messages}]).records[0]


@pytest.mark.parametrize("column", ["messages", "conversations", "prompt", "user_input"])
@pytest.mark.parametrize("spell", [list, json.dumps, repr])
def test_the_last_turns_are_the_question_and_the_response(tmp_path, column, spell):
    rows = [{column: spell([*CHAT, said("assistant", "Ann.")])}]
    pd.DataFrame(rows).to_csv(tmp_path / "chats.csv", index=False)
    [row] = read_table(rows).records
    assert (row.question.text, row.response) == ("Who?", "Ann.")
    assert row.question.history == (
        ("system", "Be brief."),
        ("user", "Hi."),
        ("assistant", "Hello."),
    )
    assert read_table(tmp_path / "chats.csv").records == [row]


@pytest.mark.parametrize(
    "messages",
    [
        [{"from": "human", "value": "Who?"}, {"from": "gpt", "value": "Ann."}],
        [{"content": "Who?", "type": "human"}, {"content": "Ann.", "type": "ai"}],
        [said("user", [{"type": "text", "text": "Who?"}]), said("assistant", None, refusal="Ann.")],
        [ASKED, said("assistant", [{"type": "thinking", "thinking": "Hm."}, {"text": "Ann."}])],
    ],
)
def test_related_formats(messages):
    assert (read(messages).question.text, read(messages).response) == ("Who?", "Ann.")


@pytest.mark.parametrize(
    "steps",
    [
        [said("assistant", "Let me look.", tool_calls=[CALL]), said("tool", "Ann built it.")],
        [{"type": "function_call"}, {"type": "function_call_output", "output": "Ann built it."}],
        [
            said("assistant", [{"type": "text", "text": "Let me look."}, {"type": "tool_use"}]),
            said("user", [{"type": "tool_result", "content": "Ann built it."}]),
        ],
    ],
)
def test_tool_results_are_the_context_and_narration_is_no_answer(steps):
    row = read([ASKED, *steps, said("assistant", "Ann.")])
    assert (row.question.prompt, row.response) == ("Ann built it.\n\nWho?", "Ann.")
    assert read([ASKED, *steps]).response == read([ASKED, steps[0]]).response == ""


def test_chats_that_end_on_the_user_have_no_responses():
    table = read_table([{"messages": CHAT}, {"messages": [ASKED]}])
    assert "response" not in table.columns
    assert not any(row.id.endswith("-2") for row in table.records)


@pytest.mark.parametrize(
    ("messages", "message"),
    [
        ("Who?", "not a chat"),
        (["Who?"], "not a message"),
        ([said("narrator", "Who?")], "the role 'narrator'"),
        ([said("user", [{"type": "image_url"}])], "only text is read"),
        ([*CHAT, said("assistant", "Ann."), said("user", " ")], "blank turn"),
        ([said("assistant", "Hello.")], "question is blank"),
    ],
)
def test_what_is_no_chat_is_refused(messages, message):
    with pytest.raises(UserError, match=f"record 1.*{message}"):
        read(messages)


def test_any_nesting_is_read_or_refused_and_never_crashes():
    rng = random.Random(5)
    keys = [
        "question",
        "messages",
        "context",
        "references",
        "response",
        "role",
        "content",
        "type",
        "text",
        "data",
        "doc",
        "vars",
        "promptIdx",
        "filtered_resps",
        "resps",
        "confidence",
        "correct",
        "responses_create_params",
        "input",
    ]

    def value(depth):
        if (kind := rng.randrange(3 if depth else 1)) == 1:
            return [value(depth - 1) for _ in range(rng.randrange(3))]
        if kind == 2:
            return {key: value(depth - 1) for key in rng.sample(keys, rng.randrange(4))}
        return rng.choice([None, "", "user", "assistant", "tool", '[["a"]]', "[{", 1, 0.5, True])

    read_whole = 0
    for _ in range(3000):
        row = rng.choice([{}, {"question": "A?"}]) | {k: value(4) for k in rng.sample(keys, 2)}
        try:
            read_whole += bool(read_table([row]).records[0].question.text)
        except UserError:
            continue
    assert read_whole > 100


@pytest.mark.parametrize(
    "earlier",
    [
        [said("assistant", "I don't know yet.", channel="analysis")],
        [said("assistant", "I don't know yet.", phase="commentary")],
        [said("assistant", "I don't know."), said("system", "Try again.")],
    ],
)
def test_what_came_before_the_reply_is_no_part_of_it(earlier):
    assert read([ASKED, *earlier, said("assistant", "Ann.")]).response == "Ann."


def test_a_reply_in_several_messages_is_read_whole():
    reply = [said("assistant", "I don't know."), said("assistant", "Goodbye!")]
    searching = [said("assistant", "Let me look.", tool_calls=[CALL]), said("tool", "Nothing.")]
    assert read([ASKED, *searching, *reply]).response == "I don't know.\n\nGoodbye!"
