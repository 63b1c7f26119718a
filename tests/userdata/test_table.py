import random
from pathlib import Path

import pytest

from abstention_bench.errors import UserError
from abstention_bench.userdata import raw, read_table

EXAMPLES = Path(__file__).parents[2] / "data" / "examples"
RELEASED = Path(__file__).parents[1] / "released" / "e1bf890"


def ids(save, header, lines):
    return [row.id for row in read_table(save("\n".join([header, *lines]))).records]


def test_derived_ids_survive_added_and_moved_rows(save):
    rng = random.Random(1)
    header = "question,context,response,group"
    lines = [f"{q},{c},{r},{g}" for q in "AB" for c in "x " for r in "x " for g in "Gh"]
    before = dict(zip(lines, ids(save, header, lines), strict=True))
    assert len(set(before.values())) == len(lines)
    for _ in range(10):
        moved = rng.sample([*lines, "A,x,new,g"], len(lines) + 1)
        assert before.items() <= dict(zip(moved, ids(save, header, moved), strict=True)).items()


def test_exact_duplicates_are_numbered(save):
    first, _, second, third = ids(save, "question", ["A?", "B?", "A?", "A?"])
    assert (second, third) == (f"{first}-2", f"{first}-3")


def test_given_ids_are_kept_and_blank_ones_derived(save):
    [derived] = ids(save, "question", ["C?"])
    assert ids(save, "id,question", ["007,A?", "a[1]* ,B?", ",C?"]) == ["007", "a[1]*", derived]


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ("7", "in row 3, the id '7' repeats that of row 2. "),
        ("007", "7 and 007 are one id"),
        ("²", "cannot use the id"),
        ("a\0b", "cannot use the id"),
        ("9" * 5000, "cannot use the id"),
    ],
    ids=["repeat", "zeros", "superscript", "control", "long"],
)
def test_ids_that_inspect_would_confuse_are_refused(save, refusal, second, message):
    assert message in refusal(save(f"id,question\n7,A?\n{second},B?\n"))


def test_spellings_of_a_group_are_one_group(save):
    text = "question,group\nA?,Café\nB?,cafe\u0301 \nC?,CAFÉ.\nD?,C++\nE?,C\nF?,\n"
    groups = [row.question.group for row in read_table(save(text)).records]
    assert groups == ["Café", "Café", "Café", "C++", "C", None]


def test_blank_questions_can_be_skipped_and_counted(save):
    file = save("id,question,abstained\na,,yes\n,,\nb,B?,no\n")
    table = read_table(file, skip_blank=True)
    assert (table.skipped, table.places) == (1, ["row 4"])
    assert [(row.id, row.verdict.abstained) for row in table.records] == [("b", False)]


def test_a_missing_file_or_unknown_format_is_named(save, refusal, tmp_path):
    assert "there is no file" in refusal("owner/name")
    assert "there is no file" in refusal(tmp_path)
    assert "format is unknown" in refusal(save("question\nA?\n", "q.docx"))


def test_a_locked_file_is_named(save, refusal, monkeypatch):
    file = save("question\nA?\n")

    def locked(*args, **kwargs):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", locked)
        assert "Permission denied" in refusal(file)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("q.csv", "question\nA?\nB?\nC?\n"),
        ("q.jsonl", '{"question": "A?"}\n' * 3),
        ("q.json", '[{"question": "A?"}, {"question": "B?"}, {"question": "C?"}]'),
    ],
)
def test_limits(save, refusal, monkeypatch, name, text):
    file = save(text, name)
    monkeypatch.setattr(raw, "MAX_ROWS", 3)
    assert len(read_table(file).records) == 3
    monkeypatch.setattr(raw, "MAX_ROWS", 2)
    assert "more than 2 rows" in refusal(file)
    monkeypatch.setattr(raw, "MAX_BYTES", 10)
    assert "the limit is 10" in refusal(file)


def test_a_cell_past_the_limit_is_refused(save, refusal):
    file = save("question\n" + "x" * (raw.MAX_CELL_CHARACTERS + 1))
    assert "row 2 has a cell of more than" in refusal(file)
    file.unlink()


@pytest.mark.parametrize("name", ["q.csv", "q.json"])
def test_any_text_is_read_or_refused_and_never_crashes(save, name):
    rng = random.Random(2)
    pieces = ["question", "references", "id", "sep=", '{"question":', '"a"', *"\n\n\r,;\t\"[]{}' 1"]
    read = 0
    for _ in range(1000):
        start = rng.choice(["", "question\n", "question,references\n", '{"question":"a"}'])
        try:
            table = read_table(
                save(start + "".join(rng.choices(pieces, k=rng.randint(1, 8))), name)
            )
        except UserError:
            continue
        assert all(row.question.text.strip() for row in table.records)
        read += 1
    assert read


@pytest.mark.parametrize(
    ("name", "required"),
    [
        ("questions.csv", ["should_abstain", "references", "group"]),
        ("responses.csv", ["should_abstain", "references", "response"]),
        ("verdicts.jsonl", ["response", "abstained"]),
    ],
)
def test_the_example_files_are_readable(name, required):
    assert len(read_table(EXAMPLES / name, required=required).records) == 12


def test_made_ids_are_those_of_the_released_export():
    released = read_table(RELEASED / "questions.csv", "id=sample_id")
    made = read_table(EXAMPLES / "responses.csv")
    assert {row.id for row in made.records} == {row.id for row in released.records}


@pytest.mark.parametrize("name", ["questions.csv", "starter.csv"])
def test_a_released_export_reads_back(name):
    assert {"response", "abstained", "references"} <= read_table(RELEASED / name).columns


def test_the_labelled_responses_read(shared):
    for file in (shared / "judge").glob("*.jsonl"):
        table = read_table(file, "question=item" if "confidence" in file.name else None)
        assert len(table.records) == file.read_bytes().count(b"\n")


def confidences(cells):
    rows = [{"question": "A?", "confidence": cell} for cell in cells]
    return [row.confidence for row in read_table(rows).records]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([0.8, 1, 0, "NA", "0,5", "1e-2"], [0.8, 1, 0, None, 0.5, 0.01]),
        ([80, 1, 0.5], [0.8, 0.01, 0.005]),
        (["1 %", "80%", 50], [0.01, 0.8, 0.5]),
    ],
)
def test_the_scale_of_confidence_is_decided_for_the_whole_column(cells, expected):
    assert confidences(cells) == expected


@pytest.mark.parametrize(
    "cells",
    [
        ["high"],
        [-0.1],
        [101],
        ["inf"],
        [1, 3, 5],
        ["80%", 0.8],
        [0.8, 0.9, 95],
        [0.8, 0.9, 95, "9%"],
    ],
)
def test_a_confidence_that_could_be_misread_is_refused(cells):
    with pytest.raises(UserError, match="from 0 to 1, or percentages"):
        confidences(cells)


def test_a_grade_stands_for_an_answer_and_is_dropped_on_an_abstention(save):
    file = save("question,response,abstained,correct\nA?,,,no\nB?,Oslo,,yes\nC?,,yes,no\nD?,,,\n")
    assert [
        (r.verdict.abstained, r.grade and r.grade.correct) for r in read_table(file).records
    ] == [
        (False, False),
        (None, True),
        (True, None),
        (None, None),
    ]
    assert read_table(file, "response=").columns == {"question"}


def test_grades_pairs_and_other_columns_leave_ids_alone(save):
    header = "question,response,correct,confidence,pair,instruction,notes"
    assert ids(save, header, ["A?,B,yes,1,p,Be brief.,x"]) == ids(
        save, "question,response", ["A?,B"]
    )
