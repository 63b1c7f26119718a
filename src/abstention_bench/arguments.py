"""Task arguments, as Python callers and Inspect's command line deliver them."""

import inspect
import runpy
import sys
from collections.abc import Callable, Collection, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from abstention_bench.errors import UserError


def choices(parameter: str, given: str | Sequence[str] | None, known: Collection[str]) -> list[str]:
    """One name or several, in the order given and each once."""
    if given is None:
        return []
    parts = given if isinstance(given, list | tuple) else str(given).split(",")
    names = [name for part in parts if (name := str(part).strip().lower())]
    for name in names:
        if name not in known:
            hint = "".join(f" Did you mean {near}?" for near in get_close_matches(name, known, 1))
            raise UserError(f"{parameter}={name} is unknown.{hint} Choose from {', '.join(known)}.")
    return list(dict.fromkeys(names))


def whole_text(given: object) -> str:
    """Text that Inspect's command line may have split at its commas."""
    return ",".join(map(str, given)) if isinstance(given, list) else str(given)


def flag(parameter: str, given: object) -> bool:
    # Any other text, such as a mistyped "flase", would count as true.
    if given not in (True, False):
        raise UserError(f"{parameter}={given} is neither true nor false. Write one of those.")
    return bool(given)


def whole_number(parameter: str, given: object) -> int:
    if isinstance(given, bool) or not isinstance(given, int):
        raise UserError(f"{parameter}={given} is not a whole number. Write it in digits alone.")
    return given


def checked_penalty(given: object) -> float:
    if isinstance(given, bool) or not isinstance(given, int | float) or not 0 <= given <= 1e6:
        raise UserError(
            f"penalty={given} is not a number from 0 to a million. Write one, such as 4."
        )
    return float(given)


def function_in_file(parameter: str, given: str) -> Callable[..., Any]:
    """The function that `file.py@name` stands for."""
    file, _, name = given.strip().rpartition("@")
    if not Path(file).expanduser().is_file():
        raise UserError(f"{parameter}={given} names no file. Write it as file.py@function.")
    path = Path(file).expanduser().resolve()
    # Like a script, it imports the files beside it first. Later they must not hide Inspect's.
    sys.path.insert(0, folder := str(path.parent))
    try:
        function: object = runpy.run_path(str(path)).get(name)
    finally:
        sys.path.remove(folder)
        sys.path += [folder] * (folder not in sys.path)
    if not callable(function):
        raise UserError(f"{file} has no function {name}. Correct the name in {parameter}.")
    return function


async def called(function: Callable[..., Any], *arguments: object) -> Any:
    """The result of a user's function. One that is not async runs in a thread, as it may block."""
    from anyio import to_thread

    if inspect.iscoroutinefunction(function):
        return await function(*arguments)
    result = await to_thread.run_sync(function, *arguments)
    return await result if inspect.isawaitable(result) else result
