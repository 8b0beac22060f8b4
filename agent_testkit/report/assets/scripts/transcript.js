// One run of an agent: what was said, which tools ran, and where the time went.

const STATUS_TONES = {
  finished: "good",
  ok: "good",
  error: "bad",
  out_of_steps: "bad",
  handed_off: "plain",
};
const statusBadge = (status) => badge(STATUS_TONES[status] ?? "warn", status.replaceAll("_", " "));

function transcript(run) {
  const figures = [
    duration(run.seconds),
    plural(run.model_calls.length, "model call"),
    run.input_tokens != null &&
      `${count(run.input_tokens)} tokens in, ${count(run.output_tokens)} out`,
    run.usd != null && dollars(run.usd),
  ];
  return h(
    "article.transcript.stack.tight",
    h(
      "div.row",
      h("b", run.name),
      statusBadge(run.status),
      h("span.muted", figures.filter(Boolean).join(" · ")),
    ),
    run.nodes.length > 0 && note(run.nodes.join(" → ")),
    h("ol.steps", run.steps.map(step)),
    timing(run),
  );
}

function step({ role, text, call, status, seconds }) {
  const heading =
    call &&
    h(
      "div.row",
      h("code", call),
      status !== "ok" && statusBadge(status),
      seconds != null && h("span.muted.end", duration(seconds)),
    );
  const said = longText(role === "tool" ? "pre" : "div.text", text);
  return h(
    "li",
    { "data-role": role, "data-status": status },
    h("span.role", role),
    h("div.said", heading, (text || !call) && said),
  );
}

/** Text that is cut short until the reader asks for all of it. */
function longText(selector, text, most = 1200) {
  const element = h(selector, clip(text, most));
  const expand = ({ target }) => {
    const whole = target.ariaExpanded !== "true";
    show(element, whole ? text : clip(text, most));
    show(target, whole ? "Show less" : "Show all").ariaExpanded = whole;
  };
  return [
    element,
    text.length > most && h("button.link", { "aria-expanded": false, onclick: expand }, "Show all"),
  ];
}

function timing(run) {
  const models = run.model_calls.map((call, index) => ({
    name: [
      `${index + 1}. ${call.model ?? "model"}`,
      call.node && ` in ${call.node}`,
      call.error && [" ", statusBadge("error")],
    ],
    tokens:
      call.input_tokens == null
        ? ""
        : `${count(call.input_tokens)} in, ${count(call.output_tokens)} out`,
    seconds: call.seconds,
  }));
  const tools = run.steps
    .filter((each) => each.seconds != null)
    .map((each) => ({ name: each.call.split("(")[0], seconds: each.seconds }));
  const calls = [...models, ...tools];
  const longest = Math.max(...calls.map((call) => call.seconds), 1e-9);
  const row = ({ name, tokens, seconds }) => [
    name,
    h("span.span", { style: { width: `${(seconds / longest) * 100}%` } }),
    duration(seconds),
    tokens,
  ];
  return (
    calls.length > 0 &&
    table("table.figures.timing", ["Call", "", "Time", "Tokens"], calls.map(row))
  );
}
