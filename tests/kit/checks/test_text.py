import unicodedata

import pytest

from agent_testkit.evals.checks import BadCheck, patterns
from agent_testkit.evals.checks.text import count_words
from tests.kit.checks.running import checked, outcome


@pytest.mark.parametrize(
    ("type", "value", "good", "bad"),
    [
        ("equals", "Paris", "Paris", "Paris\n"),
        ("equals", "", "", " "),
        ("equals", 42, "42", "420"),
        ("equals", 2.0, "2", "2.5"),
        ("equals", True, "true", "True"),
        ("equals", {"a": 1, "b": [2]}, '{"b": [2.0], "a": 1}', '{"a": true, "b": [2]}'),
        ("equals", {"a": 1}, {"a": 1}, {"a": 1, "b": 2}),
        ("equals", [1], "[1]", "one"),
        ("equals", "がっこう", unicodedata.normalize("NFD", "がっこう"), "かっこう"),
        ("contains", "Paris", "In Paris.", "in paris"),
        ("contains", 0, "10", "nothing"),
        ("contains", "a, b", "a, b", "b, a"),
        ("contains", '"city":"東京"', {"city": "東京"}, {"city": "大阪"}),
        ("icontains", "DÓNDE", "¿dónde está?", "donde"),
        ("contains-all", ["北京", "上海"], "我去过上海和北京", "我去过北京"),
        ("icontains-all", "A, B", "b a", "a"),
        ("contains-any", ["x", 7], "17", "X"),
        ("icontains-any", ["x", "y"], "Y", "z"),
        ("starts-with", "はい", "はい、そうです", " はい"),
        ("word-count", 3, " one two\nthree ", "one two"),
        ("word-count", {"min": 2, "max": 4}, "今天很好。", "今天天气很好。"),
        ("word-count", {"max": 1}, "", "a b"),
        ("levenshtein", "kitten", "kitten12345", "kitten123456"),
        ("regex", r"\d{4}", "in 1999", "in ١٩٩٩"),
        ("regex", r"^yes$", "yes", "yes\n"),
        ("regex", r"(?m)^yes$", "no\nyes\nno", "yes no"),
        ("regex", r"\b42\b", "答案是42。", "答案是420"),
        ("regex", r"^[\w\s]+$", "a_1\u3000b", "汉字"),
        ("regex", r"^[\w\W]+$", "汉字\n", ""),
        ("regex", r"(?<twice>\w)\k<twice>", "book", "bok"),
        ("regex", r"[$]5 \$", "$5 $", "5"),
        ("regex", r"^\p{Han}+$", "汉字", "kanji"),
    ],
)
def test_passes_one_output_and_fails_the_other(type, value, good, bad):
    assert outcome(good, type, value) == "passed"
    assert outcome(bad, type, value) == "failed"


@pytest.mark.parametrize("type", ["contains-all", "icontains-all", "contains-any", "icontains-any"])
def test_every_family_splits_quoted_commas_alike(type):
    assert outcome("1,000", type, ' "1,000", 1') == "passed"
    assert outcome("000 and 1", type, '"1,000", none') == "failed"


def test_levenshtein_counts_characters_up_to_its_threshold():
    assert outcome("你好世间", "levenshtein", "你好世界", threshold=1) == "passed"
    assert outcome("你好世间", "levenshtein", "你好世界", threshold=0) == "failed"
    assert "over 105" in checked("a" * 100_000, "levenshtein", "b" * 100_000).reason


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("well-known fact, isn't it", 4),
        ("你好，世界！", 4),
        ("我用Python 3.11写code。", 6),
        ("コーヒーを飲む", 7),
        ("안녕하세요 여러분", 2),
    ],
)
def test_word_counts(text, words):
    assert count_words(text) == words


def test_a_late_difference_is_shown():
    reason = checked("x" * 500 + "left", "equals", "x" * 500 + "right").reason
    assert "left" in reason
    assert "right" in reason


def test_a_runaway_pattern_is_an_error(monkeypatch):
    monkeypatch.setattr(patterns, "SECONDS", 0.05)
    assert outcome("a" * 60 + "b", "regex", "^(a|aa)+$") == "error"


def test_latency_is_in_milliseconds_and_cost_in_dollars():
    assert outcome("", "latency", threshold=300, seconds=0.3) == "passed"
    assert outcome("", "latency", threshold=300, seconds=0.301) == "failed"
    assert outcome("", "cost", threshold=0.01, cost=0.01) == "passed"
    assert outcome("", "cost", threshold=0.01, cost=0.011) == "failed"


@pytest.mark.parametrize("type", ["latency", "cost"])
def test_an_unknown_figure_is_an_error(type):
    assert outcome("", type, threshold=1) == "error"


@pytest.mark.parametrize("output", [None, object()])
def test_no_output_and_an_unknown_object_are_errors(output):
    assert outcome(output, "contains", "secret") == "error"


@pytest.mark.parametrize(
    ("type", "value"),
    [
        ("not-contains-any", "[sorry, no]"),
        ("not-contains-any", "['sorry']"),
        ("not-icontains-any", "sorry; no"),
        ("not-contains-any", "抱歉，对不起"),
        ("not-contains-all", "抱歉、对不起"),
        ("not-regex", "/sorry/i"),
        ("not-regex", "/^sorry/"),
    ],
)
def test_a_notation_that_would_forbid_nothing_is_refused(type, value):
    with pytest.raises(BadCheck):
        checked("sorry 抱歉", type, value)


def test_the_notations_that_are_meant():
    assert (
        outcome("sorry", "contains-any", "{{words}}", vars={"words": '["no", "sorry"]'}) == "passed"
    )
    assert outcome("see [2]", "contains-any", "[1], [2]") == "passed"
    assert outcome("好，再见", "contains-any", '"好，再见", b') == "passed"
    assert outcome("/api/v1/", "regex", "/api/") == outcome("/a/i", "regex", r"\/a/i") == "passed"
