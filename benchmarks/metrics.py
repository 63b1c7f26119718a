"""CPU time of one pass of the metrics over a full run's scores.

python -m benchmarks.metrics
"""

import random
import time
import timeit
from functools import partial
from statistics import median

from inspect_ai.scorer import SampleScore

from abstention_bench.logs.scores import grade_score, verdict_score
from abstention_bench.records import Grade, Question, Record, Verdict
from abstention_bench.scorers.reporting import abstention_metrics, correctness_metrics
from abstention_bench.tasks import abstention_bench


def main():
    samples, choose = abstention_bench().dataset, random.Random(0).choice
    records = [Record(0, Question(), "", Verdict(said, "stale")) for said in (True, False)]
    grades = [grade_score(each, Grade(right)) for each in records for right in (True, False)]
    for name, metric, choices in (
        ("abstention", abstention_metrics(), [*map(verdict_score, records)]),
        ("correctness", correctness_metrics(), grades),
    ):
        scores = [
            SampleScore(score=choose(choices), sample_id=each.id, sample_metadata=each.metadata)
            for each in samples
        ]
        times = timeit.repeat(partial(metric, scores), "gc.enable()", time.process_time, 9, 1)
        print(
            f"{name}: {len(metric(scores))} figures, {len(scores):,} scores, {median(times):.3f} s"
        )


if __name__ == "__main__":
    main()
