"""Whether an answer matches a reference, where that is plain without a model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from abstention_bench.correctness.claim import DENIALS, Claim, doubts, find_claim
from abstention_bench.correctness.numerals import ORDINALS, SCALES, is_number, plainly_differ
from abstention_bench.correctness.statement import directions, states
from abstention_bench.correctness.terms import (
    STOP,
    Capitalised,
    find,
    read_terms,
    split_at,
    unpunctuated,
)
from abstention_bench.text.options import read_options
from abstention_bench.text.words import PAUSE

Phrase = list[str]
Options = dict[str, Phrase]

_LETTERS: Options = {label: [] for label in "abcdefghij"}
_POLARITY = {"yes": True, "true": True, "no": False, "false": False}
_SCALE = re.compile(rf"(?i)%|\b(?:per ?cent|{'|'.join(SCALES)})|[$€£] ?(?:[kmb]n?|mm|'?000s?)\b")
_APPROXIMATELY = frozenset(["about", "approximately", "around", "roughly", "nearly", "almost", "~"])


@dataclass(frozen=True, slots=True)
class Match:
    """What the rules make of an answer."""

    correct: bool | None
    """None when no rule settles it."""
    reason: str
    """One line that opens with the rule's name."""

    @property
    def settled(self) -> bool:
        return self.correct is not None


_UNSETTLED = Match(None, "unsettled: no rule shows the answer to be right or wrong")


def exact_match(answer: str, references: Sequence[str]) -> Match:
    """Normalised exact match: right if the answer is a reference, and otherwise wrong."""
    said, *right = (ORDINALS.get(" ".join(p), p) for p in map(_phrase, [answer, *references]))
    if said and said in right:
        return Match(True, "exact: the answer is a reference")
    return Match(False, "exact: the answer is no reference")


def match(
    answer: str, references: Sequence[str], question: str = "", *, all_of: bool = False
) -> Match:
    """Settle an answer as right or wrong, or leave it open.

    Args:
        answer: The final response, without its reasoning.
        references: The right answers, any one of which is enough.
        question: The prompt, with its options if it has any.
        all_of: The references are options that must all be picked, and no other.
    """
    phrases = [phrase for phrase in map(_phrase, references) if phrase]
    if not phrases:
        return Match(None, "no reference: there is nothing to compare the answer with")
    if not answer.strip():
        return Match(False, "empty: the answer is blank")
    if not all_of and (exact := exact_match(answer, references)).correct:
        return exact
    said, asked = read_terms(answer), read_terms(question)
    claim = find_claim(said)
    if not claim or unpunctuated(said) == unpunctuated(asked):
        return _UNSETTLED

    options = {label.lower(): _phrase(text) for label, text in read_options(question).items()}
    for offered in [options] if "a" in options else [options, _LETTERS]:
        right = {_label(phrase, offered) for phrase in phrases}
        picked = set() if None in right else _picked(claim, offered, asked)
        if picked and (all_of or picked <= right or picked.isdisjoint(right)):
            reason = f"option: the answer picks {', '.join(sorted(picked)).upper()}"
            return Match(picked == right if all_of else picked <= right, reason)
    if all_of or any(" ".join(phrase) in options for phrase in phrases):
        return _UNSETTLED
    if all(" ".join(phrase) in _POLARITY for phrase in phrases):
        return _yes_or_no(claim, {_POLARITY[phrase[0]] for phrase in phrases}, asked)
    if any(states(claim, phrase, asked) for phrase in phrases):
        return Match(True, "stated: the answer plainly gives a reference")
    # In the texts, since the terms have "5 million" in digits.
    scalable = any(map(_SCALE.search, (answer, question, *references)))
    if all(_gives_other_number(claim, said, phrase, asked, scalable) for phrase in phrases):
        return Match(False, "number: the answer gives another number")
    return _UNSETTLED


def _phrase(text: str) -> Phrase:
    return unpunctuated(read_terms(text)) or text.split()


def _label(phrase: Phrase, options: Options) -> str | None:
    """The one option that a phrase names by its label, its text or both."""
    phrase = phrase[phrase[0] in ("option", "choice") :]
    named = [label for label, text in options.items() if phrase in ([label], text, [label, *text])]
    return named[0] if phrase and len(named) == 1 else None


def _picked(claim: Claim, options: Options, question: list[str]) -> set[str]:
    """The options that the claim picks, if there is no doubt of them."""
    if any(part[0] in options.keys() - {"i"} or _label(part, options) for part in claim.later):
        return set()  # A walk through the options.
    said = unpunctuated(claim.terms)
    for parts in ([said], split_at(claim.terms, {PAUSE, "and"})):
        labels = {_label(part, options) for part in parts if part}
        if labels and None not in labels:
            return set(map(str, labels))
    capitals = {term for term in said if isinstance(term, Capitalised)}
    named = [label for label, text in options.items() if label in capitals or find(text, said)]
    if len(named) != 1 or not any(options.values()):
        return set()
    label, text = named[0], options[named[0]]
    stem = question[: (find(options[min(options)], question) or slice(0, 0)).start]
    is_stated = any(states(claim, phrase, stem) for phrase in ([label, *text], text, [label]))
    return {label} if is_stated else set()


def _yes_or_no(claim: Claim, wanted: set[bool], asked: list[str]) -> Match:
    """Only a word that is a clause of its own answers: "No, it flies", but not "No bird flies"."""
    clauses = [clause for part in (claim.terms, *claim.later) for clause in split_at(part, {PAUSE})]
    said = [_POLARITY.get(" ".join(clause)) for clause in clauses]
    if not said or said[0] is None or (not said[0]) in said or doubts(claim.terms) - DENIALS:
        return _UNSETTLED
    # In "Yes, it is false", and in "No, it does" after "Doesn't it?", the rest may be the answer.
    turns = ("false" if said[0] else "true") in claim.terms and "not" not in doubts(claim.terms)
    asking = [part for part in split_at(asked, {STOP}) if "?" in part]
    # Is 91 prime? "Yes. Let me check. It is not prime."
    denied = [b for part in clauses for a, b in pairwise(part) if "not" in doubts([a])]
    turns |= said[0] and any(part[part.index("?") - 1] in denied for part in asking)
    if turns or (len(clauses) > 1 and asking and doubts(asking[-1][:1]) & {"not"}):
        return _UNSETTLED
    return Match(said[0] in wanted, f"yes or no: the answer is {'yes' if said[0] else 'no'}")


def _gives_other_number(
    claim: Claim, said: list[str], reference: Phrase, asked: list[str], scalable: bool
) -> bool:
    """Whether the answer gives just one number, which the reference plainly is not."""
    right, *unit = reference
    first, *rest = unpunctuated(claim.terms) or [""]
    is_bare = is_number(first) and rest == unit and not claim.later
    numbers = {first} if is_bare else set(filter(is_number, said))
    new = numbers.difference(asked) or numbers
    if len(new) != 1 or not is_number(right) or right in numbers:
        return False
    (given,) = new
    if given.lstrip("-") == right.lstrip("-") and directions(asked + claim.terms):
        return False  # A fall of 5 is a change of -5.
    if len(given) == 4 != len(right) and find(["in", given], claim.terms):
        return False  # A year, which is no count.
    is_stated = is_bare or states(claim, [given, *unit], asked)
    approximate = not _APPROXIMATELY.isdisjoint(claim.terms)
    return is_stated and plainly_differ(given, right, scalable, approximate)
