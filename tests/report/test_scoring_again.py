"""Which scores a report follows once a log has been scored again."""

import pytest
from inspect_ai import score

from abstention_bench import UserError, Verdict, figures, results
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
    log = again(log, correctness())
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
