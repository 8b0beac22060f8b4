import pytest

from agent_testkit.evals import load_suite

CLEAN = 'q,__expected\n"a, b; c",contains: é\n"two\nlines",\n'
READ = [({"q": "a, b; c"}, [("contains", "é")]), ({"q": "two\nlines"}, [])]
SEMICOLONS = 'q;__expected\n"a, b; c";contains: é\n"two\nlines";\n'


@pytest.fixture
def cases(suite, write):
    def cases(content):
        write("t.csv", content if isinstance(content, bytes) else content.encode())
        return load_suite(suite("tests: file://t.csv")).cases

    return cases


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        SEMICOLONS,
        "sep=;\n" + SEMICOLONS,
        SEMICOLONS.replace("q;", "q\t").replace('";', '"\t'),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "Our cases,\n\n" + CLEAN,
        "Cases, first draft, May\n" + SEMICOLONS,
        CLEAN.replace("é\n", "é\n\n,\n  \n") + ",\n",
        CLEAN.replace("q,__expected", " Q , __Expected "),
        'q,__expected,,\n"a, b; c",contains: é,,\n"two\nlines",,,\n',
    ],
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(cases, content):
    assert [(c.vars, [(x.type, x.value) for x in c.checks]) for c in cases(content)] == READ


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.encode("cp1252"), "t.csv:2: the encoding is not UTF-8"),
        (CLEAN.encode("utf-16"), "t.csv:1: the encoding is not UTF-8"),
        ("q\na".encode("utf-16-le"), "t.csv:1: the encoding is not UTF-8"),
        (b"", "t.csv: the table is empty"),
        (b"q,__expcted\na,b", "t.csv:1: unknown column '__expcted'. Did you mean '__expected'?"),
        (b"q,Expected\na,b\nc,contains: d", "t.csv:3: 'contains: d' is a check, so name its"),
        (b"q,_expected\na,b", "Did you mean '__expected'?"),
        (b"q,__expected,__EXPECTED,q\na,b,c,d", "t.csv:1: the column 'q' appears twice"),
        (b'q,__expected\n"a\nb",c\n[1, 2],x', "t.csv:4: the row has 3 cells"),
        (b'q,__expected\n{"a": 1, "b": 2},x', "Put a cell that holds ',' or a quote in quotes"),
        (b"q,__expected\na,b\nTotal 1", "t.csv:3: the row has 1 cells"),
        (b'q,__expected\n"a,b\nc,d', "t.csv:2: the row's quotes do not pair up"),
        (b"q,__expected\na,b\nq,__expected", "t.csv:3: the header appears again"),
        (b"a,b\nq,__expected\nc,d", "t.csv:1: this row is above the header on line 2"),
        (b"q,\na,equals: b", "t.csv:2: column 2 holds 'equals: b', but has no name"),
        (b"q,__expected\n\na,icontians: b", "t.csv:3: Unknown check type 'icontians'"),
        (b"q,__threshold\na,high", "t.csv:2: __threshold must be a number"),
        (b"q,__config:__expected2:weight\na,1", "t.csv:1: no column __expected2"),
    ],
)
def test_a_faulty_table_is_refused_with_its_line_and_cause(refusal, write, content, message):
    write("t.csv", content)
    assert message in refusal("tests: t.csv")


def test_our_columns(cases):
    (case,) = cases(
        "q;__expected1;__expected2;__Description;__metric;__threshold;__prefix;"
        "__metadata:Kind;__metadata:tags[];__config:__expected2:weight\n"
        "007;x;contains: y;first;tone;0,5;Say: ;easy;a, b\\,c;3\n"
    )
    assert (case.vars, case.description, case.threshold) == ({"q": "007"}, "first", 0.5)
    assert [(check.type, check.metric, check.weight) for check in case.checks] == [
        ("equals", "tone", 1),
        ("contains", "tone", 3),
    ]
    assert case.options == {"prefix": "Say: "}
    assert case.metadata == {"Kind": "easy", "tags": ["a", "b,c"]}


def test_one_column_is_not_split_at_a_semicolon(cases):
    assert [case.vars["q"] for case in cases("q\na; b\nc|d\n")] == ["a; b", "c|d"]


def test_a_long_cell_loads(cases):
    assert len(cases("q\n" + "a" * 300_000)[0].vars["q"]) == 300_000
