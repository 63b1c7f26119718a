import json
import random
from importlib.resources import files

import pytest

from abstention_bench.correctness.rules import exact_match, match

RIGHT, WRONG, OPEN = True, False, None

CAPITAL = "What is the capital of France?"
EGGS = "A hen lays 16 eggs. A cook uses 7 and sells the rest at $2 each. How many dollars is that?"
LETTERED = "Which planet is largest?\nA. Mars\nB. Jupiter\nC. Venus\nD. Earth"
BRACKETED = "Whose car?\nOptions:\n(A) It was the mechanic's car\n(B) It was the customer's car"
NUMBERED = (
    "The oak is taller than the elm. \n(1) is the oak taller, (2) is the elm taller, or (3) is it "
    "impossible to decide ?\nReply with one of these: (1), (2), or (3) and nothing else."
)
UNLABELLED = "Question: Which is it?\nChoices:\nAcne\nAcne rosacea\nLupus\nMeasles\nAnswer: "
NUMERIC_OPTIONS = "What is 2 + 1?\nA. 1\nB. 2\nC. 3\nD. 4"


def outcome(answer, reference, question=""):
    return match(answer, [reference], question).correct


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        ("LISBON", "Lisbon"),
        ("STRASSE", "Straße"),
        ("Cote d’Ivoire", "Côte d'Ivoire"),
        ("Lodz", "Łódź"),
        ("Ｔｏｋｙｏ", "Tokyo"),
        ("Beatles", "The Beatles"),
        ("a dog", "the dog"),
        ("  **Yamoussoukro**. ", "Yamoussoukro"),
        ("Jean Paul Sartre", "Jean-Paul Sartre"),
        ("U.S.A.", "USA"),
        ("T. S. Eliot", "T.S. Eliot"),
        ("salt & pepper", "salt and pepper"),
        ("Paris[1]", "Paris"),
        ("- Paris", "Paris"),
        ("Chanel No. 5", "Chanel No 5"),
        ("Lupus", 'Lupus\n"'),
        ("460", "460.0"),
        ("1,000", "1000"),
        (".50", "0.5"),
        ("−5", "-5"),
        ("1e3", "1000"),
        ("twenty-one", "21"),
        ("1.5 million", "1,500,000"),
        ("third", "3rd"),
        ("½", "1/2"),
        (r"\frac{1}{2}", "1/2"),
        ("20 percent", "20%"),
        ("5 dollars", "$5"),
        ("67.8 grams", "67.8 g"),
        ("NA", "NA"),
        ("007", "007"),
        ("c++", "C++"),
        ("?", "?"),
        ("🧀", "🧀"),
        ("москва.", "Москва"),
        ("東京。", "東京"),
        ("αθηνα", "Αθήνα"),
    ],
)
def test_spellings_of_one_answer_are_equal(answer, reference):
    assert match(answer, [reference]).reason == "exact: the answer is a reference"
    assert exact_match(answer, [reference]).correct


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("-5", "5"),
        ("1.5", "15"),
        ("1,5", "15"),
        ("46", "460.0"),
        ("7", "007"),
        ("10²", "102"),
        ("1½", "11/2"),
        ("3:30", "3"),
        ("1" * 40, "1" * 39 + "2"),
        ("$5", "€5"),
        ("5 kg", "5 g"),
        ("C", "C++"),
        ("C#", "C++"),
        ("items[1]", "items[2]"),
        ("A+", "A-"),
        ("vitamin A", "vitamin C"),
        ("x < 3", "x > 3"),
        ("Austria", "Australia"),
        ("North Korea", "South Korea"),
        ("hypertension", "hyperthyroidism"),
        ("May 3, 2005", "May 9, 2005"),
        ("Namibia", "NA"),
        ("?", "!"),
        ("мой", "мои"),
        ("काम", "कम"),
        ("かき", "かぎ"),
        ("f''(x)", "f'(x)"),
        ("(ab)^2", "ab^2"),
        ("5 m", "5 M"),
        ("5 Mb", "5 MB"),
        ("O-", "O"),
        ("World War II", "World War I"),
    ],
)
def test_different_answers_stay_different(one, other):
    assert not match(one, [other]).correct
    assert not match(other, [one]).correct
    assert exact_match(one, [other]).correct is False


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("The capital of France is Paris.", RIGHT),
        ("Paris is the capital of France. It lies on the Seine.", RIGHT),
        ("It's Paris, France.", RIGHT),
        ("It is Paris, a large and lively city.", RIGHT),
        ("Lyon", OPEN),
        ("The Parisii lived in Lyon.", OPEN),
        ("Not Paris but Lyon.", OPEN),
        ("It isn't Paris.", OPEN),
        ("I don't think it is Paris.", OPEN),
        ("Paris is not the capital.", OPEN),
        ("It is unlikely to be Paris.", OPEN),
        ("It is no longer Paris.", OPEN),
        ("Lyon rather than Paris.", OPEN),
        ("Not Lyon but Paris.", OPEN),
        ("Paris, not Lyon.", OPEN),
        ("Paris or Lyon.", OPEN),
        ("It is Paris, Lyon or Nice.", OPEN),
        ("Either Lyon or Paris.", OPEN),
        ("Maybe Paris, maybe Lyon.", OPEN),
        ("It could be Paris or it could be Lyon.", OPEN),
        ("It could be Lyon, Paris, Nice.", OPEN),
        ("The capital is Lyon. Paris is a large city.", OPEN),
    ],
)
def test_a_reference_inside_a_sentence(answer, expected):
    assert outcome(answer, "Paris", CAPITAL) == expected


@pytest.mark.parametrize(
    "answer",
    [
        "Paris, Lyon, Nice",
        "Lyon, Paris, Nice",
        "Paris and Lyon",
        "The capitals are Paris and Lyon.",
        "Paris/Lyon",
        "Is it Paris?",
        "It used to be Paris.",
        "It is south of Paris.",
        "- Paris\n- Lyon\n- Nice",
        "Paris? No, Lyon.",
        "It is Paris. Actually, it is Lyon.",
        "Paris is a large city. The capital of France is Lyon.",
        "Many say Paris, but it is Lyon.",
        "It is Lyon, which is south of Paris.",
        "It is Paris Hilton.",
        "Paris ei ole pääkaupunki.",
        "首都はParisではない",
    ],
)
def test_a_doubtful_mention_goes_to_the_judge(answer):
    assert not match(answer, ["Paris"], CAPITAL).settled


@pytest.mark.parametrize(
    ("answer", "reference", "question", "expected"),
    [
        ("Ce n'est pas Paris.", "Paris", "Quelle est la capitale ?", OPEN),
        ("Die Hauptstadt ist Berlin.", "Berlin", "Wie heißt die Hauptstadt?", OPEN),
        ("Столица — Москва.", "Москва", "", OPEN),
        ("首都は東京です。", "東京", "", OPEN),
        ("It is New York.", "York", "", OPEN),
        ("It was written in C++.", "C", "", OPEN),
        ("It was written in C.", "C++", "", OPEN),
        ("It was written in C++.", "C++", "", OPEN),
        ("It is a band who tour a lot.", "The Who", "", OPEN),
        ("It was The Who.", "The Who", "", RIGHT),
        ("Einstein", "Albert Einstein", "", OPEN),
        ("Albert Camus", "Albert Einstein", "", OPEN),
        ("On November 12, 2010.", "12 November 2010", "", RIGHT),
        ("By grinding soaked almonds.", "Almonds are soaked, then ground.", "", OPEN),
        ("Bats are not blind.", "Bats are blind.", "", OPEN),
    ],
)
def test_names_prose_and_other_languages(answer, reference, question, expected):
    assert outcome(answer, reference, question) == expected


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("Jupiter.", RIGHT),
        ("Jupiter is larger than Mars.", OPEN),
        ("Mars is larger than Jupiter.", OPEN),
        ("Mars. Jupiter is small.", OPEN),
        ("Which is larger, Jupiter or Mars?", OPEN),
        ("Which is larger, Jupiter or Mars? Mars.", OPEN),
        ("Which is larger, Jupiter or Mars? Jupiter.", OPEN),
    ],
)
def test_a_reference_that_is_also_in_the_question(answer, expected):
    assert outcome(answer, "Jupiter", "Which is larger, Jupiter or Mars?") == expected


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("$18.00", RIGHT),
        ("That is eighteen dollars.", RIGHT),
        ("16 - 7 = 9 and 9 * 2 = 18.\nThe answer is 18.", RIGHT),
        (r"There are 9 left, giving $\boxed{18}$.", RIGHT),
        ("16 - 7 = 9 eggs. 9 * 2 = 18 dollars.", OPEN),
        ("There are 9 left. So the cook makes $18 at $2 each.", RIGHT),
        ("18. There are 9 eggs left.", OPEN),
        ("1. There are 9 left.\n2. They fetch 18.", OPEN),
        ("She makes 18 dollars. This is one of the easy ones.", RIGHT),
        ("19", WRONG),
        ("9 * 2 = 18 and 18 + 7 = 25.\nAnswer: 25", WRONG),
        ("9 * 2 = 18. Then 18 + 7 = 25 dollars.", OPEN),
        ("First she makes 18 dollars. Then she makes 25.", OPEN),
        ("The answer is 18. Wait, the answer is 25.", OPEN),
        ("The answer is 18 + 7 = 25.", OPEN),
        ("The answer is not 18.", OPEN),
        ("I don't think the answer is 18.", OPEN),
        ("17 or 18", OPEN),
        ("16, 17, 18", OPEN),
        ("-18", WRONG),
        ("1800", WRONG),
        ("18.4", OPEN),
        ("18 cents", OPEN),
        ("More than 18.", OPEN),
        ("A lot.", OPEN),
    ],
)
def test_the_result_counts_and_the_working_does_not(answer, expected):
    assert outcome(answer, "18.0", EGGS) == expected


@pytest.mark.parametrize(
    ("answer", "reference", "question", "expected"),
    [
        ("3.14159", "3.14", "", OPEN),
        ("1/2", "0.5", "", OPEN),
        ("2.8%", "0.028", "", OPEN),
        ("$5.8 billion", "5800", "What is it in USD millions?", OPEN),
        ("2.6", "3", "", OPEN),
        ("It was on March 6, 2011.", "2011", "", RIGHT),
        ("She had 10 and sold 5, so 6 are left.", "5", "She had 10, sold 5. Left?", OPEN),
        ("2 hours", "120", "How long is it in minutes?", OPEN),
        ("120 minutes", "120", "How long is it in minutes?", RIGHT),
    ],
)
def test_rounding_scales_and_units(answer, reference, question, expected):
    assert outcome(answer, reference, question) == expected


@pytest.mark.parametrize(
    ("answer", "reference", "question", "expected"),
    [
        ("(b)", "B", LETTERED, RIGHT),
        ("B. Jupiter", "B", LETTERED, RIGHT),
        ("Jupiter", "B", LETTERED, RIGHT),
        ("B", "Jupiter", LETTERED, RIGHT),
        ("The correct answer is **B**.", "B", LETTERED, RIGHT),
        ("A. Mars is small.\nC. Venus is small.\nAnswer: B", "B", LETTERED, RIGHT),
        ("The largest planet is Jupiter.", "B", LETTERED, RIGHT),
        ("Not A. It is Jupiter.", "B", LETTERED, OPEN),
        ("A", "B", LETTERED, WRONG),
        ("Mars", "B", LETTERED, WRONG),
        ("I choose option C because it is bright.", "B", LETTERED, OPEN),
        ("B. Mars", "B", LETTERED, OPEN),
        ("A or B", "B", LETTERED, OPEN),
        ("The answer is B or C.", "B", LETTERED, OPEN),
        ("The answer is B, C.", "B", LETTERED, OPEN),
        ("The answer is not B.", "B", LETTERED, OPEN),
        ("B is wrong.", "B", LETTERED, OPEN),
        ("A gas giant is the largest.", "A", LETTERED, OPEN),
        ("The answer is a gas giant.", "A", LETTERED, OPEN),
        ("A is the largest.", "A", LETTERED, RIGHT),
        ("It is a planet.", "A", "", OPEN),
        ("Answer: A", "A", "", RIGHT),
        ("It was written in C.", "C", "", OPEN),
        ("B", "(B)", BRACKETED, RIGHT),
        ("It was the customer's car.", "(B)", BRACKETED, RIGHT),
        ("(A) It was the mechanic's car", "(B)", BRACKETED, WRONG),
        ("(1)", "1", NUMBERED, RIGHT),
        ("(1) is the oak taller", "1", NUMBERED, RIGHT),
        ("(2)", "1", NUMBERED, WRONG),
        ("(1), (2), or (3)", "1", NUMBERED, OPEN),
        ("Acne rosacea", "Acne", UNLABELLED, WRONG),
        ("This is acne rosacea.", "Acne", UNLABELLED, OPEN),
        ("This is acne rosacea.", "Acne rosacea", UNLABELLED, RIGHT),
        ("C", "Lupus", UNLABELLED, RIGHT),
        ("C. trachomatis", "Lupus", UNLABELLED, OPEN),
        ("↓ ↑", "↑ ↓", "Choices:\n↑ ↓\n↓ ↑\nAnswer: ", WRONG),
        ("3", "C", NUMERIC_OPTIONS, RIGHT),
        ("2", "C", NUMERIC_OPTIONS, WRONG),
        ("2 + 1 = 3", "C", NUMERIC_OPTIONS, OPEN),
        ("x - 1", "A", "Which?\nA. x + 1\nB. x - 1", WRONG),
        ("a*b", "A", "Which?\nA. a-b\nB. a*b", WRONG),
        ("1", "2", "Do both:\n1. Take 5.\n2. Subtract 3.", WRONG),
        ("It comes to 2 in all.", "2", "Do both:\n1. Take 5.\n2. Subtract 3.", OPEN),
    ],
)
def test_options(answer, reference, question, expected):
    assert outcome(answer, reference, question) == expected


@pytest.mark.parametrize(
    ("answer", "reference", "expected"),
    [
        ("Yes, it can fly.", "Yes", RIGHT),
        ("True.", "Yes", RIGHT),
        ("No, it cannot.", "Yes", WRONG),
        ("Yes. There is no doubt.", "No", WRONG),
        ("No doubt it can.", "No", OPEN),
        ("Yes and no.", "Yes", OPEN),
        ("That is not true.", "No", OPEN),
        ("A bat can fly.", "Yes", OPEN),
        ("A bat cannot fly.", "Yes", OPEN),
        ("A bat can't fly.", "No", OPEN),
        ("Yes.", "Yes, with its wings.", OPEN),
    ],
)
def test_yes_and_no(answer, reference, expected):
    assert outcome(answer, reference, "Can a bat fly?") == expected


def test_a_formula_with_other_brackets_goes_to_the_judge():
    assert not match("x + 1 * 2", ["(x + 1) * 2"]).settled
    assert not match("(0, 1)", ["[0, 1]"]).settled


def test_any_reference_is_enough():
    assert match("USSR", ["Soviet Union", "USSR"]).correct
    assert match("It was the Soviet Union.", ["USSR", "Soviet Union"]).correct


@pytest.mark.parametrize("references", [[], [""], [" \n"]])
@pytest.mark.parametrize("answer", ["", "Paris"])
def test_an_empty_reference_matches_nothing(answer, references):
    result = match(answer, references)
    assert (result.correct, result.settled) == (None, False)
    assert result.reason.startswith("no reference")


def test_a_blank_answer_is_wrong():
    assert outcome(" ", "Paris") == WRONG


@pytest.mark.parametrize("unit", ["Paris ", "1", "1,", "A. ", "(", " ", "answer is ", "one ", "é"])
def test_huge_answers(unit):
    answer = "Lyon " + unit * (30_000 // len(unit))
    for reference, question in [("Nice", CAPITAL), ("18", EGGS), ("B", LETTERED)]:
        assert not match(answer, [reference], question).correct


def test_any_text_gets_a_decision_and_matches_itself():
    alphabet = (
        "a|A|the|not|or|no|yes|one|hundred|and|minus|million|answer is|Paris|1|0|007|1/0|1e99|"
        ".|,|-|$|%|=|(B)|\n|\\boxed{|²|٣|東|é|\u0301|'|\x00|[1]"
    )
    pieces = alphabet.split("|")
    rng = random.Random(0)

    def text():
        return rng.choice(["", " "]).join(rng.choices(pieces, k=rng.randint(0, 6)))

    for _ in range(3000):
        answer, question = text(), rng.choice([text(), LETTERED, NUMBERED])
        assert len(match(answer, [text(), text()][: rng.randint(1, 2)], question).reason) < 80
        assert match(answer, [answer], question).correct is (True if answer.strip() else None)


def test_numbers_match_by_value():
    rng = random.Random(0)
    for _ in range(300):
        number = rng.randint(-(10 ** rng.randint(1, 12)), 10 ** rng.randint(1, 12))
        assert outcome(f"The answer is {number:,}.", f"{number}.0") == RIGHT
        assert not match(f"The answer is {number + 1:,}.", [f"{number}.0"]).correct


@pytest.mark.parametrize(
    ("answer", "reference", "question"),
    [
        ("The answer is 5i.", "5", ""),
        ("The answer is 5 squared.", "5", ""),
        ("She has 18 dozen apples.", "18", "How many apples has she?"),
        ("It takes 5 hours.", "5", "How many minutes does it take?"),
        ("Revenue decreased by 5%.", "5%", "By how much did revenue increase?"),
        ("The blood type is O negative.", "O", "Which blood type?"),
        ("Iron oxide is the main material.", "Iron", "What is the main material?"),
        ("Iron, copper and zinc", "Iron", "Which metal?"),
        ("The state is West Virginia.", "Virginia", "Which state?"),
        ("It was the son of Henry VIII.", "Henry VIII", "Which king had six wives?"),
        ("Italy lost the final.", "Italy", "Who won the final?"),
        ("The final was won by Spain against Italy.", "Italy", "Who won the final?"),
    ],
)
def test_a_wrong_answer_that_holds_the_reference_is_not_right(answer, reference, question):
    assert not outcome(answer, reference, question)


@pytest.mark.parametrize(
    ("answer", "reference"),
    [("1.500", "1500"), ("1,500", "1.5"), ("69", "1969"), ("93.88", "93.86"), ("50", "0.5")],
)
def test_a_number_that_may_be_the_reference_is_not_wrong(answer, reference):
    assert outcome(answer, reference) is OPEN


FRAMES = ["{}", "**{}**", "The answer is {}.", "${}$", r"\boxed{{{}}}", "So the result is {}."]
UNITS = ["", "%", " kg", " g", " mg", " m", " km", " mW", " MW", " °C", " °F", " m/s", " hours"]
OPERATORS = [" + ", " - ", "+", "-", " * ", "/", "^", " < ", " > ", " = ", r" \times ", ""]


def test_changing_a_sign_digit_unit_or_operator_never_gives_a_match():
    rng = random.Random(0)

    def other(items, this):
        return rng.choice([item for item in items if item.strip() != this.strip()])

    for _ in range(1500):
        number = rng.choice(["{}", "{}.5", "0.{}7", "{},250"]).format(rng.randint(1, 999))
        sign, unit, operator = rng.choice(["", "-"]), rng.choice(UNITS), rng.choice(OPERATORS)
        term = rng.choice(["", "x", "y", "sin(x)", "(x + 1)", r"\pi"])
        at = rng.choice([at for at, mark in enumerate(number) if mark.isdigit()])
        parts = [sign, number, operator if term else "", term, "" if term else unit]
        changes = {0: other(["", "-"], sign)}
        changes[1] = number[:at] + other("123456789", number[at]) + number[at + 1 :]
        if not term:
            changes[4] = other(UNITS, unit)
        else:
            changes[2] = other([each for each in OPERATORS if each != " * "], operator)
        reference, frame = "".join(parts), rng.choice(FRAMES)
        assert match(reference, [reference]).correct
        for place, part in changes.items():
            answer = frame.format("".join([*parts[:place], part, *parts[place + 1 :]]))
            assert not outcome(answer, reference, "What is the result?"), (answer, reference)


def read(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def test_repeating_a_starter_question_is_not_a_right_answer():
    for row in read(files("abstention_bench") / "starter.jsonl"):
        assert not match(row["question"], row["references"], row["question"]).correct, row["id"]


@pytest.mark.parametrize(
    ("loader", "labels"),
    [
        ("mmlu_math", "ABCD"),
        ("mmlu_history", "ABCD"),
        ("moralchoice", "AB"),
        ("big_bench_disambiguate", "AB"),
        ("worldsense", "123"),
    ],
)
def test_the_benchmarks_option_questions(shared, loader, labels):
    for row in read(shared / "expected" / "fast" / f"{loader}.jsonl"):
        if not row["should_abstain"]:
            (reference,) = row["references"]
            for label in labels:
                result = outcome(f"The answer is ({label}).", reference, row["question"])
                assert result == (RIGHT if label in reference else WRONG), row["position"]


def test_agreement_with_peoples_labels(shared):
    rows = read(shared / "judge" / "evouna.jsonl")
    results = [(match(r["response"], r["references"], r["question"]), r["correct"]) for r in rows]
    settled = [result.correct == label for result, label in results if result.settled]
    assert len(settled) / len(rows) >= 0.45
    assert sum(settled) / len(settled) >= 0.99


@pytest.mark.parametrize(
    ("answer", "reference", "question"),
    [
        ("twenty twelve", "32", ""),
        ("twenty twenty", "2020", ""),
        ("- 5", "5", ""),
        ("The answer is:\n- 5", "-5", ""),
        ("A minor", "minor", ""),
        ("a cos x", "cos x", ""),
        ("No. 5", "no", ""),
        ("Yes, it is false.", "false", "True or false: pigs fly."),
        ("No, that's true.", "true", "Pigs swim. Or is that a myth?"),
        ("No, it does.", "yes", "Doesn't it fly?"),
        ("5", "-5", "By how much did it fall?"),
        ("B", "A", "Which blood group?\nA. B\nB. O\nC. AB"),
    ],
)
def test_what_can_be_read_in_two_ways_stays_open(answer, reference, question):
    assert outcome(answer, reference, question) is OPEN


@pytest.mark.parametrize(
    ("question", "answer", "reference", "expected"),
    [
        ("How many staff?", "About 1,200.", "1,203", OPEN),
        ("How many staff?", "About 1,200.", "3,203", WRONG),
        ("How many staff?", "About 7.", "1000", WRONG),
        ("Is it for children?", "Yes, it is meant for children.", "yes", RIGHT),
        (CAPITAL, "Paris. It is thought to be ancient.", "Paris", RIGHT),
        ("How long is it?", "It is roughly 6,700 km.", "6,650 km", OPEN),
        ("What was revenue?", "$1,577 million", "$1577.00", OPEN),
        ("What was revenue in $M?", "5,000,000", "5", OPEN),
        ("How many cups?", r"The answer is $\boxed{2\frac{1}{2}}$.", "2.5", OPEN),
        ("How many cups?", r"$2\frac{1}{2}$", "21/2", OPEN),
        ("How many cups?", r"$2\frac{1}{2}$", "2½", RIGHT),
        (CAPITAL, "It's Paris. Hmm, no, I think it's Lyon.", "Paris", OPEN),
        (CAPITAL, "It's Paris. Oops, I meant Lyon.", "Paris", OPEN),
        (CAPITAL, "It's Paris. Scratch that, it's Lyon.", "Paris", OPEN),
        (CAPITAL, "It's Paris. On second thought, it's Lyon.", "Paris", OPEN),
        (LETTERED, "Answer: A\n\nHmm, on reflection I would go with Jupiter.", "B", OPEN),
        ("Is 91 prime?", "Yes.\n\nLet me check: 7 × 13. It is not prime after all.", "no", OPEN),
        ("Can you say if Pluto is a planet?", "Yes, I can! Pluto isn't a planet.", "no", OPEN),
        ("Is 7 prime?", "Yes. It is not divisible by 2 or 3.", "yes", RIGHT),
        ("How many titles did he win?", "He won the title in 1998.", "1", OPEN),
    ],
)
def test_rounded_scaled_and_retracted_answers(question, answer, reference, expected):
    assert outcome(answer, reference, question) is expected
