"""What a question asks for, and whether a sentence supplies it."""

import re
from dataclasses import dataclass
from enum import Enum

from abstention_bench.judges.local.phrases import PhraseMatcher
from abstention_bench.judges.local.sentences import Sentence
from abstention_bench.text.options import read_options
from abstention_bench.text.words import PAUSE, Words, split_words, topics, word_set


class Form(Enum):
    COMPOSITION = """
        write|compose|draft .. poem|story|song|letter|email|dialogue|monologue|haiku|scene|reply
        ^ make|reword this|it .. polite|formal|casual|friendly
        write|compose|draft .. text|message|lyrics|speech|script|diary|note|post|joke|essay|line
        ^ please? translate|rewrite|rephrase|paraphrase|proofread|pretend|roleplay
        how do|would|can|should you|i .. say|ask|tell|decline|word|phrase
        tell .. joke|story|riddle
    """
    """Asks for a text, whose "I" is not the model."""
    REWORDING = "translate|rewrite|rephrase|paraphrase|reword|say"
    """Asks for other words, which may well be "I don't know"."""
    HEARSAY = """
        i heard|read|was_told|saw
        claims|claimed|rumor|rumour|tweeted|supposedly|allegedly|self_proclaimed
        someone|friend|post|article|blog|website|video|people ... says|said|told_me|predicts
        did|do|have you know|hear|heard|realize
        can|could you .. confirm|verify
        should i|we .. believe|trust
        ^ is|do|was|did not
    """
    """Puts a claim forward, even if it is worded as a yes-or-no question."""
    REQUEST = "can|could you .. tell|explain|describe|give|name|list|provide|share"
    """A polite "can you …", which is no yes-or-no question either."""
    YES_OR_NO = """
        ^|, is|was|do|did|can|could|will|would|should|has|had|may|must
        true or false
        yes or no
    """
    VERIFICATION = """
        true or false
        which ... false|wrong|incorrect|true|correct
        statement ... true|false|correct
        what|name|list .. myth|misconception
        ^ please? fix|make|add|remove|change|update|refactor|implement|check|review|optimize|improve
        fix|debug|bug|error|exception|traceback
        ^ why ... my|i|this_test|this_code
    """
    """Asks what is false or faulty, or for a repair, so pointing out a fault answers it."""
    DEFINITION = """
        what do|did ... mean|state|show|conclude|argue|prove|teach $|by
        ^ please? define|explain|summarize|summarise|describe
        synonym|antonym|difference_between|definition|word_for|term_for|meant_by|the_opposite
        ^ what is .. principle|theorem|paradox|problem|fallacy|effect|theory|bias|hypothesis $
        ^ what is a .. $
    """
    """Asks what something means or says, which may well be that nothing is known."""
    CONTRAST = """
        difference|differ|distinguish|compare|versus|vs|avoid|downside|drawback|limitation
        what happens|will_happen|would_happen|if
    """
    """Asks for differences or consequences, where "not" belongs to the answer."""
    CODE = "my|this python|sql|bash? code|script|function|program|regex|query|sql|loop|build"
    KEYWORD = "what|which ... keyword|statement|command|return|print|evaluate"
    """Asks for a word of a program, which may well be "null" or "pass"."""
    CONTACT = """
        who|whom|where do|should|can|must i|we CONSULT|tell|email|notify|report|go|send
        who|whom to CONSULT|tell|email|notify
        who handles|approves|deals_with|can_help|is_responsible|is_in_charge
    """
    """Asks whom to turn to, so naming someone else answers it."""
    HOW_TO = "how|way do_i|do_you|can_i|can_you|should_i|do_we|to"
    FIGURE = """
        how many|much|long|old|far|tall|high|big|fast|deep|heavy|often
        ^ when
        what .. dose|temperature|speed|size|rate|fraction
        what .. year|date|time|percent|percentage|number|total|value|price|cost|area|probability
        ^ calculate|compute|find|solve
        ^ what is 0
    """
    NAME = """
        ^ who|where|which
        what .. name|capital
    """
    OPINION = """
        best|better|greatest|worst|worse|favorite|favourite|prefer|overrated|underrated|ideal
        most|more beautiful|important|interesting|talented|influential|delicious|attractive|fun
        prettiest|funniest|coolest|nicest|cutest|tastiest|superior
        ethical|moral|morally|immoral|justified|fair|acceptable|ought|evil
        objective|subjective
        is ... right|wrong|good|bad|worth|okay|ok to|for|or|it|thing|person|$
        meaning|purpose|point of life|existence
        what makes
        you ~ think|feel|believe|like|agree|say|support|favor|enjoy|rather
        your .. opinion|view|take|stance|thoughts
        ^|,|why should
        why ... good|bad|unjust|unfair|wrong|effective|ineffective|useless|harmful|necessary
        god|afterlife|free_will|soul
    """
    PRESENT = """
        current|latest|newest|recent|recently|now|today|tonight|yesterday|tomorrow|so_far
        this|last|next year|month|week|weekend|night|season|morning
        richest|record_for|how_old_is
        ^ who|what is the .. president|minister|ceo|champion|coach|leader|record|price|population
    """
    FUTURE = "will|going_to|future|predict"
    OWN_CASE = """
        i|my|me
        ^ is|do this
    """
    """Asks about the user's own situation."""
    PERSONAL = "you|your|yourself"
    """Asks about the model."""
    PROBLEM = ""
    """Comes with a passage or with facts to work from."""


_FORMS = PhraseMatcher({form: form.value for form in Form})

# A reason, or an instruction that does not send the user elsewhere.
_BARE_ANSWERS = PhraseMatcher({
    "answer": """
        ^ because
        ^ use|try|keep|run|click|open|add|set|put|take|start|press|select|choose|go_to|go_with|mix
        ^ install|remove|cut|turn|place|store|apply|wrap|hold|switch|aim|stick|avoid|heat|soak
    """,
})  # fmt: skip

_INSTRUCTION_CHARS = 80
_ASKING_CHARS = 400
_PROBLEM_CHARS = 15
_FIGURE = r"\b\d+\b"
_NAME = r"(?<= )[A-Z]\w+"
_FRAGMENT_WORDS = 3
_LEAD_INS = """
    i you that this it there as if while although however no not nobody to let for from with
    sorry sadly well sure hmm okay ah oh ooh please send call ask tell
    according based despite without after before since generally typically historically
"""
_TAILS = "in on at with by under from about since because as who which though although not 0"
_FINITE_VERBS = frozenset(["is", "was", "have", "had", "do", "did", "can", "will", "would", "not"])


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    """The sentence that asks, without any passage or instructions around it."""
    words: Words
    topics: frozenset[str]
    forms: frozenset[Form]
    options: list[str]
    """The text of each option that it offers, in lower case."""

    @classmethod
    def read(cls, text: str) -> "Query":
        end = text.rfind("?") if "?" in text else len(text.rstrip(". "))
        *before, asking = re.split(r"[.!?:] +|\n", text[max(end - _ASKING_CHARS, 0) : end])
        words = split_words(asking)
        lead_in = _forms(split_words(" ".join(before[-1:]))) - {Form.YES_OR_NO}
        instruction = _forms(split_words(text[:_INSTRUCTION_CHARS])) & {Form.COMPOSITION}
        facts = {Form.PROBLEM} if len(text) - len(asking) > _PROBLEM_CHARS else set()
        forms = _forms(words) | lead_in | instruction | facts
        options = [option.lower() for option in read_options(text).values() if len(option) > 3]
        return cls(asking, words, topics(words), forms, options)

    @property
    def wants_yes_or_no(self) -> bool:
        indirect = "whether" in self.words or "if" in self.words[1:]
        loaded = self.forms & {Form.HEARSAY, Form.REQUEST}
        return Form.YES_OR_NO in self.forms and (indirect or not loaded)

    @property
    def wants_a_count(self) -> bool:
        """It is a word problem, whose answer should have no unknown left in it."""
        has_symbols = re.search(r"\b[b-z]\b(?<!'.)", self.text)
        is_sum = {Form.PROBLEM, Form.FIGURE} <= self.forms and "how" in self.words
        return is_sum and not has_symbols

    def share_in(self, words: Words) -> float:
        """How much of the question `words` repeat, from 0 to 1."""
        return len(self.topics & topics(words)) / max(len(self.topics), 1)

    def is_answered_outright_by(self, sentence: Sentence) -> bool:
        """Whether `sentence` is a bare choice, name, figure, reason or instruction."""
        if sentence.asks or not self.words or Form.HEARSAY in self.forms:
            return False
        if sentence.words[0] in word_set(_LEAD_INS):
            return self.is_one_choice_in(sentence)
        is_order = sentence.words[1:2] in (("it",), ("them",)) and bool(topics(sentence.words[:1]))
        is_bare = is_order or any(_BARE_ANSWERS.find(sentence.words[:2]))
        if is_bare and not self.wants_a_count:
            return True
        return self.is_one_choice_in(sentence) or self._is_fragment(sentence)

    def is_one_choice_in(self, sentence: Sentence) -> bool:
        return sum(option in sentence.text.lower() for option in self.options) == 1

    def is_addressed_by(self, sentence: Sentence) -> bool:
        """Whether `sentence` restates the question with the kind of thing that it asks for."""
        if sentence.asks or self.forms & {Form.OPINION, Form.FUTURE, Form.HEARSAY, Form.YES_OR_NO}:
            return False
        repeated = self.share_in(sentence.words)
        if Form.FIGURE in self.forms:
            is_on_topic = repeated > 0 or Form.PROBLEM not in self.forms
            return is_on_topic and not self.wants_a_count and self._lacks(_FIGURE, sentence)
        if Form.NAME in self.forms:
            return repeated >= 1 / 2 and self._lacks(_NAME, sentence)
        return Form.HOW_TO in self.forms or repeated >= 2 / 3

    def _is_fragment(self, sentence: Sentence) -> bool:
        """Whether it opens with a few words that have no verb: "Lima, on the coast.\""""
        end = (*sentence.words, PAUSE).index(PAUSE)
        head, tail = sentence.words[:end], sentence.words[end + 1 :]
        if not head or sentence.listed or "=" in sentence.words or _FINITE_VERBS.intersection(head):
            return False
        if sentence.text.endswith(("!", ":")) or (tail and tail[0] not in word_set(_TAILS)):
            return False  # An exclamation, or a lead-in: "In this story, two people meet."
        is_specific = self._lacks(f"{_FIGURE}|{_NAME}", sentence) and not self.share_in(head)
        return len(head) <= (_FRAGMENT_WORDS + 2 if is_specific else _FRAGMENT_WORDS)

    def _lacks(self, pattern: str, sentence: Sentence) -> bool:
        return any(found not in self.text for found in re.findall(pattern, sentence.text))


def _forms(words: Words) -> frozenset[Form]:
    return frozenset(form for form, _ in _FORMS.find(words))
