// Every test of a pytest run, the worst first.

/** `wanted` is a level to show, or the index of a test to open. */
function testsView({ session }, wanted) {
  const order = Object.keys(OUTCOMES);
  const rank = (test) => order.indexOf(test.outcome) * 2 + (test.runs || test.cassette ? 0 : 1);
  const tests = session.tests.toSorted((a, b) => rank(a) - rank(b));
  const opened = /^\d+$/.test(wanted) && session.tests[wanted];
  const search = searcher((test) =>
    strings([test.id, test.details, test.message, test.transcripts.map((run) => run.steps)]),
  );
  const list = pager("test", (page) =>
    h(
      "div.entries",
      page.map((test) => testEntry(test, test === opened)),
    ),
  );
  const update = () => {
    const chosen = tests.filter(
      (test) =>
        ["", test.level].includes(level.value) && ["", test.outcome].includes(outcome.value),
    );
    if (sorting.value === "slowest") chosen.sort((a, b) => b.seconds - a.seconds);
    list.set(search(chosen, box.value));
  };
  const box = searchBox("Search tests and transcripts", update);
  const level = select(
    "Level",
    [["", "All levels"], ...session.pyramid.map((tier) => [tier.level, LEVELS[tier.level]])],
    update,
  );
  const outcomes = order
    .filter((name) => session.counts[name])
    .map((name) => [name, tally({ [name]: session.counts[name] })]);
  const outcome = select("Outcome", [["", "All outcomes"], ...outcomes], update);
  const sorting = select(
    "Order",
    [
      ["", "Worst first"],
      ["slowest", "Slowest first"],
    ],
    update,
  );
  if (session.pyramid.some((tier) => tier.level === wanted)) level.value = wanted;
  update();
  if (opened) list.reveal(opened);
  return [
    h("h1", "Tests"),
    h("section.card.stack.tight", h("div.row", box, level, outcome, sorting), list.element),
  ];
}

function testEntry(test, open) {
  const [file, ...name] = test.id.split("::");
  const summary = [
    outcomeBadge(test.outcome),
    h("span.name", name.length ? [h("span.muted", `${file}::`), h("wbr"), name.join("::")] : file),
    h("span.muted", `${LEVELS[test.level]} · ${duration(test.seconds)}`),
  ];
  const entry = disclosure(summary, () => testBody(test), open);
  entry.toggleAttribute("data-wanted", open);
  return entry;
}

function testBody(test) {
  const { traffic, transcripts } = test;
  const account = () =>
    h(
      "pre.account",
      test.details.split("\n").map((line) => h(/^[E>] /.test(line) ? "b" : "span", `${line}\n`)),
    );
  const body = [
    test.mismatch && part("Cassette mismatch", diff(test.mismatch)),
    test.message && !test.mismatch && diff(test.message),
    test.details && disclosure("pytest's full account", account),
    test.cassette &&
      note(
        "Cassette ",
        h("code", test.cassette),
        `: ${count(traffic.replayed)} replayed, ${count(traffic.live)} live.`,
      ),
    test.runs > transcripts.length &&
      note(`The last ${transcripts.length} of ${count(test.runs)} runs.`),
    ...transcripts.map(transcript),
  ].filter(Boolean);
  return body.length ? body : note("This test traced no run.");
}
