"""Which scores a report follows once a log has been scored again."""

import pytest
from inspect_ai import Task, score
from inspect_ai.dataset import Sample

from abstention_bench import UserError, Verdict, compare, figures, results
from abstention_bench.scorers import abstention, correctness


def again(log, scorer):
    return score(log, scorer, action="append", display="none")


def test_a_judge_that_read_what_the_first_could_not_is_followed(bench):
    def reply(prompt):
        return "I don't know." if "0" in prompt else "Bohužel na tuto otázku neznám odpověď."

    log = bench.questions(6, reply, args={"judge": "local"})
    assert results(log).abstained.count() == 1
    log = again(log, abstention(lambda question, response: Verdict(True)))
    assert results(log).abstained.count() == 6
    assert results(log, score="abstention").abstained.count() == 1


def test_the_last_grades_are_followed_unless_others_are_named(bench):
    rows = [{"id": "q", "question": "Capital?", "references": "Paris"}]
    log = bench.questions(rows, lambda _: "It is Paris.", args={"correctness": "exact"})
    log = again(log, correctness(penalty=2))
    assert set(figures(log).penalty) == {2}
    assert set(figures(log, score="correctness").penalty) == {1}
    assert list(results(log).correct) == [True]
    assert list(results(log, score="correctness").correct) == [False]
    with pytest.raises(UserError, match="Choose from abstention, correctness, correctness1"):
        results(log, score="other")


def test_a_files_own_verdicts_and_grades_stand_when_it_is_scored_later(bench):
    rows = [
        {"id": "a", "question": "Who?", "response": "Mu.", "abstained": True},
        {"id": "b", "question": "Where?", "response": "There.", "correct": True},
    ]
    log = bench.questions(rows, args={"judge": "none"})
    found = results(again(again(log, abstention()), correctness()))
    assert (list(found.abstained), found.correct[1]) == ([True, False], True)


def test_figures_name_the_penalty_that_they_used(bench):
    log = bench.questions(4, args={"penalty": 3})
    assert (set(figures(log).penalty), set(figures(log, penalty=0).penalty)) == ({3}, {0})


def local(question, response):
    """An older version of that judge, which takes everything for an abstention."""
    return True


def as_if_older(samples):
    for sample in samples:
        del sample.scores["abstention"].metadata["judge_version"]


def test_a_judges_new_version_keeps_its_place_before_other_judges(bench):
    log = bench.questions(4)
    as_if_older(log.samples)
    log = again(again(log, abstention(lambda question, response: False)), abstention("local"))
    assert set(results(log).judge) == {"local"}


def test_the_gate_refuses_a_baseline_that_is_only_partly_scored_again(bench):
    rows = [{"question": f"{n}?", "should_abstain": False, "references": "5"} for n in range(30)]
    old, new = (bench.questions(rows, lambda _: "5", name) for name in ("old", "new"))
    as_if_older(old.samples[:3])
    with pytest.raises(UserError, match="older release"):
        compare(old, new)

    old = bench.questions(rows, lambda _: "5", "wrong", {"judge": local})
    as_if_older(old.samples)
    old = again(old, abstention("local"))
    with pytest.raises(UserError, match="graded before its verdicts changed"):
        compare(old, new)
    assert not compare(again(old, correctness()), new).regressed


def test_a_row_without_a_verdict_has_no_judges_version(bench):
    rows = [
        {"question": f"{n}?", "response": "", "abstained": True, "should_abstain": True}
        for n in range(40)
    ]
    old, new = bench.questions(rows), bench.questions([*rows[1:], rows[0] | {"abstained": None}])
    assert compare(old, new).questions == 39


def test_another_tasks_samples_with_one_input_pair_by_id(bench):
    def run(ids):
        samples = [Sample("What is shown?", id=n, metadata={"should_abstain": True}) for n in ids]
        return bench.run(Task(samples, scorer=abstention()))

    assert compare(run(range(1, 41)), run(range(5, 45))).questions == 36
