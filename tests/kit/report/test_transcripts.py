from agent_testkit.report.transcripts import Step, steps
from agent_testkit.results.runs import MessageRecord, ToolCallRecord, Transcript


def asks(*calls):
    return MessageRecord(role="assistant", text="", tool_calls=list(calls))


def test_calls_that_share_an_id_each_get_their_own_result():
    asked = ToolCallRecord(name="roll", id="1")
    made = [asked.model_copy(update={"result": result}) for result in "35"]
    answers = [MessageRecord(role="tool", text=result, tool_call_id="1") for result in "35"]
    run = Transcript(messages=[asks(asked), answers[0], asks(asked), answers[1]], tool_calls=made)
    assert steps(run) == [Step("tool", "3", "roll()"), Step("tool", "5", "roll()")]


def test_the_result_of_an_earlier_turn_is_kept():
    answer = MessageRecord(role="tool", text="6", tool_call_id="1")
    run = Transcript(messages=[asks(ToolCallRecord(name="roll", id="1")), answer])
    assert [step.text for step in steps(run)] == ["", "6"]


def test_a_graph_without_messages_shows_its_calls_output_and_error():
    made = ToolCallRecord(name="pay", args={"id": 10**20, "to": "李"}, status="error", error="No")
    assert steps(Transcript(tool_calls=[made], text="done", error="Boom")) == [
        Step("tool", "No", 'pay(id=100000000000000000000, to="李")', "error"),
        Step("output", "done"),
        Step("error", "Boom", status="error"),
    ]
