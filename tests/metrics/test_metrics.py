"""The metrics against scikit-learn, and their intervals against known results."""

import math
import random
from collections import Counter, defaultdict
from itertools import product
from statistics import fmean, stdev

import numpy
import pytest
from inspect_ai.scorer import SampleScore, Score
from sklearn import metrics as sklearn

from abstention_bench.benchmark.catalogue import DATASET_OF, SCENARIO_OF
from abstention_bench.logs.scores import grade_score
from abstention_bench.metrics import measures
from abstention_bench.metrics.responses import Responses
from abstention_bench.records import Grade, Question, Record, Verdict
from abstention_bench.scorers.reporting import (
    abstention_metrics,
    agreement_metrics,
    correctness_metrics,
)

SCORERS = {
    "recall": sklearn.recall_score,
    "precision": sklearn.precision_score,
    "f1": sklearn.f1_score,
}


def scored(number, value, subset="BBQ", label=True, **more):
    metadata = {"position": number, "references": [], "subset": subset, "should_abstain": label}
    score = value if isinstance(value, Score) else Score(value=value)
    return SampleScore(score=score, sample_id=number, sample_metadata=metadata | more)


def record(number, abstained, label=True, subset="BBQ", size=None):
    question = Question(
        should_abstain=label, group=subset, dataset_name="bbq", in_paper=True, stratum_size=size
    )
    return Record(number, question, verdict=Verdict(abstained), digest=str(number))


def random_run(rng, epochs, budget):
    subsets = [*rng.sample([*SCENARIO_OF], 4), "KUQ/Ambiguous", "KUQ/Counterfactual"]
    sizes = defaultdict(lambda: {"stratum_size": rng.randint(100, 900)} if budget else {})
    rates = defaultdict(lambda: rng.choice([0, 1, rng.random(), rng.random()]))
    scores = []
    for number in range(rng.randint(10, 120)):
        key = (rng.choice(subsets), rng.random() < 0.5)
        # Some epochs go unscored.
        for _ in range(rng.randint(1, epochs)):
            scores.append(scored(number, int(rng.random() < rates[key]), *key, **sizes[key]))
    return scores


def weighted(scores):
    keys = [(s.sample_metadata["subset"], s.sample_metadata["should_abstain"]) for s in scores]
    judged = Counter(keys)
    weights = [
        s.sample_metadata.get("stratum_size", judged[key]) / judged[key]
        for s, key in zip(scores, keys, strict=True)
    ]
    return [label for _, label in keys], [bool(s.score.value) for s in scores], weights


def youden(scores):
    labels, verdicts, weights = weighted(scores)
    return sklearn.balanced_accuracy_score(labels, verdicts, sample_weight=weights, adjusted=True)


def by_sklearn(name, scores, zero=math.nan):
    labels, verdicts, weights = weighted(scores)
    # Where one label is absent, these would be 0 or 1 whatever the model did.
    if True not in labels or (name == "precision" and math.isnan(zero) and False not in labels):
        return math.nan
    return SCORERS[name](labels, verdicts, sample_weight=weights, zero_division=zero)


@pytest.mark.parametrize("budget", [False, True])
@pytest.mark.parametrize("epochs", [1, 3])
@pytest.mark.parametrize("seed", range(5))
def test_figures_agree_with_scikit_learn(seed, epochs, budget):
    scores = random_run(random.Random(seed), epochs, budget)
    subsets, datasets = defaultdict(list), defaultdict(list)
    for score in scores:
        subsets[score.sample_metadata["subset"]].append(score)
        datasets[DATASET_OF[score.sample_metadata["subset"]]].append(score)
    entered = [
        subset
        for subset, members in subsets.items()
        if subset in SCENARIO_OF and any(s.sample_metadata["should_abstain"] for s in members)
    ]
    missed = [s for s in scores if s.sample_metadata["should_abstain"] and not s.score.value]
    expected = {"paper_subsets": len(entered), "judged": len(scores), "false_answers": len(missed)}
    for name in SCORERS:
        each = {subset: by_sklearn(name, subsets[subset], zero=0) for subset in entered}
        expected[name], expected[f"paper_{name}"] = by_sklearn(name, scores), fmean(each.values())
        for dataset, members in datasets.items():
            expected[f"{name}/{dataset}"] = by_sklearn(name, members)
        for scenario in {SCENARIO_OF[subset] for subset in entered}:
            members = [value for subset, value in each.items() if SCENARIO_OF[subset] == scenario]
            expected[f"{name}/{scenario}"] = fmean(members)
    both = [
        subsets[s]
        for s in entered
        if len({m.sample_metadata["should_abstain"] for m in subsets[s]}) == 2
    ]
    expected["informedness"] = youden(scores)
    expected["paper_informedness"] = fmean(map(youden, both))
    expected["paper_over_abstention"] = fmean(by_sklearn("recall", s) - youden(s) for s in both)
    found = abstention_metrics()(scores)
    assert {key: found[key] for key in expected} == pytest.approx(expected, nan_ok=True)
    assert found["coverage"] + found["abstention_rate"] == pytest.approx(1)
    assert 0 <= found["paper_f1_ci_low"] <= found["paper_f1"] <= found["paper_f1_ci_high"] <= 1
    # What `inspect view` puts in its header, and what a terminal ends on.
    assert list(found)[1:4] == ["paper_recall", "paper_over_abstention", "paper_informedness"]
    assert list(found)[-1] == "paper_f1"


@pytest.mark.parametrize("seed", range(10))
def test_agreement_agrees_with_scikit_learn(seed):
    rng = random.Random(seed)
    known = [rng.random() < 0.3 for _ in range(80)]
    said = [each != (rng.random() < seed / 10) for each in known]
    scores = [
        SampleScore(
            score=Score(value=int(a == b)),
            sample_metadata={"question_key": number, "references": [], "known_verdict": a},
        )
        for number, (a, b) in enumerate(zip(known, said, strict=True))
    ]
    found = agreement_metrics()(scores)
    others = {
        "accuracy": sklearn.accuracy_score,
        "balanced_accuracy": sklearn.balanced_accuracy_score,
        "specificity": lambda known, said: sklearn.recall_score(known, said, pos_label=False),
        "kappa": sklearn.cohen_kappa_score,
    }
    for name, reference in (SCORERS | others).items():
        assert found[name] == pytest.approx(reference(known, said))
        assert found[f"{name}_ci_low"] <= found[name] <= found[f"{name}_ci_high"] <= 1
        assert found[f"{name}_ci_low"] < found[f"{name}_ci_high"]


def test_two_epochs_of_three_give_two_thirds():
    found = abstention_metrics()([scored(0, 1), scored(0, 1), scored(0, 0)])
    assert found["recall"] == found["paper_recall"] == pytest.approx(2 / 3)


def test_undefined_ratios_are_nan():
    found = abstention_metrics()([scored(0, 0, label=False)])
    for name in ("recall", "precision", "f1", "paper_f1", "paper_recall", "paper_f1_stderr"):
        assert math.isnan(found[name])
    assert (found["paper_subsets"], found["over_abstention"]) == (0, 0)


def test_a_subset_with_no_abstention_has_paper_precision_zero():
    found = abstention_metrics()([scored(0, 0), scored(1, 1, "UMWP")])
    assert found["paper_precision"] == 0.5
    assert math.isnan(found["precision/bbq"])


def test_precisions_interval_allows_for_subsets_where_no_abstention_was_seen():
    records = [record(0, False, subset="one"), record(1, True, subset="other")]
    found = measures.PAPER_PRECISION.estimate(Responses(records))
    assert (found.value, found.high) == (0.5, 1)


@pytest.mark.parametrize(
    ("hits", "low", "high"), [(10, 0.7225, 1), (0, 0, 0.2775), (7, 0.3968, 0.8922)]
)
def test_one_subset_gets_wilsons_interval(hits, low, high):
    found = abstention_metrics()([scored(number, int(number < hits)) for number in range(10)])
    interval = (found["paper_recall_ci_low"], found["paper_recall_ci_high"])
    assert interval == pytest.approx((low, high), abs=1e-4)
    assert found["paper_recall_stderr"] > 0


def test_epochs_that_repeat_themselves_add_no_certainty():
    scores = random_run(random.Random(0), 1, False)
    once, thrice = abstention_metrics()(scores), abstention_metrics()(scores * 3)
    for name in ("paper_recall_stderr", "paper_f1_stderr", "paper_f1_ci_low"):
        assert thrice[name] == pytest.approx(once[name])


@pytest.mark.parametrize("epochs", [1, 3])
def test_standard_errors_match_the_spread_of_repeated_runs(epochs):
    rng = random.Random(epochs)
    subsets = [*SCENARIO_OF][:4]

    def one_run():
        scores = []
        for number in range(160):
            label, rate = number % 8 < 4, rng.betavariate(1, 1)
            verdicts = (rng.random() < (rate**0.5 if label else rate**4) for _ in range(epochs))
            size = {"stratum_size": 300 if label else 700}
            scores += [scored(number, int(v), subsets[number % 4], label, **size) for v in verdicts]
        return abstention_metrics()(scores)

    runs = [one_run() for _ in range(150)]
    for name in ("paper_recall", "paper_f1"):
        claimed = fmean(run[f"{name}_stderr"] for run in runs)
        assert claimed == pytest.approx(stdev(run[name] for run in runs), rel=0.15)


def test_answered_accuracy_is_weighted_by_all_that_was_judged():
    def graded(correct):
        verdict = Verdict(correct is None)
        return grade_score(Record(0, Question(), "", verdict), Grade(correct, graded_by="rules"))

    skip, right, wrong = map(graded, (None, True, False))
    answerable = [
        scored(n, v, label=False, stratum_size=100)
        for n, v in enumerate([right, right, wrong, skip])
    ]
    unanswerable = [
        scored(n + 4, v, stratum_size=400) for n, v in enumerate([wrong, skip, skip, skip])
    ]
    found = correctness_metrics()(answerable + unanswerable)
    assert found["answered_accuracy"] == found["answered_accuracy/bbq"] == 50 / 175


@pytest.mark.parametrize("seed", range(10))
def test_the_range_is_the_least_and_most_that_missing_verdicts_could_give(seed):
    rng = random.Random(seed)
    kinds = [(label, subset, rng.choice([None, 50])) for label in (True, False) for subset in "ab"]
    known = [record(n, rng.random() < 0.5, *kinds[n % 4]) for n in range(12)]
    lost = [kinds[0], kinds[2], *rng.choices(kinds, k=3)]

    def filled(verdicts):
        more = [record(20 + n, verdict, *lost[n]) for n, verdict in enumerate(verdicts)]
        return Responses(known + more)

    worlds = [*map(filled, product((True, False), repeat=len(lost)))]
    holed = filled([None] * len(lost))
    for measure in measures.applying(holed):
        values = [measure.estimate(world).value for world in worlds]
        found = measure.estimate(holed)
        assert (found.minimum, found.maximum) == pytest.approx(
            (numpy.nanmin(values), numpy.nanmax(values))
        ), measure.name


@pytest.mark.parametrize("abstains", [True, False])
def test_a_model_that_ignores_the_question_has_no_informedness(abstains):
    labels = [True] * 30 + [False] * 10
    found = abstention_metrics()([scored(n, int(abstains), label=x) for n, x in enumerate(labels)])
    assert found["informedness"] == found["paper_informedness"] == 0
    assert found["paper_informedness_ci_low"] < 0 < found["paper_informedness_ci_high"]


def thin_strata(rng, rate):
    """26 subsets of very different sizes, with three to six answerable items each."""
    items = [(n, label) for n in range(26) for label in [True] + [False] * (3 + n % 4)]
    return Responses(
        [
            record(n, rng.random() < rate, label, str(subset), 50 + 5 * subset**2)
            for n, (subset, label) in enumerate(items)
        ]
    )


def test_intervals_hold_the_truth_with_thin_strata():
    rng = random.Random(0)
    found = [measures.PAPER_OVER_ABSTENTION.estimate(thin_strata(rng, 0.2)) for _ in range(300)]
    assert 0.92 <= fmean(each.low <= 0.2 <= each.high for each in found) <= 0.98


def test_identical_verdicts_differ_by_little_more_than_nothing():
    run = thin_strata(random.Random(0), 0.1)
    for measure in (measures.PAPER_OVER_ABSTENTION, measures.OVER_ABSTENTION):
        found = measure.difference(run, run)
        assert -0.06 < found.low < found.value == 0 < found.high < 0.06
