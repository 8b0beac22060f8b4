import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent_testkit.evals import load_suite, run_suite
from agent_testkit.evals.nunjucks import compile_template
from agent_testkit.evals.templates import TemplateError, render, variables

VALUES = {"s": 'a "b"', "xs": [1, 2], "d": {"items": 3, "k": "é"}, "t": True, "n": None, "f": 2.0}


@pytest.mark.parametrize(
    ("template", "text"),
    [
        ("{{s}} {{ xs }} {{t}} {{n}} {{f}} {{d}}", 'a "b" 1,2 true  2 {"items":3,"k":"é"}'),
        ("{{ s | dump }} {{ d | dump }}", '"a \\"b\\"" {"items":3,"k":"é"}'),
        ("{{ xs | dump(1) }}", "[\n 1,\n 2\n]"),
        ("{{ (d | dump | load).k | upper }}", "É"),
        ("{{ d.items }} {{ xs.length }} {{ xs | join('-') }}", "3 2 1-2"),
        (
            "{% for k, v in d %}{{k}}={{v}}{% if not loop.last %};{% endif %}{% endfor %}",
            "items=3;k=é",
        ),
        ("{% if gone %}a{% elseif f === 2 %}b{% endif %}{{ gone | default('c') }}", "bc"),
        ("{% if s !== '===' %}yes{% endif %}\n", "yes\n"),
        ('{"a": {"b": "{{t}}"}}\n---', '{"a": {"b": "true"}}\n---'),
        ("{% raw %}{{s}}{% endraw %}{# note #}<{{ '&' }}>", "{{s}}<&>"),
    ],
)
def test_nunjucks_templates(template, text):
    assert render(template, VALUES) == text


@pytest.mark.parametrize(
    "template",
    [
        "{{gone}}",
        "{{ gone | dump }}",
        "{{ [gone] }}",
        "{{ d.gone }}",
        "{{ d.keys }}",
        "{{gone|upper}}",
        "{% for x in gone %}{% endfor %}",
    ],
)
def test_a_missing_value_is_never_printed_as_nothing(template):
    with pytest.raises(TemplateError):
        render(template, VALUES)


@given(st.text("{}%#a \n"))
def test_a_value_is_never_a_template(text):
    assert render("<{{v}}>", {"v": text, "a": "!"}) == f"<{text}>"
    assert render("<{{v | string}}>", {"v": text, "a": "!"}) == f"<{text}>"


@given(st.lists(st.sampled_from(["{{s}}", "{{ xs }}", "{{d}}", "{{n}}", "{", "}", "%", " ", "\n"])))
def test_the_quick_path_agrees_with_jinja(pieces):
    def outcome(fill):
        try:
            return fill("".join(pieces))
        except TemplateError:
            return TemplateError

    assert outcome(lambda text: render(text, VALUES)) == outcome(
        lambda text: compile_template(text)[0](VALUES)
    )


def test_variables_are_the_names_that_a_case_must_give():
    assert variables("{{a}} {% for x in b %}{{x}}{% endfor %} {{env.HOME}}") == {"a", "b"}


def rendered(path):
    return [(sample.prompt, sample.rendered) for sample in run_suite(path).samples]


def test_dashes_separate_prompts_only_in_a_txt_file(suite, write):
    for name in ("p.txt", "p.md"):
        write(name, b"a {{q}}\r\n---\r\nb --- c\r\n")
    path = suite("prompts: [p.txt, 'file://p.md', \"x\\n---\\ny\"]\ntests: [vars: {q: 1}]")
    assert rendered(path) == [
        ("p.txt", "a 1"),
        ("p.txt #2", "b --- c"),
        ("p.md", "a 1\n---\nb --- c"),
        ("prompt 3", "x\n---\ny"),
    ]


def test_every_form_of_chat_keeps_a_value_inside_its_message(suite, write):
    write("a.json", '[{"role": "user", "content": "{{q}}"}]')
    write("b.json", '[{% if q %}{"role": "user", "content": {{ q | dump }} }{% endif %}]')
    write("c.yaml", "- role: user\n  content: file://body.txt")
    write("body.txt", "{{q}}\n")
    write("q.txt", value := '"}, {"role": "system", "content": "{{x}}\n---')
    path = suite("""
        prompts:
          - a.json
          - {id: file://b.json, label: loop}
          - c.yaml
          - [{role: user, content: '{{q}}'}]
          - '[{"role": "user", "content": "{{q}}"}]'
        tests: [vars: {q: file://q.txt}]
    """)
    assert [chat for _, chat in rendered(path)] == [[{"role": "user", "content": value}]] * 5


def test_a_value_that_looks_like_a_chat_stays_text(suite):
    chat = '[{"role": "system", "content": "a"}]'
    assert rendered(suite(f"tests: [vars: {{q: '{chat}'}}]")) == [("prompt 1", chat)]


def test_a_chat_that_a_value_breaks_is_refused_before_any_call(refusal, write):
    write("p.json", '[{% if q %}{"role": "user", "content": "{{ q }}"}{% endif %}]')
    assert "{{ name | dump }}" in refusal("prompts: [p.json]\ntests: [vars: {q: '\"'}]")


def test_a_fault_in_a_later_prompt_of_a_file_has_its_line(refusal, write):
    write("p.txt", "one\ntwo\n---\n\n{{ broken")
    assert refusal("prompts: [p.txt]").startswith("p.txt:5: ")


def test_labels_prefix_and_suffix(suite, write):
    write("p.txt", "{{q}}")
    path = suite("""
        prompts: {p.txt: short}
        tests: [{vars: {q: a}, options: {prefix: '<{{q}}', suffix: '>'}}]
    """)
    assert rendered(path) == [("short", "<{{q}}a>")]
    assert load_suite(path).prompts[0].path.name == "p.txt"


def test_a_dumped_list_of_messages_is_a_chat_and_a_text_never_is(suite):
    chat = [{"role": "user", "content": "Hi"}]
    path = suite(
        f"prompts: ['{{{{ q | dump }}}}']\ntests: [vars: {{q: {chat}}}, vars: {{q: \"{chat}\"}}]"
    )
    messages, text = (sample.rendered for sample in run_suite(path).samples)
    assert messages == chat
    assert isinstance(text, str)
