"""Which of a log's scores a report follows."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from abstention_bench.errors import UserError
from abstention_bench.logs.older import PORT, PORT_SCORE
from abstention_bench.metrics.intervals import MOST_MISSING
from abstention_bench.records import Grade, Verdict


class Chosen(NamedTuple):
    """Names of scores. One is empty where the log has no such score."""

    verdicts: str
    further: dict[str, str]
    """The other abstention scores that gave any verdict, and what each is shown as."""
    grades: str


def chosen_scores(
    log: str, verdicts: list[dict[str, Verdict]], grades: list[dict[str, Grade]], wanted: str | None
) -> Chosen:
    """The first abstention score and the last correctness score, unless `wanted` names another.

    A score gives way to a newer version of its judge, or to a score that decided far more.
    """
    signed: dict[str, Verdict] = {}
    for name, verdict in (pair for each in verdicts for pair in each.items()):
        if name not in signed or verdict.judge != "recorded":
            signed[name] = verdict
    graders = [*dict.fromkeys(name for each in grades for name in each)]
    wanted = PORT if wanted == PORT_SCORE and wanted not in signed else wanted
    if wanted and signed and wanted not in (known := [*signed, *graders]):
        raise UserError(f"{log} has no score {wanted}. Choose from {', '.join(known)}.")

    judged = Counter(n for each in verdicts for n in each if each[n].abstained is not None)
    graded = Counter(n for each in grades for n in each if each[n].correct is not None)
    useful = _useful(signed, judged)
    ours = [name for name in useful if name not in (PORT, PORT_SCORE)]
    leader = _first_with_enough(ours or useful[:1], judged)
    attempts = [name for name in useful if signed[name].judge == signed[leader].judge]
    first = wanted if wanted in signed else max(attempts, key=judged.__getitem__, default="")
    judges = {name: str(signed[name].judge) for name in useful if name != first}
    uses = Counter(judges.values())
    return Chosen(
        first,
        {name: judge if uses[judge] == 1 else name for name, judge in judges.items()},
        wanted if wanted in graders else _first_with_enough(graders[::-1], graded),
    )


def _useful(signed: dict[str, Verdict], judged: Counter[str]) -> list[str]:
    """The port's verdicts come after ours. If no score gave a verdict, the last one says why."""
    oldest_first = sorted(signed.values(), key=lambda verdict: verdict.judge_version)
    newest = {verdict.judge: verdict.judge_version for verdict in oldest_first}
    names = [name for name, each in signed.items() if each.judge_version == newest[each.judge]]
    order = [verdict.judge for verdict in signed.values()]
    names.sort(key=lambda name: (name == PORT_SCORE, name == PORT, order.index(signed[name].judge)))
    return [name for name in names if judged[name] or name == PORT] or names[-1:]


def _first_with_enough(names: Sequence[str], decided: Counter[str]) -> str:
    enough = (1 - MOST_MISSING) * max(map(decided.__getitem__, names), default=0)
    return next((name for name in names if decided[name] >= enough), "")
