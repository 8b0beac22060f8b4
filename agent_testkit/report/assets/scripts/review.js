// Rating outputs one at a time, with the checks' verdicts out of sight so that they sway nobody.

function reviewView(suite, report) {
  const { agreement } = suite.analysis;
  return [
    agreement && card("The judge against your ratings", agreementDetails(suite, agreement)),
    reviewCard(suite, report),
  ];
}

function reviewCard(suite, report) {
  const { ratings } = suite;
  // Outputs that a judge saw come first, because only their ratings say anything about it.
  const judged = (checks) => checks.some((check) => check.raw != null || judged(check.parts));
  const samples = suite.samples
    .filter((sample) => sample.output != null)
    .sort((a, b) => judged(b.checks) - judged(a.checks));
  if (!samples.length) return card("Rate the outputs", note("There is no output to rate."));
  let at = Math.max(
    0,
    samples.findIndex((sample) => !ratings.get(sample).rating),
  );
  const [body, form] = [h("div.columns"), h("div")];
  const status = h("span.muted", { role: "status" });
  const save = h(
    "button.end",
    { onclick: () => ratings.save(report.ratings_header) },
    "Save ratings",
  );
  const previous = h("button", { onclick: () => go(at - 1) }, "Previous");
  const next = h("button", { onclick: () => go(at + 1) }, "Next");

  function go(index) {
    at = Math.max(0, Math.min(samples.length - 1, index));
    const sample = samples[at];
    const focused = form.contains(document.activeElement) && document.activeElement.value;
    const steps =
      sample.transcripts.length > 0 &&
      disclosure("Transcript", () => sample.transcripts.map(transcript));
    show(
      body,
      h("div.stack", inputOf(suite.caseOf(sample), sample)),
      h("div.stack", part("Output", outputOf(sample), steps)),
    );
    show(
      form,
      ratingForm(suite, sample, (rating) => go(rating ? at + 1 : at)),
    );
    show(
      status,
      `Output ${count(at + 1)} of ${count(samples.length)} · ${count(ratings.all.length)} rated`,
    );
    [...form.querySelectorAll("button")].find((button) => button.value === focused)?.focus();
    save.disabled = !ratings.all.length;
  }

  const rate = (value) => () => {
    ratings.set(samples[at], { rating: value });
    go(at + 1);
  };
  Object.assign(shortcuts, {
    p: rate("pass"),
    f: rate("fail"),
    j: () => go(at + 1),
    k: () => go(at - 1),
  });
  go(at);
  const keys = Object.entries({ p: "pass", f: "fail", j: "next", k: "previous" }).map(
    ([key, word]) => [h("kbd", key), ` ${word} `],
  );
  return card(
    "Rate the outputs",
    note(
      "Verdicts are hidden here. Save your ratings, then see how well the judge agrees: ",
      h("code", "agent-testkit report results.json --ratings ratings.json"),
    ),
    h("div.row", previous, next, status, h("span.muted", keys), save),
    form,
    body,
  );
}

function agreementDetails(suite, found) {
  const left = [
    found.unjudged > 0 &&
      `${plural(found.unjudged, "rating")} of outputs that no judge gave a verdict on`,
    found.stale > 0 && `${plural(found.stale, "rating")} of outputs that these results do not hold`,
  ].filter(Boolean);
  const entry = (each) =>
    h(
      "li",
      h(
        "div.row",
        badge("warn", each.judge_passed ? "judge passed, you failed" : "judge failed, you passed"),
        caseLink(suite, each.case, each.column),
      ),
      note(`Judge: ${each.judge_reason}`),
      each.note ? note(`You: ${each.note}`) : null,
    );
  return [
    found.agreement && [
      intervalPlot([
        { label: `Agreement (kappa ${decimal(found.kappa)})`, value: found.agreement },
      ]),
      table(
        "table.figures",
        ["Outputs", "You passed", "You failed"],
        [
          ["The judge passed", count(found.both_pass), count(found.judge_only_pass)],
          ["The judge failed", count(found.reader_only_pass), count(found.both_fail)],
        ],
      ),
    ],
    firstFew("ul.links", found.disagreements, entry),
    left.length > 0 && note(`Left out: ${left.join("; ")}.`),
  ];
}
