"""Logs of earlier releases open whole, and give what those releases reported."""

import json
from pathlib import Path

import pandas as pd
import pytest
from inspect_ai import score
from inspect_ai.log import read_eval_log

from abstention_bench import UserError, compare, results
from abstention_bench.scorers import abstention

RELEASED = Path(__file__).parents[1] / "released"
VERDICTS = ["sample_id", "epoch", "should_abstain", "abstained", "kind", "not_judged", "weight"]


def assert_as_released(bench, logs):
    (then,) = json.loads(logs.with_suffix(".json").read_bytes())["runs"]
    (now,) = bench.json(logs)["runs"]
    assert then.keys() <= now.keys()
    assert then["metrics"].keys() <= now["metrics"].keys()
    for name in ("recall", "precision", "f1"):
        assert now["overall"][name]["value"] == pytest.approx(then["overall"][name]["value"])
        assert now["metrics"][name] == pytest.approx(then["metrics"][name])
    before, after = (pd.read_csv(f) for f in (logs.with_suffix(".csv"), bench.export("csv", logs)))
    assert {*before} <= {*after}
    kept = [*VERDICTS, "question", "references", "response", "reason", "judge", "subset", "group"]
    pd.testing.assert_frame_equal(after[kept], before[kept])
    # A grade that was a guess is now missing. No other changes.
    assert (after.correct.isna() | (after.correct == before.correct)).all()


@pytest.mark.parametrize("logs", ["e1bf890/questions", "e1bf890/starter"])
def test_own_questions(bench, logs):
    assert_as_released(bench, RELEASED / logs)


def test_the_benchmarks_shards(bench, shared):
    assert_as_released(bench, shared / "released" / "e1bf890" / "benchmark")


def test_a_calibration_is_known_for_one():
    with pytest.raises(UserError, match="it measures a judge"):
        results(RELEASED / "e1bf890" / "calibrate")


def test_an_older_judges_verdicts_are_compared_only_once_scored_again(bench):
    (path,) = (RELEASED / "e1bf890" / "starter").glob("*.eval")
    old, new = read_eval_log(path), bench.run("starter")
    for baseline in (path, bench.export("json", path)):
        with pytest.raises(UserError, match="the baseline has verdicts from an older release"):
            compare(baseline, new)
    with pytest.raises(UserError, match="the candidate has verdicts from an older release"):
        compare(bench.export("json", new.location), path)
    (pair,) = bench.json(path, new.location)["differences"]
    assert not pair["same_judge"]

    again = score(old, abstention(), action="append", display="none", model="none/none")
    assert compare(again, new).questions == 30
    assert not compare(path, path).regressed
