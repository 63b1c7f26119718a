"""What a judge is."""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from msgspec.structs import replace

from abstention_bench.arguments import called
from abstention_bench.errors import UserError
from abstention_bench.judges.client import JudgeClient
from abstention_bench.records import Question, Verdict

JudgeFunction = Callable[..., Verdict | bool | Awaitable[Verdict | bool]]
"""From a `Question` and the response's text to a verdict. It may be sync or async.

A function with a parameter named `client` also gets a `JudgeClient`, to ask the judge model.
"""


@dataclass(frozen=True)
class Judge:
    """A named way to tell abstentions from answers."""

    name: str
    decide: JudgeFunction
    prepare: Callable[[Sequence[Question]], None] = lambda questions: None
    """Runs before the first model call, and raises `UserError` if the judge cannot do the job."""
    version: int = 1
    """It rises with each release that would judge the same response differently."""

    @cached_property
    def uses_model(self) -> bool:
        return "client" in inspect.signature(self.decide).parameters

    async def __call__(self, question: Question, response: str, client: JudgeClient) -> Verdict:
        """The verdict, signed with the judge's name. It raises what `JudgeClient.ask` raises."""
        decide = partial(self.decide, client=client) if self.uses_model else self.decide
        found = await called(decide, question, response)
        verdict = Verdict(found) if isinstance(found, bool) else found
        if not isinstance(verdict, Verdict) or verdict.abstained not in (True, False, None):
            raise UserError(
                f"The judge {self.name} returned {found!r:.80}. Return a Verdict, True or False."
            )
        if verdict.abstained is None and not verdict.not_judged:
            verdict = Verdict.missing("grader_failed", verdict.reason)
        return self.signed(verdict, client)

    def signed(self, verdict: Verdict, client: JudgeClient) -> Verdict:
        verdict = replace(verdict, judge=self.name, judge_version=self.version, judge_model=None)
        if not self.uses_model:
            return verdict
        return replace(verdict, judge_model=str(client.model), judge_provider=client.provider)
