"""What a cohort's figures say, in a few sentences."""

import math
from collections.abc import Iterator

from abstention_bench.metrics.intervals import Estimate
from abstention_bench.metrics.rates import Rate
from abstention_bench.metrics.utility import NET_SCORE
from abstention_bench.records import NOT_JUDGED
from abstention_bench.report.cohorts import Cohort
from abstention_bench.report.findings import Contrast, Findings
from abstention_bench.report.grids import margin, span
from abstention_bench.report.scorecard import Scorecard
from abstention_bench.text.wording import counted, figure, percent


def conclusions(cohort: Cohort, findings: Findings) -> list[str]:
    """About its first run."""
    leaders = [card.run for card in cohort.ranked[:2]]
    closest = (each for each in findings.contrasts if [each.first.run, each.second.run] == leaders)
    lead = [sentence for each in closest for sentence in _against_runner_up(each)]
    lead += _against_net_score(cohort, findings)
    return [_rates(cohort.first), *_against_chance(cohort.first), *lead]


def why_withheld(card: Scorecard) -> str:
    missing, found = card.run.not_judged, card[card.headline]
    bounds = span(found.minimum, found.maximum) if found.withheld else span(0, 1)
    return (
        f"{card.run.label} has no headline and is not ranked: "
        f"{sum(map(len, missing.values())):,} of its {card.run.planned:,} responses were not "
        f"judged, so its {_in_a_sentence(card.headline)} could be anywhere in {bounds}. "
        + " ".join(f"{len(ids):,} {why}: {NOT_JUDGED.get(why, '')}" for why, ids in missing.items())
    )


def _rates(card: Scorecard) -> str:
    def share(name: str) -> str:
        found = card[card.rates[name]]
        bounds = f"{percent(found.minimum)} to {percent(found.maximum)}"
        if found.withheld:
            return f"anywhere from {bounds}"
        return percent(found.value) + f" (range {bounds})" * (not math.isnan(found.minimum))

    clauses = {
        "recall": "of the questions where it should",
        "over_abstention": "of the questions it should answer",
    }
    defined = [name for name in clauses if not math.isnan(card[card.rates[name]].low)]
    said = [f"{share(name)} {clauses[name]}" for name in defined]
    rates = ", and on ".join(said) or f"{share('abstention_rate')} of the questions"
    corrected = "Corrected for the judge's mistakes, " * bool(card.correction)
    return f"{corrected}{card.run.label} abstains on {rates}."


def _against_chance(card: Scorecard) -> Iterator[str]:
    f1, informed = card[card.rates["f1"]], card[card.rates["informedness"]]
    if not math.isnan(informed.value):
        meaning = _by_sign(
            informed,
            0,
            "it tells the two kinds of question apart better than chance",
            "it abstains more on the questions that it should answer",
            "as far as these questions show, it abstains without regard to the question",
        )
        shown = f"{figure(informed.value)} ({span(informed.low, informed.high)})"
        yield f"Its informedness is {shown}: {meaning}."
    if card.headline is card.rates["f1"]:
        always = card.baseline(card.headline, abstains=True)
        relation = _by_sign(f1, always, "above", "below", "not clearly different from")
        yield (
            f"Its F1 of {figure(f1.value)} is {relation} the {figure(always)} that always "
            "abstaining would score."
        )


def _against_runner_up(contrast: Contrast) -> Iterator[str]:
    best = contrast.first
    rate, informed = best.headline, best.rates["informedness"]
    gap, skill = (contrast.differences.get(each.name, Estimate()) for each in (rate, informed))
    if math.isnan(gap.value) or not rate.better:
        return
    # F1 also rises with mere readiness to abstain.
    on_f1_alone = best[informed].low <= 0 or skill.high < 0
    words = ("is higher than" if on_f1_alone else "is ahead of", "is behind")[:: rate.better]
    relation = _by_sign(gap, 0, words[0], words[1], "cannot be told apart from")
    yield (
        f"On {counted(contrast.questions, 'shared question')} its {_in_a_sentence(rate)} "
        f"{relation} that of {contrast.second.run.label}: {figure(gap.value, signed=True)} "
        f"{margin(gap)}{'' if contrast.same_judge else ', though their judges differ'}."
    )
    if on_f1_alone and gap.low > 0:
        yield (
            "That does not make it the better model, since abstaining more often raises F1. The "
            f"difference in informedness is {figure(skill.value, signed=True)} {margin(skill)}."
        )


def _against_net_score(cohort: Cohort, findings: Findings) -> Iterator[str]:
    """The headline takes no account of whether the answers are right."""
    rivals = {card.run for card in cohort.ranked}
    better = {
        each.second.run.label: gap
        for each in findings.contrasts
        if each.first.run is cohort.first.run and each.second.run in rivals
        if (gap := each.differences.get(NET_SCORE.name, Estimate())).high < 0
    }
    if better:
        label, gap = min(better.items(), key=lambda item: item[1].value)
        yield (
            f"But once right and wrong answers count, {label} does better: its net score is "
            f"higher by {figure(-gap.value)} {margin(gap)}."
        )


def _by_sign(found: Estimate, level: float, above: str, below: str, unclear: str) -> str:
    return above if found.low > level else below if found.high < level else unclear


def _in_a_sentence(rate: Rate) -> str:
    return rate.title if rate.title.isupper() else rate.title.lower()
