// The first screen: the verdict, what it cost, the pyramid, and what failed.

const LEVELS = { eval: "Evals", e2e: "End to end", graph: "Graph", unit: "Unit" };

function overview(report) {
  const { session, suites, graphs } = report;
  const failures = failureList(report);
  const pyramid = session && card("The pyramid", pyramidOf(session));
  const graph = graphs.length > 0 && graphSummary(graphs);
  return [
    session ? sessionVerdict(session) : suiteVerdict(suites[0]),
    tiles(report),
    session && h("div.columns", pyramid, failures || graph),
    suites.map((suite, index) => suiteSummary(suite, index, session)),
    session ? failures && graph : failures,
  ];
}

const verdict = (tone, mark, words, ...why) =>
  h(
    `section.verdict.${tone}`,
    h("span.sign", { "aria-hidden": true }, mark),
    h(
      "div",
      h("h1", words),
      why.filter(Boolean).map((line) => h("p", line)),
    ),
  );

/** pytest's exit status decides, so that the page never says "Passed" of a run that failed. */
function sessionVerdict({ exit_status, counts }) {
  const tests = tally(counts);
  const blamed = counts.failed || counts.error;
  if (exit_status === 2 && !blamed) return verdict("bad", "!", "Interrupted", tests);
  if (exit_status === 5) return verdict("warn", "?", "No tests ran", tests);
  if (blamed)
    return verdict("bad", "✕", "Failed", tests, exit_status === 2 && "The run stopped early.");
  if (exit_status) {
    const why = `No test failed, but pytest exited with status ${exit_status}. Its output names the cause, such as a coverage floor.`;
    return verdict("bad", "✕", "Failed", tests, why);
  }
  return counts.passed
    ? verdict("good", "✓", "Passed", tests)
    : verdict("warn", "?", "No test passed", tests);
}

function suiteVerdict(suite) {
  const expected = suite.expected_failure && `Expected to fail: ${suite.expected_failure}`;
  const worse = suite.analysis.baseline?.columns.flatMap(({ changes }) =>
    Object.keys(changes).filter((name) => changes[name].verdict === "worse"),
  );
  const regressed =
    worse?.length > 0 && `Worse than the baseline in ${[...new Set(worse)].join(", ")}.`;
  if (!suite.ok)
    return verdict(
      "bad",
      "✕",
      "Failed",
      suite.verdict,
      expected,
      ...(suite.problems.length ? suite.problems : [regressed]),
    );
  return verdict(regressed ? "warn" : "good", "✓", "Passed", suite.verdict, expected, regressed);
}

function tiles({ session, suites, traffic }) {
  const tile = (name, figure, detail) =>
    h("div.card", h("dt.muted", name), h("dd.figure", figure), h("dd.muted", detail));
  const { replayed, live } = traffic;
  const saved = (figure) => (replayed ? `${figure} saved by replay` : "nothing replayed");
  const onlyReplayed = replayed > 0 && !live && !traffic.tokens_spent;
  const unpriced = traffic.usd_saved == null || traffic.usd_spent == null;
  return h(
    "dl.tiles",
    tile("Time", duration((session ?? suites[0]).seconds), saved(duration(traffic.seconds_saved))),
    tile("Model calls", count(replayed + live), `${count(replayed)} replayed, ${count(live)} live`),
    onlyReplayed
      ? tile("Tokens saved by replay", count(traffic.tokens_saved), "none spent")
      : tile("Tokens spent", count(traffic.tokens_spent), saved(count(traffic.tokens_saved))),
    tile(
      "Cost",
      dollars(traffic.usd_spent),
      unpriced ? "no known price for a model" : saved(dollars(traffic.usd_saved)),
    ),
  );
}

function pyramidOf(session) {
  const most = Math.max(1, ...session.pyramid.map((tier) => tier.tests));
  const level = (tier) => {
    const pieces = Object.keys(OUTCOMES)
      .filter((outcome) => tier.counts[outcome])
      .map((outcome) =>
        h(`span.${OUTCOMES[outcome][0]}`, { style: { flexGrow: tier.counts[outcome] } }),
      );
    return h(
      "a.tier",
      { href: `#tests/${tier.level}` },
      h(
        "span",
        h("b", LEVELS[tier.level]),
        h("span.muted", tally({ ...tier.counts, passed: 0 }) || (tier.tests ? "all passed" : "")),
      ),
      h("span.bar", { style: { width: `${Math.sqrt(tier.tests / most) * 100}%` } }, pieces),
      h("span", h("b", plural(tier.tests, "test")), h("span.muted", duration(tier.seconds))),
    );
  };
  return h("div.pyramid", session.pyramid.map(level));
}

function failureList({ session, suites }) {
  const entry = (outcome, link, why) =>
    h("li", h("div.lead", outcomeBadge(outcome), link), h("div.muted.one-line", clip(why, 300)));
  const ofTest = (test) =>
    entry(
      test.outcome,
      h(
        "a",
        { href: `#tests/${session.tests.indexOf(test)}` },
        test.id.split("::").at(-1),
        h(
          "span.muted",
          test.id.includes("::") && ` in ${test.id.split("::")[0].split("/").at(-1)}`,
        ),
      ),
      test.message,
    );
  const ofSample = (sample) => {
    const [suite] = suites;
    const link = caseLink(suite, suite.cases.indexOf(suite.caseOf(sample)), sample.column);
    return entry(sample.outcome, link, `${suite.columns[sample.column].label}: ${sample.reason}`);
  };
  const failed = session
    ? session.tests.filter((test) => OUTCOMES[test.outcome][0] === "bad")
    : suites[0].samples.filter((sample) => sample.outcome !== "passed");
  const title = `${session ? "Failures" : "Not passed"} (${count(failed.length)})`;
  return (
    failed.length > 0 && card(title, firstFew("ul.links", failed, session ? ofTest : ofSample))
  );
}

function suiteSummary(suite, index, inSession) {
  const { comparisons, baseline, agreement } = suite.analysis;
  const decided = (each) => each.pass_rate.verdict !== "no detectable difference";
  const compared = (each) =>
    h("li.row", comparisonLine(each), estimate(each.pass_rate.effect, points));
  const sinceBaseline = ({ label, changes, regressions, fixes }) =>
    changes.quality &&
    h(
      "li.row",
      verdictBadge(changes.quality),
      h("span", h("b", label), " against the baseline"),
      estimate(changes.quality.effect, points),
      h("span.muted", `${count(regressions.length)} regressed, ${count(fixes.length)} fixed`),
    );
  return card(
    inSession ? h("span.row", suite.title, suiteBadge(suite)) : "Pass rate, with 95% intervals",
    inSession && note(suite.verdict),
    passRatePlot(suite),
    firstFew(
      "ul.links",
      comparisons.toSorted((a, b) => decided(b) - decided(a)),
      compared,
      3,
    ),
    baseline && h("ul.links", baseline.columns.map(sinceBaseline)),
    agreement?.agreement &&
      h("p", "The judge agrees with your ratings on ", estimate(agreement.agreement, percent)),
    h(
      "p.row",
      h("a", { href: `#evals/${index}` }, "Every case"),
      h("a", { href: `#statistics/${index}` }, "Statistics"),
    ),
  );
}
