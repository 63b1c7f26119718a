"""The sentence in which a response gives its answer."""

from dataclasses import dataclass

from abstention_bench.correctness.terms import STOP, find, split_at, term_set, unpunctuated

_RETRACTIONS = term_set("""actually however wait correction mistake mistaken wrong incorrect myth
    misconception alternatively instead sorry kidding maybe perhaps otherwise""")
_SECOND_THOUGHTS = ("hmm", "oops", "i meant", "scratch that", "on reflection", "on second thought")
DENIALS = term_set("not no never neither nor non cannot false than")
_DOUBTS = (_RETRACTIONS | DENIALS).union(
    term_set("""? unlikely doubt or either possibly might could but although though while whereas
    if unless unlike except""")
)
LINKS = term_set(", = is are was were be it's that's")
PLAIN = LINKS | term_set("""answer correct final called named known located gives makes get equals
    equal total approximately exactly sure certainly option choice choose i a""")
"""Words that lead up to an answer and say nothing themselves."""
_CONCLUSIONS = term_set("so therefore thus hence")


@dataclass(frozen=True, slots=True)
class Claim:
    """The sentence that gives the answer, and those that follow it."""

    terms: list[str]
    later: list[list[str]]


def find_claim(answer: list[str]) -> Claim | None:
    """What follows "the answer is", else a closing "so …", else the first sentence.

    There is none if the response declares different answers, or goes on to take something back.
    """
    sentences = [part for part in split_at(answer, {STOP}) if not {*part} <= PLAIN - {"a", "i"}]
    declared = {at: rest for at, part in enumerate(sentences) if (rest := _declared(part))}
    if not sentences or len({tuple(unpunctuated(rest)) for rest in declared.values()}) > 1:
        return None
    at = max(declared, default=len(sentences) - 1 if sentences[-1][0] in _CONCLUSIONS else 0)
    terms, later = declared.get(at, sentences[at]), sentences[at + 1 :]
    retracted = any(_RETRACTIONS & {*part} or doubts(part[:1]) for part in later)
    retracted |= any(find(each.split(), part) for part in later for each in _SECOND_THOUGHTS)
    if retracted or doubts(sentences[at][: -len(terms)]):
        return None
    return Claim(terms[terms[0] in _CONCLUSIONS :], later)


def doubts(terms: list[str]) -> frozenset[str]:
    """The words of denial, doubt and contrast among the terms."""
    return _DOUBTS.intersection("not" if term.endswith("n't") else term for term in terms)


def _declared(sentence: list[str]) -> list[str]:
    at = sentence.index("answer") + 1 if "answer" in sentence else len(sentence)
    if not LINKS.intersection(sentence[at : at + 1]):
        return []
    while at < len(sentence) and sentence[at] in LINKS | {"answer"}:
        at += 1
    return sentence[at:]
