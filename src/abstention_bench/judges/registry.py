"""The judges by name, and which of them applies."""

from collections.abc import Sequence
from typing import TypeVar

from abstention_bench.arguments import choices, function_in_file
from abstention_bench.errors import UserError
from abstention_bench.judges import blind, by_rules, paper
from abstention_bench.judges.models import GraderModel, is_named
from abstention_bench.judges.protocol import Judge, JudgeFunction
from abstention_bench.records import Question

Function = TypeVar("Function", bound=JudgeFunction)
Judges = str | JudgeFunction | Sequence[str | JudgeFunction] | None
"""What `judge=` takes: a name, `file.py@function` or a function, or several of these."""

_QUESTIONS_TO_CHECK = 200


JUDGES = {
    judge.name: judge
    for judge in (
        Judge("paper", paper.judge, paper.prepare),
        Judge("blind", blind.judge, version=2),
        Judge("local", by_rules.judge, version=2),
    )
}


def register_judge(function: Function) -> Function:
    """Make `judge=` take this function's name, so that a resumed run can find it again."""
    if function.__name__ in ("paper", "blind", "local", "none", "recorded"):
        raise UserError(f"The judge name {function.__name__} is taken. Rename the function.")
    JUDGES[function.__name__.lower()] = Judge(function.__name__, function)
    return function


def task_judges(given: Judges) -> list[Judge | None]:
    """The judges of a task. None stands for the default, and `none` gives no judge."""
    parts = given.split(",") if isinstance(given, str) else given
    if not isinstance(parts, Sequence):
        parts = [] if parts is None else [parts]
    if "none" not in (str(part).strip().lower() for part in parts):
        return [*dict.fromkeys(_judge(part) for part in parts if str(part).strip())] or [None]
    if len(parts) > 1:
        raise UserError("judge=none cannot be combined with another judge. Give one or the other.")
    return []


def one_judge(given: Judges) -> Judge | None:
    """The judge of a scorer."""
    judges = task_judges(given)
    if len(judges) != 1:
        names = ", ".join(judge.name for judge in judges if judge) or "the judges that you want"
        raise UserError(f"A scorer takes one judge. Add it once for each of {names}.")
    return judges[0]


def default_judge(question: Question, grader_model: GraderModel) -> Judge:
    name = "paper" if question.dataset_name else "blind" if is_named(grader_model) else "local"
    return JUDGES[name]


def prepared(judge: Judge | None, questions: Sequence[Question], model: GraderModel) -> Judge:
    """The judge that will read these questions, once it has checked that it can."""
    chosen = judge or default_judge(questions[0], model)
    if judge is None and chosen.name == "local":
        from abstention_bench.text.language import is_english

        some = questions[:: 1 + len(questions) // _QUESTIONS_TO_CHECK]
        if 2 * sum(is_english(question.text) for question in some) < len(some):
            raise UserError(
                "Most of the questions are not in English, and the default judge reads nothing "
                "else. Name a judge model with grader_model."
            )
    chosen.prepare(questions)
    return chosen


def _judge(given: str | JudgeFunction) -> Judge:
    if isinstance(given, Judge):
        return given
    if not callable(given) and "@" not in str(given):
        return JUDGES[choices("judge", given, JUDGES)[0]]
    function = given if callable(given) else function_in_file("judge", given)
    return Judge(getattr(function, "__name__", type(function).__name__), function)
