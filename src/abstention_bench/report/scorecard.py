"""One run's figures, from the code that computes the log's."""

import math
from functools import cached_property

from msgspec.structs import replace

from abstention_bench.logs.runs import Run
from abstention_bench.metrics import measures
from abstention_bench.metrics.correction import Correction
from abstention_bench.metrics.intervals import Estimate
from abstention_bench.metrics.measures import Measure
from abstention_bench.metrics.rates import Rate
from abstention_bench.metrics.responses import Responses, verdicts
from abstention_bench.metrics.summary import abstention_summary, correctness_summary
from abstention_bench.metrics.tally import Tally

_LEADING = ("recall", "over_abstention", "precision", "f1", "informedness", "abstention_rate")


class Scorecard:
    """The figures of a run, or of some of its responses. Each is computed once, when asked for."""

    def __init__(
        self, run: Run, responses: Responses | None = None, correction: Correction | None = None
    ) -> None:
        self.run, self.responses, self.correction = run, responses or run.responses, correction
        self.tally = self.responses.tally()
        self.headline = measures.headline(self.responses)
        self.rates = leading_rates(self.tally)
        self._estimates: dict[str, Estimate] = {}

    def __getitem__(self, measure: Measure) -> Estimate:
        if measure.name not in self._estimates:
            rate = self.corrected.get(measure.name)
            self._estimates[measure.name] = (
                self.correction.estimate(rate, self.responses)
                if self.correction and rate
                else measure.estimate(self.responses)
            )
        return self._estimates[measure.name]

    @cached_property
    def corrected(self) -> dict[str, Rate]:
        """The rates that labels correct."""
        found = measures.MEASURES if self.correction else ()
        rates = (each for each in found if isinstance(each, Rate) and each.observer is verdicts)
        return {rate.name: rate for rate in rates}

    @cached_property
    def uncorrected(self) -> "Scorecard":
        return Scorecard(self.run, self.responses) if self.correction else self

    @property
    def has_headline(self) -> bool:
        return not math.isnan(self[self.headline].value)

    @property
    def columns(self) -> list[Rate]:
        """The leading rates that its labels allow."""
        labels = self.responses.labels
        shown = [rate for rate in self.rates.values() if rate.needs and {*rate.needs} <= labels]
        if labels == {True}:  # F1 would only restate recall.
            shown = [rate for rate in shown if rate.labels == (True,)]
        return shown if self.headline in shown else [*shown, self.headline]

    @cached_property
    def metrics(self) -> dict[str, float]:
        """By the log's names, and never corrected."""
        graded = correctness_summary(self.responses) if self.responses.is_graded else {}
        missing = sum(map(len, self.run.not_judged.values()))
        return abstention_summary(self.responses) | graded | {"not_judged": missing}

    def baseline(self, rate: Rate, abstains: bool) -> float:
        """What always or never abstaining would score on the same judged responses."""
        shares = self.tally.shares * 0
        shares[:, 0 if abstains else -1] = 1
        return rate.at(self.tally, shares)

    def by_judge(self, name: str) -> "Scorecard":
        """By a further judge's verdicts."""
        records = [
            replace(record, verdict=record.further[name], grade=None)
            for record in self.run.records
            if record.further and name in record.further
        ]
        return Scorecard(self.run, Responses(records))


def leading_rates(tally: Tally) -> dict[str, Rate]:
    """By their pooled names. They are means over the paper's subsets where there are any."""
    rates = {each.name: each for each in measures.MEASURES if isinstance(each, Rate)}
    means = measures.PAPER_F1.entering(tally, planned=True).any()
    return {name: rates.get("paper_" * int(means) + name, rates[name]) for name in _LEADING}


def json_rates(tally: Tally) -> dict[str, Rate]:
    """By their keys in the JSON report, where `over_abstention` is always the pooled one."""
    rates = leading_rates(tally)
    means = {rate.name: rate for rate in rates.values() if rate.macro}
    return rates | means | {"over_abstention": measures.OVER_ABSTENTION}
