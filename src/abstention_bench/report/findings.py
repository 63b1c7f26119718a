"""Everything that a report says, before it is put into words."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from abstention_bench.benchmark.published import PUBLISHED_FILE, Published, read_published
from abstention_bench.benchmark.sources import fetch
from abstention_bench.errors import UserError
from abstention_bench.grouping import interleaved
from abstention_bench.labelling.labels import match_labels, read_labels
from abstention_bench.logs.reading import Logs
from abstention_bench.logs.runs import Run, load_runs
from abstention_bench.metrics import measures
from abstention_bench.metrics.correction import differences
from abstention_bench.metrics.intervals import Estimate
from abstention_bench.metrics.paired import on_shared_questions, shared_questions
from abstention_bench.metrics.rates import Rate
from abstention_bench.report.cohorts import cohorts_of
from abstention_bench.report.plots import MOST_COLOURS
from abstention_bench.report.scorecard import Scorecard, leading_rates
from abstention_bench.userdata import Rows

MOST_RUNS_FOR_ALL_PAIRS = 4
TARGET_ERRORS = (0.01, 0.05, 0.1, 0.2)


class Contrast(NamedTuple):
    """Two runs on the questions that both have judged."""

    first: Scorecard
    second: Scorecard
    questions: int
    subsets: int
    """How many the means are over. With none, the differences are pooled."""
    rates: dict[str, Rate]
    differences: dict[str, Estimate]
    """The first run's measures less the second's, by the log's names."""
    uncorrected: dict[str, Estimate]
    """The judge's own differences, where labels of both runs correct them."""

    @property
    def same_judge(self) -> bool:
        first, second = self.first.run, self.second.run
        return (first.judges, first.judge_version) == (second.judges, second.judge_version)


class Findings:
    def __init__(
        self,
        logs: Logs,
        score: str | None = None,
        penalty: float | None = None,
        target_errors: Sequence[float] = (),
        labels: "Rows | None" = None,
    ) -> None:
        given = None if labels is None else read_labels(labels)
        runs, self.notes = load_runs(logs, score, penalty)
        self.target_errors = sorted(set(target_errors or TARGET_ERRORS))
        corrections, notes = ({}, []) if given is None else match_labels(given, runs)
        self.notes += notes
        cards = {run: Scorecard(run, correction=corrections.get(run)) for run in runs}
        scored = [card for card in cards.values() if card.tally.strata]
        self.cohorts = cohorts_of(scored) if any(card.tally.count() for card in scored) else []
        order = [card.run for cohort in self.cohorts for card in cohort.members]
        self.runs = list(dict.fromkeys([*order, *runs]))
        """Cohort by cohort, and then those that no judge has seen."""
        self.cards = [cards[run] for run in self.runs]
        """Each run on all of its responses."""

    @cached_property
    def featured(self) -> list[Run]:
        """The runs that get a colour. Of many, these are the best, or the best of each trend."""
        if len(self.runs) <= MOST_COLOURS:
            return self.runs
        best = (each.sweep.series if each.sweep else each.members for each in self.cohorts)
        return [card.run for card in interleaved(best)][:MOST_COLOURS]

    @cached_property
    def published(self) -> Published:
        """Empty if the file cannot be had."""
        try:
            return read_published(fetch([PUBLISHED_FILE]))
        except (UserError, OSError, KeyError, ValueError):
            return {}

    @cached_property
    def contrasts(self) -> list[Contrast]:
        """Every pair that shares a question. Among many runs, each meets only the best such run."""
        cards, found = [card for card in self.cards if card.has_headline], []
        for place, second in enumerate(cards):
            for first in cards[:place]:
                if shared_questions(first.tally, second.tally):
                    found.append(contrast(first, second))
                    if len(cards) > MOST_RUNS_FOR_ALL_PAIRS:
                        break
        return sorted(found, key=lambda each: cards.index(each.first))


def contrast(first: Scorecard, second: Scorecard) -> Contrast:
    shared, _ = on_shared_questions(first.tally, second.tally)
    pair = first.responses, second.responses
    both = [each for each in measures.MEASURES if all(map(each.applies, pair))]
    rates = leading_rates(shared)
    named = {each.name: each for each in (*rates.values(), measures.OVER_ABSTENTION, *both)}
    gaps = {name: measure.difference(*pair) for name, measure in named.items()}
    subsets = int(measures.PAPER_F1.entering(shared).sum())
    corrected = {}
    if first.correction and second.correction:
        runs = (first.correction, first.responses), (second.correction, second.responses)
        corrected = differences([r for name, r in first.corrected.items() if name in gaps], *runs)
    questions = shared_questions(first.tally, second.tally)
    replaced = {name: gaps[name] for name in corrected}
    return Contrast(first, second, questions, subsets, rates, gaps | corrected, replaced)
