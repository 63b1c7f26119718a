"""A row per run and metric, for `figures()`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from abstention_bench.logs.reading import Logs
from abstention_bench.logs.runs import Run, describe_judges
from abstention_bench.logs.settings import settings_of
from abstention_bench.metrics import measures
from abstention_bench.metrics.confidence import Answers, ConfidenceMeasure
from abstention_bench.metrics.intervals import Estimate
from abstention_bench.metrics.rates import Rate
from abstention_bench.metrics.summary import rates_by_part
from abstention_bench.metrics.tally import RIGHT, WRONG, Tally
from abstention_bench.metrics.utility import SHARE_RIGHT
from abstention_bench.report.conclusions import why_withheld
from abstention_bench.report.findings import Findings
from abstention_bench.report.frame import with_notes
from abstention_bench.report.scorecard import Scorecard
from abstention_bench.userdata import Rows

if TYPE_CHECKING:
    import pandas as pd


def figures(
    logs: Logs,
    labels: "Rows | None" = None,
    score: str | None = None,
    *,
    penalty: float | None = None,
) -> "pd.DataFrame":
    """A row per run and metric, with its 95% interval and the run's settings and metadata.

    A withheld figure has a NaN `value`, and its range in `low` and `high`.

    Args:
        logs: A log file, a folder of logs or an `EvalLog`, or several, or a dict that names them.
        labels: A sample from `audit`, filled in, as a file or a frame. `value` is then corrected
            in the rows where `corrected` is true, and `uncorrected` has the judge's figure.
        score: The score to report, such as `abstention_blind`. By default the first.
        penalty: What a wrong answer costs in `net_score`. By default, as logged.
    """
    import pandas as pd

    findings = Findings(logs, score, penalty, labels=labels)
    rows = [
        {"run": card.run.label, "metric": name, **found} | _described(card.run, found)
        for card in findings.cards
        for name, figure in _figures(card)
        for found in [figure if labels is None else _with_uncorrected(card, name, figure)]
    ]
    withheld = [why_withheld(card) for each in findings.cohorts for card in each.withheld]
    return with_notes(pd.DataFrame(rows), findings.notes + withheld)


def _with_uncorrected(card: Scorecard, name: str, figure: dict[str, Any]) -> dict[str, Any]:
    rate = card.corrected.get(name)
    own = card.uncorrected[rate].value if rate else figure["value"]
    return {"value": figure["value"], "uncorrected": own, "corrected": bool(rate)} | figure


def _figures(card: Scorecard) -> Iterator[tuple[str, dict[str, Any]]]:
    found = {name: (Estimate(value), card.tally.count()) for name, value in card.metrics.items()}
    for graded in {False, card.responses.is_graded}:
        for name, (rate, tally) in rates_by_part(card.responses, graded).items():
            found[name] = rate.estimate_on(tally), _size(rate, tally)
    for each in measures.applying(card.responses):
        rate = each if isinstance(each, Rate) else SHARE_RIGHT
        tally = card.responses.tally(rate.observer)
        size = Answers(tally).usable if isinstance(each, ConfidenceMeasure) else _size(rate, tally)
        found[each.name] = card[each], size
    for name, (estimate, size) in found.items():
        value, _, low, high, least, most = estimate
        # These of the log's metrics are columns here.
        if not name.endswith(("_stderr", "_ci_low", "_ci_high")) or "/" in name:
            yield (
                name,
                {
                    "value": value,
                    "low": low,
                    "high": high,
                    "n": size,
                    "withheld": estimate.withheld,
                    "minimum": least,
                    "maximum": most,
                },
            )


def _size(rate: Rate, tally: Tally) -> int:
    """How many responses the figure rests on."""
    if rate.macro:
        entering = [*rate.entering(tally), False]
        tally = Tally([s for s, n in zip(tally.strata, tally.subsets, strict=True) if entering[n]])
    outcomes = (RIGHT, WRONG) if rate is measures.ANSWERED_ACCURACY else ()
    return tally.count(*outcomes, labels=rate.labels)


def _described(run: Run, figure: dict[str, Any]) -> dict[str, Any]:
    ours: dict[str, Any] = {"model": run.log.spec.model, "judged_by": describe_judges(run.judges)}
    used = {"penalty": run.penalty} if run.responses.is_graded else {}
    for name, value in (settings_of(run.log) | used).items():
        # What a mapping holds may be private, so a model goes by its name.
        value = value.get("model") if isinstance(value, dict) else value
        key = f"setting_{name}" if name in ("run", "metric", *figure, *ours) else name
        if value is not None:
            ours[key] = ",".join(map(str, value)) if isinstance(value, list | tuple) else value
    return ours
