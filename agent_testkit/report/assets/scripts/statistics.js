// What an eval shows: intervals, A/B verdicts, the change from a baseline, and steadiness.

const VERDICT_TONES = { better: "good", worse: "bad", "no detectable difference": "plain" };
const MEASURES = {
  quality: ["Pass rate", percent],
  tokens: ["Tokens", count],
  cost: ["Cost", dollars],
  latency: ["Latency", duration],
};
const points = signed((share) => `${digits(share * 100, 1)} pts`);
const pValue = (p) => (p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(3)}`);
const verdictBadge = (difference) => badge(VERDICT_TONES[difference.verdict], difference.verdict);

function statisticsView(suite) {
  const { comparisons, baseline, consistency, robustness } = suite.analysis;
  return [
    card(
      "Pass rate",
      passRatePlot(suite),
      note("Bars and brackets are 95% intervals. The repeats of a case count as one case."),
    ),
    baseline && card("Change from the baseline", baselineChange(suite, baseline)),
    comparisons.length > 0 && card("A/B, case by case", comparisonDetails(suite, comparisons)),
    card("Side by side", sideBySide(suite)),
    flakyCard(suite),
    consistency.length > 0 && card("Consistency", consistencyList(suite, consistency)),
    robustness.length > 0 && card("Robustness", robustnessList(suite, robustness)),
  ];
}

function sideBySide(suite) {
  const { columns } = suite.analysis;
  const row = (name, format, pick) =>
    columns.some(pick) && [name, ...columns.map((column) => estimate(pick(column), format))];
  const metrics = new Set(columns.flatMap((column) => Object.keys(column.metrics)));
  const tries = new Set(
    columns.flatMap((column) => column.reliability.map(({ k }) => k)).filter((k) => k > 1),
  );
  const after = (column, k) => column.reliability.find((each) => each.k === k);
  const template = ({ column }) =>
    suite.prompts.find(({ id }) => id === suite.columns[column].prompt).template;
  const rows = [
    row("Pass rate", percent, (column) => column.pass_rate),
    row("Score", decimal, (column) => column.score),
    ...[...metrics].map((name) =>
      row(name, decimal, (column) => Object.hasOwn(column.metrics, name) && column.metrics[name]),
    ),
    ...[...tries].flatMap((k) => [
      row(`pass@${k} (any)`, percent, (column) => after(column, k)?.pass_at_k),
      row(`pass^${k} (all)`, percent, (column) => after(column, k)?.pass_all_k),
    ]),
    row("Tokens a sample", count, (column) => column.tokens),
    row("Cost a sample", dollars, (column) => column.cost),
    row("Latency", duration, (column) => column.latency),
    ["Prompt", ...columns.map((column) => h("div.stack.tight", promptText(template(column))))],
  ];
  const labels = columns.map((column) => column.label);
  return columnTable(
    "table.sides",
    ["Measure", ...labels.map((label) => h("strong", label))],
    rows.filter(Boolean),
    labels,
  );
}

function comparisonLine({ a_label, b_label, pass_rate }) {
  return [verdictBadge(pass_rate), h("span.name", h("b", b_label), " against ", h("b", a_label))];
}

function comparisonDetails(suite, comparisons) {
  const effects = comparisons.map(({ a_label, b_label, pass_rate }) => ({
    label: `${b_label} against ${a_label}`,
    value: pass_rate.effect,
    tone: VERDICT_TONES[pass_rate.verdict],
  }));
  const widest = Math.max(...effects.flatMap(({ value }) => [-(value.low ?? -1), value.high ?? 1]));
  const reach = Math.max(0.1, Math.ceil(widest * 10) / 10);
  const entry = (each) =>
    disclosure(
      [comparisonLine(each), h("span.muted", pValue(each.pass_rate.adjusted_p))],
      () => [
        changeTable(
          [
            ["Pass rate", percent, each.pass_rate],
            ["Score", decimal, each.score],
          ],
          each.a_label,
          each.b_label,
        ),
        flips(suite, each.b, { Improved: each.improved, Worsened: each.worsened }),
      ],
      comparisons.length === 1,
    );
  return [
    intervalPlot(effects, {
      from: -reach,
      to: reach,
      format: points,
      mark: 0,
      markLabel: "no difference",
    }),
    h("div.entries", comparisons.map(entry)),
    comparisons.length > 1 && note("Verdicts and p-values allow for the number of comparisons."),
  ];
}

function changeTable(changes, before, after) {
  const row = ([name, format, change]) => [
    name,
    verdictBadge(change),
    format(change.before),
    format(change.after),
    estimate(change.effect, format === percent ? points : signed(format)),
  ];
  const labels = ["Verdict", before, after, "Change"];
  return table("table.figures.stacks", ["Measure", ...labels], changes.map(row), labels);
}

function flips(suite, column, groups) {
  const entry = (flip) =>
    h(
      "li",
      caseLink(suite, flip.case, column),
      " ",
      h("span.muted.together", `${percent(flip.before)} → ${percent(flip.after)}`),
    );
  const group = ([name, cases]) =>
    cases.length > 0 &&
    part(`${name} (${count(cases.length)})`, firstFew("ul.links", cases, entry));
  return h("div.columns", Object.entries(groups).map(group));
}

function baselineChange(suite, baseline) {
  const column = (each) =>
    part(
      each.label === each.baseline_label
        ? each.label
        : `${each.label}, against ${each.baseline_label}`,
      changeTable(
        Object.entries(each.changes).map(([name, change]) => [...MEASURES[name], change]),
        "Baseline",
        "Now",
      ),
      flips(suite, each.column, { Regressions: each.regressions, Fixes: each.fixes }),
    );
  const apart = [
    baseline.new_cases > 0 && plural(baseline.new_cases, "new case"),
    baseline.removed_cases > 0 && plural(baseline.removed_cases, "removed case"),
    ...baseline.new_columns.map((label) => `the new column ${label}`),
    ...baseline.removed_columns.map((label) => `the removed column ${label}`),
  ].filter(Boolean);
  return [
    h("div.stack", baseline.columns.map(column)),
    apart.length > 0 && note(`Not compared: ${apart.join(", ")}.`),
  ];
}

/** A line about one case under one column. */
const finding = (suite, item, mark, ...words) =>
  h(
    "li.row",
    mark,
    caseLink(suite, item.case, item.column),
    h("span.muted", suite.columns[item.column].label),
    words,
  );

function flakyCard(suite) {
  const flaky = suite.analysis.columns.flatMap(({ column, flaky }) =>
    flaky.map((each) => ({ ...each, column })),
  );
  const entry = (each) =>
    finding(suite, each, badge("warn", `${each.passed} of ${each.samples} passed`));
  return (
    flaky.length > 0 &&
    card(`Flaky cases (${count(flaky.length)})`, firstFew("ul.links", flaky, entry))
  );
}

function consistencyList(suite, consistency) {
  const entry = (each) =>
    finding(
      suite,
      each,
      badge(
        each.passed ? "good" : "bad",
        `${decimal(each.similarity)} ${each.passed ? "≥" : "<"} ${decimal(each.threshold)}`,
      ),
    );
  return [
    note(
      "The mean similarity of a case's answers to one another, against its threshold. The least alike come first.",
    ),
    firstFew(
      "ul.links",
      consistency.toSorted((a, b) => a.similarity - b.similarity),
      entry,
    ),
  ];
}

function robustnessList(suite, robustness) {
  const changed = robustness.flatMap((each) =>
    each.variations.filter((one) => one.changed).map((one) => [each, one]),
  );
  const total = robustness.reduce((sum, each) => sum + each.variations.length, 0);
  const entry = ([original, variation]) =>
    finding(
      suite,
      { ...original, case: variation.case },
      badge("warn", variation.label),
      h("span.muted", `${percent(original.pass_rate)} → ${percent(variation.pass_rate)}`),
    );
  return [
    h("p", `${count(changed.length)} of ${plural(total, "variation")} changed the result.`),
    firstFew("ul.links", changed, entry),
  ];
}
