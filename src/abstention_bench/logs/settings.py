"""What a run was given, and a name for it that tells it from the others."""

import re
from collections.abc import Sequence
from pathlib import PurePath, PureWindowsPath
from typing import Any

from abstention_bench.grouping import grouped
from abstention_bench.logs.reading import Log
from abstention_bench.text.wording import clipped, printable

# They change how fast a run goes, not what the model says. Headers can also hold secrets.
_PLUMBING = {
    "adaptive_connections", "attempt_timeout", "batch", "batch_size", "cache", "cache_prompt",
    "device", "extra_headers", "max_connections", "max_retries", "max_transient_retries", "port",
    "shard", "stream_idle_timeout", "timeout",
}  # fmt: skip
_SECRET = re.compile(r"(?i)(?:key|token|secret|password|credentials?)$")
_OUR_METADATA = {"freshqa_left_out", "run", "skipped_rows", "sources"}


def generation_settings(log: Log) -> dict[str, Any]:
    config = log.spec.model_generate_config.merge(log.header.plan.config)
    return config.model_dump(exclude_none=True, exclude=_PLUMBING)


def user_metadata(log: Log) -> dict[str, Any]:
    given = (log.spec.metadata or {}).items()
    return {k: v for k, v in given if isinstance(v, str | int | float) and k not in _OUR_METADATA}


def settings_of(log: Log, arguments: dict[str, Any] | None = None) -> dict[str, Any]:
    """All that can differ between two runs of a model. `arguments` replace the task's own."""
    spec = log.spec
    of_model = spec.model_args | generation_settings(log)
    # Rows that were given in place of a file are logged whole.
    file = {"file": spec.dataset.name} if isinstance(spec.task_args.get("file"), list) else {}
    settings = {
        "task": spec.task.removeprefix("abstention_bench/"),
        **user_metadata(log),
        "dataset": spec.dataset.name,
        **(spec.task_args | file if arguments is None else arguments),
        **{"model_seed" if name == "seed" else name: value for name, value in of_model.items()},
        **{role: getattr(model, "model", None) for role, model in (spec.model_roles or {}).items()},
        "solver": spec.solver and [spec.solver, spec.solver_args],
        "epochs": spec.config.epochs or 1,
        "limit": spec.config.limit,
        "version": spec.task_version,
    }
    return {k: v for k, v in settings.items() if k not in _PLUMBING and not _SECRET.search(k)}


def run_labels(logs: Sequence[Log]) -> list[str]:
    """From a log of each run: its name or its model, and as few settings as tell it apart."""
    names = [printable(subject_of(log)) for log in logs]
    for name, places in grouped(range(len(logs)), names.__getitem__).items():
        settings = {p: {"model": logs[p].spec.model} | settings_of(logs[p]) for p in places}
        shown: dict[int, tuple[str, ...]] = dict.fromkeys(places, ())
        for key in dict.fromkeys(key for each in settings.values() for key in each):
            longer = {p: (*shown[p], mention(key, settings[p].get(key))) for p in places}
            if len({*longer.values()}) > len({*shown.values()}):
                shown = longer
        for place in places:
            mentions = ", ".join(filter(None, shown[place]))
            names[place] = f"{name} ({mentions})" if mentions else name
    for name, places in grouped(range(len(logs)), names.__getitem__).items():
        for number, place in enumerate(places, 1):
            names[place] = f"{name} #{number}" if len(places) > 1 else name
    return names


def subject_of(log: Log) -> str:
    """The run's given name, or its model, or for recorded responses their file."""
    file = log.spec.dataset.name
    return log.run_name or (log.run.recorded and file and PurePath(file).stem) or log.spec.model


def mention(name: str, value: object) -> str:
    if isinstance(value, dict):
        # A model goes by its name. What any other mapping holds may be private.
        value = value.get("model", True)
    if value is None or value is False:
        return ""
    text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
    if name == "task":
        return printable(text)
    if (path := PureWindowsPath(text)).root:  # It reads both kinds of slash.
        text = "/".join(path.parts[1:][-2:])  # The rest can name the user.
    return printable(name if value is True else f"{name}={clipped(text, 32)}")
