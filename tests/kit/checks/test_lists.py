import pytest

from tests.kit.checks.running import checked, outcome


@pytest.mark.parametrize(
    "output",
    [
        "- Red\n- Green\n- Blue",
        "Here they are:\n\n1. **Red**\n2. Green.\n3. blue\n\nAnything else?",
        "* red\n    * a warm one\n* green\n* blue",
        "a) red\r\nb) green\r\nc) blue",
        "(1) red (2) green (3) blue",
        "Colours: 1. red, 2. green, 3. blue",
        " 9. red\n10. green\n11. blue",
        '["red", "green", "blue"]',
    ],
)
def test_markers_do_not_matter(output):
    assert outcome(output, "list", ["blue", "red", "green"]) == "passed"
    assert outcome(output, "list", 3) == "passed"
    assert outcome(output, "list", ["red", "green"]) == "failed"
    assert outcome(output, "list", {"max": 2}) == "failed"


@pytest.mark.parametrize(
    "output",
    [
        "1、苹果\n2、みかん",
        "１．苹果\n２．みかん",
        "一、苹果；二、みかん。",
        "如下：\n（一）苹果\n（二）みかん",
        "①苹果②みかん",
        "・苹果\n・みかん",
        "-苹果\n-みかん",
        "第一，苹果\n第二，みかん",
        "（ア）「苹果」\n（イ）「みかん」",
    ],
)
def test_chinese_and_japanese_markers(output):
    assert outcome(output, "list", {"items": ["苹果", "みかん"], "ordered": True}) == "passed"
    assert outcome(output, "list", {"items": ["みかん", "苹果"], "ordered": True}) == "failed"
    assert outcome(output, "list", 2) == "passed"


@pytest.mark.parametrize("output", ["red, green", "red\ngreen", "red、green。"])
def test_commas_and_lines_make_a_list_only_when_items_are_named(output):
    assert outcome(output, "list", "red, green") == "passed"
    assert outcome(output, "list", 2) == "failed"


@pytest.mark.parametrize(
    "output", ["Sorry, I can't, really.", "1.5 litres\n-5 degrees\n**bold**\n---", ""]
)
def test_prose_is_no_list(output):
    assert outcome(output, "list", {"min": 1}) == "failed"
    assert outcome(output, "list", {"max": 9}) == "failed"


def test_a_separator_can_be_named():
    assert outcome("a | b | c", "list", {"separator": "|", "min": 3}) == "passed"


def test_extra_items_and_repeats():
    assert outcome("- a\n- x\n- b", "list", {"items": ["a", "b"], "allowExtra": True}) == "passed"
    assert outcome("- a\n- a", "list", ["a"]) == "failed"
    assert checked("- a\n- x", "list", ["a", "b"]).reason == (
        "The list lacks ['b'], and also has ['x']"
    )
