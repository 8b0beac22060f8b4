// A suite's results, joined up for the views that show them.

/** Give each case a list of samples for each column, and each sample its case and column. */
function joinSuite(suite) {
  const cases = new Map(suite.cases.map((item) => [item.id, item]));
  const key = (item) => JSON.stringify([item.prompt, item.provider]);
  const columns = new Map(suite.columns.map((column, index) => [key(column), index]));
  for (const item of suite.cases) item.cells = suite.columns.map(() => []);
  for (const sample of suite.samples) {
    sample.column = columns.get(key(sample));
    cases.get(sample.case).cells[sample.column].push(sample);
  }
  suite.caseOf = (sample) => cases.get(sample.case);
  for (const variation of suite.analysis.robustness.flatMap((each) => each.variations)) {
    suite.cases[variation.case].variant = variation.label;
  }
  suite.changes = new Map();
  for (const { column, regressions, fixes } of suite.analysis.baseline?.columns ?? []) {
    const mark = (flips, change) =>
      flips.forEach((flip) => suite.changes.set(suite.cases[flip.case].cells[column], change));
    mark(regressions, ["bad", "↓ regressed"]);
    mark(fixes, ["good", "↑ improved"]);
  }
  suite.ratings = new Ratings(suite);
}

const passes = (samples) => samples.filter((sample) => sample.outcome === "passed").length;
const isFlaky = (samples) => passes(samples) > 0 && passes(samples) < samples.length;
const worst = (samples) =>
  Object.keys(OUTCOMES)
    .map((name) => samples.find((sample) => sample.outcome === name))
    .find(Boolean);
const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value, null, 2));

/** A link that opens one case under one column. */
const caseLink = (suite, index, column) =>
  h(
    "button.link",
    { onclick: () => openCell(suite, suite.cases[index], column) },
    clip(suite.cases[index].label, 140),
  );

function suiteBadge(suite) {
  if (suite.ok) return outcomeBadge(suite.expected_failure ? "xpassed" : "passed");
  return outcomeBadge(suite.expected_failure ? "xfailed" : "failed");
}

/** A view of one suite, under its name and a way to choose another. */
function suiteView(name, build) {
  return (report, index) => {
    const suite = report.suites[index] ?? report.suites[0];
    const choose = (event) => {
      location.hash = `${name}/${event.target.value}`;
    };
    const picker = select(
      "Suite",
      report.suites.map((each, at) => [at, each.title]),
      choose,
    );
    picker.value = report.suites.indexOf(suite);
    picker.id = "suite";
    const title = h("div.row", h("h1", suite.title), suiteBadge(suite));
    const expected = suite.expected_failure && `. Expected to fail: ${suite.expected_failure}`;
    return [
      report.suites.length > 1 && h("label.lead", "Suite", picker),
      h("div", title, note(suite.verdict, expected || null)),
      build(suite, report),
    ];
  };
}
