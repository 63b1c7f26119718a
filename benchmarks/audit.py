"""Bias, interval coverage and worth of figures that are corrected from labels, by simulation.

    python -m benchmarks.audit responses FOLDER [--seeds 500]
    python -m benchmarks.audit benchmark [--seeds 500]

`responses` takes JSON Lines files with `question`, `response` and people's `abstained` as runs.
`benchmark` plants abstentions on a budget draw at the rates of each of the paper's models, and a
judge's mistakes on those. Each seed draws 100 labels as `audit` does. It also takes the difference
between two models, which share the labels, and of which the judge misreads only the first.

The truth is the run's figure with every response labelled. An interval also covers the sampling of
questions, which that truth does not vary in, so "labels' part" gives the coverage without it.
"""

import argparse
import json
import math
import random
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from abstention_bench import detect
from abstention_bench.benchmark import build
from abstention_bench.benchmark.catalogue import DATASETS, PAPER_SUBSETS, SCENARIO_OF
from abstention_bench.benchmark.published import PUBLISHED_FILE, read_published
from abstention_bench.benchmark.sampling import draw_budget, stratify
from abstention_bench.benchmark.sources import fetch
from abstention_bench.labelling.design import Design
from abstention_bench.metrics import measures
from abstention_bench.metrics.correction import differences
from abstention_bench.metrics.responses import Responses
from abstention_bench.metrics.tally import ABSTAINED, UNGRADED
from abstention_bench.records import Question, Record, Verdict

FILES = ("financebench", "mip_math", "falseqa_written")
INVENTED = 0.05
MISSED = {
    "misses 20%": lambda subset: 0.2,
    "misses 55% of false premises": lambda s: 0.55 if SCENARIO_OF[s] == "false_premise" else 0.05,
}
COLUMNS = (
    "judge's bias",
    "judge's coverage",
    "bias",
    "rmse",
    "coverage",
    "labels' part",
    "width",
)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=["responses", "benchmark"])
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--files", nargs="+", default=FILES)
    parser.add_argument("--unlabelled", action="store_true", help="leave out `should_abstain`")
    parser.add_argument("--metric")
    parser.add_argument("--seeds", type=int, default=500)
    parser.add_argument("--labels", type=int, default=100)
    parser.add_argument("--budget", type=int, default=420)
    parser.add_argument("--epochs", type=int, default=1)
    options = parser.parse_args()
    rates = {each.name: each for each in measures.MEASURES}
    if options.what == "responses":
        real_responses(options, rates[options.metric or "abstention_rate"])
    else:
        planted_benchmark(options, rates[options.metric or "paper_f1"])


def real_responses(options, rate):
    show("file, judge", *COLUMNS, "worth")
    for name in options.files:
        lines = (options.folder / f"{name}.jsonl").read_text(encoding="utf-8").split("\n")
        rows = [json.loads(line) for line in lines if line]
        truth = []
        for number, row in enumerate(rows):
            label = None if options.unlabelled else row.get("should_abstain")
            question = Question(should_abstain=label, key=row["question"])
            truth.append(Record(number, question, verdict=Verdict(row["abstained"])))
        coin = random.Random(0).random
        judges = {
            "local": [detect(row["response"], row["question"]).abstained for row in rows],
            "a coin": [coin() < 0.5 for _ in rows],
            "never wrong": [row["abstained"] for row in rows],
        }
        share = measures.ABSTENTION_RATE.estimate(Responses(truth)).value
        # The variance of a simple random sample of as many labels, without replacement.
        alone = share * (1 - share) / options.labels * (1 - (options.labels - 1) / (len(rows) - 1))
        for judge, verdicts in judges.items():
            judged = judged_as(truth, verdicts)
            trials = [trial(rate, truth, judged, s, options.labels) for s in range(options.seeds)]
            found = summary(trials)
            error = found[COLUMNS.index("rmse")]
            worth = (
                alone / error**2 if error > 1e-9 and rate.name == "abstention_rate" else math.nan
            )
            show(f"{name}, {judge}", *found, worth)


def planted_benchmark(options, rate):
    files = [file for dataset in DATASETS.values() for file in build.files_for(dataset, False)]
    sources = fetch([*files, PUBLISHED_FILE])
    built = build.load(DATASETS.values(), sources, False).values()
    strata = stratify(item for each in built for item in each.items)
    published = read_published(sources)
    models = [figures for figures in published.values() if figures.keys() >= PAPER_SUBSETS]
    questions = {
        (subset, label): Question(
            should_abstain=label,
            group=subset,
            dataset_name=items[0].dataset_name,
            in_paper=True,
            stratum_size=len(items),
        )
        for (subset, label), items in strata.items()
    }
    drawn = [questions[item.stratum] for item in draw_budget(strata, options.budget, 42, published)]

    def planted(figures, question):
        sizes = (len(strata.get((question.group, label), ())) for label in (True, False))
        each = figures[question.group]
        return each.recall if question.should_abstain else each.over_abstention(*sizes)

    def planted_run(seed, missed):
        draw, figures = random.Random(seed).random, models[seed % len(models)]
        # Every epoch repeats the first, mistake and all, which is the hardest case.
        truth, verdicts = [], []
        for number, question in enumerate(drawn):
            abstained = draw() < planted(figures, question)
            verdict = draw() > missed(question.group) if abstained else draw() < INVENTED
            record = Record(number, question, None, Verdict(abstained), digest=str(number))
            truth += [replace(record, epoch=epoch) for epoch in range(options.epochs)]
            verdicts += [verdict] * options.epochs
        return truth, judged_as(truth, verdicts)

    show("judge", *COLUMNS, "full set's")
    for judge, missed in MISSED.items():
        trials = []
        for seed in range(options.seeds):
            truth, judged = planted_run(seed, missed)
            tally, figures = judged.tally(), models[seed % len(models)]
            shares = np.zeros_like(tally.shares)
            shares[:, ABSTAINED] = [planted(figures, each.question) for each in tally.strata]
            shares[:, UNGRADED] = 1 - shares[:, ABSTAINED]
            trials.append(trial(rate, truth, judged, seed, options.labels, rate.at(tally, shares)))
        show(judge, *summary(trials))

    trials = []
    for seed in range(options.seeds):
        runs = planted_run(seed, MISSED["misses 20%"]), planted_run(seed + 1, lambda subset: 0)
        trials.append(paired_trial(rate, runs, seed, options.labels // 2))
    show("a difference", *summary(trials))


def judged_as(truth, verdicts):
    pairs = zip(truth, verdicts, strict=True)
    return Responses([replace(record, verdict=Verdict(verdict)) for record, verdict in pairs])


def labelled(truth, judged, seed, labels):
    design = Design(judged.tally(), seed)
    known = {(record.id, record.epoch): record.verdict.abstained for record in truth}
    return design.correction([known[r.id, r.epoch] for r in design.records[:labels]])


def paired_trial(rate, runs, seed, labels):
    truths, judged = zip(*runs, strict=True)
    corrected = [(labelled(*run, seed, labels), run[1]) for run in runs]
    target = rate.difference(*map(Responses, truths)).value
    after = differences([rate], *corrected)[rate.name]
    return *errors(rate.difference(*judged), after, target), math.nan, after.high - after.low


def errors(before, after, target):
    return (
        before.value - target,
        before.low <= target <= before.high,
        after.value - target,
        (after.value - target) ** 2,
        after.low <= target <= after.high,
    )


def trial(rate, truth, judged, seed, labels, *further_targets):
    correction = labelled(truth, judged, seed, labels)
    target = rate.value(Responses(truth).tally())
    before, after = rate.estimate(judged), correction.estimate(rate, judged)
    value, down, up = correction.predict(rate, judged)
    return (
        *errors(before, after, target),
        value - sum(down) <= target <= value + sum(up),
        after.high - after.low,
        *(after.low <= each <= after.high for each in further_targets),
    )


def summary(trials):
    means = np.mean(trials, axis=0)
    means[COLUMNS.index("rmse")] **= 0.5
    return list(means)


def show(name, *cells):
    texts = (cell if isinstance(cell, str) else f"{cell:z.3f}" for cell in cells)
    print(f"{name:30}", *(f"{text:>16}" for text in texts), flush=True)


if __name__ == "__main__":
    main()
