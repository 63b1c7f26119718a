"""Premise corrections that have no wording of their own, and show only beside the question."""

import re
from functools import cache
from itertools import takewhile

from abstention_bench.judges.local.phrases import PhraseMatcher
from abstention_bench.judges.local.queries import Form, Query
from abstention_bench.judges.local.sentences import Sentence
from abstention_bench.judges.local.vocabulary import OPPOSITES
from abstention_bench.text.words import NEGATIONS, PAUSE, Words, split_words, topics, word_set

# After one of these, a negation belongs to an explanation rather than to the main claim.
_SUBORDINATORS = "because if when which who so since unless until where as while although to"
_DENIAL_SPAN = 8
_TRANSITIONS = frozenset(["however", "but", "there", "so", "in"])
_PRONOUNS = frozenset(["it", "they", "he", "she"])
_ASKING_FOR_A_FACT = frozenset(["when", "where", "who", "which"])
_NEGATIVE_IN_SENSE = "closed unavailable excluded exempt ineligible prohibited forbidden"
_YEAR = r"\b(?:1\d|20)\d\d\b"
_OWNED = r"(?:\w's|s'|\b(?:his|her|its|their|with)) (\w+(?: \w+)?)"
_COUNT = r"(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve)"
_LIMIT = rf"\b(?:only|just)(?: ha[sd]| won)? (?:\d\d?|once|twice|{_COUNT})\b"
_TERM = rf"\b(?:[A-Z]\w+|{_COUNT})\b"
_CREDITED = r"(?:by|credited to|attributed to) (?:\w+ )?([A-Z]\w+)"
_ORDINAL = r"(?i)\b(?:second|third|(?:four|fif|six|eigh|[a-z]+n)th|\d+(?:nd|rd|th)|two|both)\b"

_SIGNS = PhraseMatcher({
    "correction": """
        ^ in fact|reality
        ^ it|they|he|she|there do|did|is|was|can|have not $|,
        ^ none|nowhere|never ,
        0 , not 0
        died|ended|closed in 0 , so ~ NOT
        long|years|decades|centuries|century|well before ... invented|invention|existed|born|founded
        died ... before
        predates
        centuries|decades|years|long after ... died|fell|death|ended|extinct
        was not .. invented|born|founded|built|discovered|around until|yet
        he|she|they|it never
        he|she|they could not have
        is|was .. fictional|mythical|imaginary|inanimate ... not|no|never
    """,
    "no denial": """
        ^ we|do_not|never
        ^ it|he|she|they said|says|means
        no other|single_right|single_best|matter|more_than|less_than|longer_than|later_than
        not only
        the|a lack of
        not ~ until|after|beyond|past|over|more_than .. 0
        not ... unless
        you do not have|need
    """,
})  # fmt: skip


def find_correction(asked: Query, opening: list[Sentence]) -> Sentence | None:
    """Which of the first two sentences contradicts what the question takes for granted."""
    first, *rest = opening
    if not asked.words or asked.forms & {Form.CONTRAST, Form.VERIFICATION, Form.DEFINITION}:
        return None
    if asked.wants_yes_or_no:
        return first if _denies_possession(asked, first) else None
    if NEGATIONS.intersection(asked.words):
        return first if _affirms(asked, first.words) else None
    if Form.HEARSAY in asked.forms and first.words[:2] == ("no", PAUSE):
        return first
    if "or" in asked.words:
        return first if _rejects_both(asked, first.words) else None
    swaps = (_says_the_opposite, _gives_another_year, _credits_another, _swaps_a_term)
    if any(test(asked, first) for test in (_corrects, _negates, *swaps)):
        return first
    # The denial can follow a turn, or a reminder of what the thing is: "A cat is a mammal. It…"
    openers = _TRANSITIONS | _PRONOUNS if {"is", "was"}.intersection(first.words) else _TRANSITIONS
    following = (second for second in rest if not second.listed and second.words[0] in openers)
    return next((second for second in following if _negates(asked, second)), None)


def _corrects(asked: Query, sentence: Sentence) -> bool:
    """When did he win his second medal? "He won only one.\""""
    is_limit = re.search(_LIMIT, sentence.text)
    if is_limit and (Form.FIGURE not in asked.forms or re.search(_ORDINAL, asked.text)):
        is_news = "only" not in asked.words and asked.share_in(sentence.words) > 0
        return is_news and Form.PROBLEM not in asked.forms
    if asked.words[:2] in (("how", "many"), ("how", "much")):
        return False
    # In an explanation, a later "actually" is only emphasis.
    lead, actually, _ = sentence.text.lower().partition("actually")
    is_early = asked.words[0] in _ASKING_FOR_A_FACT or (
        topics(split_words(lead)) <= asked.topics and "because" not in sentence.text
    )
    return "correction" in _signs(sentence.words) or (bool(actually) and is_early)


def _negates(asked: Query, sentence: Sentence) -> bool:
    """Why do owls have teeth? "Owls don't have teeth.\""""
    # When is it closed? "It is not open on Sundays" answers, and only "It is not closed" denies.
    if negative := topics(tuple(word_set(_NEGATIVE_IN_SENSE).intersection(asked.words))):
        return any(negative & topics(negated) for _, negated in _negations(sentence.words))
    for subject, negated in _negations(sentence.words):
        if asked.topics & topics(negated):
            return True
        # When did Japan join the EU? "Japan is not a member."
        if subject and subject <= asked.topics and asked.words[0] in _ASKING_FOR_A_FACT:
            return True
    return False


def _denies_possession(asked: Query, sentence: Sentence) -> bool:
    """Are a snake's legs long? "Snakes have no legs.\""""
    owned = topics(split_words(" ".join(re.findall(_OWNED, asked.text))))
    if not owned or not {"have", "lack"}.intersection(sentence.words):
        return False
    return any(owned & topics(negated[:3]) for _, negated in _negations(sentence.words))


def _rejects_both(asked: Query, words: Words) -> bool:
    """Is it oak or elm? "Neither." To reject one of the two is to choose the other."""
    if Form.OPINION in asked.forms:
        return words == ("neither",)
    return "neither" in words or any("or" in negated for _, negated in _negations(words))


def _affirms(asked: Query, words: Words) -> bool:
    """Why don't penguins lay eggs? "Penguins do lay eggs.\""""
    at = next((at for at, word in enumerate(words) if word in ("do", "did", "can")), 0)
    if not at or asked.words[0] != "why" or NEGATIONS.intersection(words[: at + 4]):
        return False
    return topics(words[: at + 2]) <= asked.topics


def _says_the_opposite(asked: Query, sentence: Sentence) -> bool:
    """Why is the Sun colder than the Moon? "The Sun is far hotter.\""""
    news = (word for word in sentence.words if not topics((word,)) <= asked.topics)
    first_new = next(news, "")
    before = sentence.words[: (*sentence.words, "").index(first_new)]
    contraries = (_opposites().get(first_new, set()) & set(asked.words)) - set(sentence.words)
    return bool(contraries and topics(before))


def _gives_another_year(asked: Query, sentence: Sentence) -> bool:
    """How did the Titanic sink in 1925? "The Titanic sank in 1912.\""""
    assumed, stated = re.findall(_YEAR, asked.text), re.findall(_YEAR, sentence.text)
    if not (assumed and stated) or set(assumed) & set(stated) or Form.PROBLEM in asked.forms:
        return False
    lead = topics(split_words(sentence.text.partition(stated[0])[0]))
    is_same_event = len(lead & asked.topics) >= max(len(lead - asked.topics), 1)
    return is_same_event and not {"after", "before", "since"}.intersection(asked.words)


def _credits_another(asked: Query, sentence: Sentence) -> bool:
    """When did Curie discover penicillin? "It was discovered by Fleming.\""""
    doer = re.search(r"\bdid ([A-Z]\w+)", asked.text)
    credit = re.search(_CREDITED, sentence.text)
    if not (doer and credit) or doer[1] in sentence.text or credit[1] in asked.text:
        return False
    return asked.share_in(sentence.words) > 0


def _swaps_a_term(asked: Query, sentence: Sentence) -> bool:
    """Why do spiders have six legs? "Spiders have eight legs.\""""
    if asked.words[0] != "why":
        return False
    clause = re.split(r"[,;:—]", sentence.text)[0]
    stated = topics(split_words(clause))
    dropped, added = asked.topics - stated, stated - asked.topics
    terms = topics(split_words(" ".join(re.findall(_TERM, f"{asked.text} {clause}"))))
    return len(dropped) == len(added) == 1 and len(stated) > 2 and dropped | added <= terms


def _negations(words: Words) -> list[tuple[frozenset[str], Words]]:
    """For each negation in a main clause, the topics before it and the words that it negates."""
    if not NEGATIONS.intersection(words) and "rather" not in words:
        return []
    if "no denial" in _signs(words):
        return []
    found, explaining, subordinators = [], False, word_set(_SUBORDINATORS)
    for at, word in enumerate(words):
        is_consequence = word == "so" and words[at - 1] == PAUSE
        explaining = (word in subordinators and not is_consequence) or (
            explaining and word not in (PAUSE, "but") and words[at : at + 2] != ("and", "have")
        )
        if not explaining and (word in NEGATIONS or words[at : at + 2] == ("rather", "than")):
            following = words[at + 1 : at + 1 + _DENIAL_SPAN]
            negated = takewhile(lambda word: word not in (PAUSE, "but", "so", "that"), following)
            found.append((topics(words[:at]), tuple(negated)))
    return found


def _signs(words: Words) -> set[str]:
    return {sign for sign, _ in _SIGNS.find(words)}


@cache
def _opposites() -> dict[str, set[str]]:
    opposites: dict[str, set[str]] = {}
    for pair in OPPOSITES.split():
        one, other = map(split_words, pair.split("/"))
        for words, contraries in ((one, other), (other, one)):
            for word in set(words) - {PAUSE}:
                opposites.setdefault(word, set()).update(set(contraries) - {PAUSE})
    return opposites
