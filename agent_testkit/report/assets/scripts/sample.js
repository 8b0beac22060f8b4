// One cell of the matrix in full: what was asked, what came back, and why each check decided as it did.

function openCell(suite, item, column) {
  const samples = item.cells[column];
  const sheet = h(
    "dialog",
    { "aria-label": clip(item.label, 140), closedby: "any", onclose: () => sheet.remove() },
    h(
      "div.stack",
      h(
        "header",
        h(
          "div",
          h("h2", clip(item.label, 140)),
          note([suite.columns[column].label, item.source].filter(Boolean).join(" · ")),
        ),
        h("button", { onclick: () => sheet.close() }, "Close"),
      ),
      inputOf(item, samples[0]),
      samples.length === 1 ? sampleBody(suite, samples[0]) : repeats(suite, samples),
    ),
  );
  document.body.append(sheet);
  sheet.showModal();
}

const part = (title, ...children) => h("section.stack.tight", h("h3", title), children);

const outputOf = (sample) => h("pre", sample.indented ?? sample.output);

function inputOf(item, sample) {
  const variables = Object.entries(item.vars).map(([name, value]) => [
    h("dt", name),
    h("dd.text", value),
  ]);
  return [
    variables.length > 0 && part("Variables", h("dl.variables", variables)),
    sample.rendered != null && part("Prompt", promptText(sample.rendered)),
    item.turns.length > 0 &&
      part(
        "Later turns",
        item.turns.map((turn) => h("pre", turn)),
      ),
  ];
}

/** A prompt is a text or a list of messages. */
function promptText(prompt) {
  if (!Array.isArray(prompt)) return h("pre", asText(prompt));
  return prompt.map((message) =>
    h("pre", h("span.muted", `${message?.role ?? ""}\n`), asText(message?.content ?? message)),
  );
}

function repeats(suite, samples) {
  const entry = (sample) =>
    disclosure(
      [
        outcomeBadge(sample.outcome),
        h("span.name.one-line", `${sample.repeat + 1}. ${clip(sample.output ?? "", 200)}`),
      ],
      () => h("div.stack", sampleBody(suite, sample)),
      sample === worst(samples),
    );
  return part("Repeats", h("div.entries", samples.map(entry)));
}

function sampleBody(suite, sample) {
  const figures = [
    sample.score != null && `score ${decimal(sample.score)}`,
    sample.input_tokens != null &&
      `${count(sample.input_tokens)} tokens in, ${count(sample.output_tokens)} out`,
    sample.cost != null && dollars(sample.cost),
    sample.seconds != null && duration(sample.seconds),
  ];
  const saidByCheck = sample.checks.some((check) => check.reason === sample.reason);
  return [
    part(
      "Output",
      sample.output == null ? note("There is no output.") : outputOf(sample),
      h("div.row", outcomeBadge(sample.outcome), note(figures.filter(Boolean).join(" · "))),
      sample.mismatch ? diff(sample.reason) : !saidByCheck && h("p.text", sample.reason),
    ),
    sample.checks.length > 0 && part("Checks", checkList(sample.checks)),
    sample.transcripts.length > 0 && part("Transcript", sample.transcripts.map(transcript)),
    sample.output != null &&
      part("Your rating", ratingForm(suite, sample), note("Save your ratings under Review.")),
  ];
}

/** A check's reason, without the lines that only repeat the reasons of its parts. */
function ownReason({ reason, parts }) {
  const repeated = (line) => parts.some((each) => each.reason && line.endsWith(each.reason));
  return reason
    .split("\n")
    .filter((line) => !repeated(line))
    .join("\n");
}

function checkList(checks) {
  const entry = (check) =>
    h(
      "li",
      h(
        "div.row",
        outcomeBadge(check.outcome),
        h("code", check.label || check.type),
        check.metric && h("span.muted", check.metric),
        check.score != null && h("span.muted.end", `score ${decimal(check.score)}`),
      ),
      h("p.text", ownReason(check)),
      check.raw != null &&
        disclosure("The judge's reply", () => h("pre", check.raw), check.outcome === "error"),
      check.parts.length > 0 && checkList(check.parts),
    );
  return h("ul.checks", checks.map(entry));
}
