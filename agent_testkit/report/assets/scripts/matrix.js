// Evals as a matrix: a row for each case, a column for each prompt and provider.

function matrixFilters(suite) {
  const any = (test) => (item) => item.cells.some(test);
  const having = (outcome) => any((cell) => cell.some((sample) => sample.outcome === outcome));
  const shares = (item) =>
    item.cells.filter((cell) => cell.length).map((cell) => passes(cell) / cell.length);
  return {
    "All cases": () => true,
    "Not passed": any((cell) => passes(cell) < cell.length),
    Failed: having("failed"),
    Errors: having("error"),
    Unchecked: having("unchecked"),
    "Passed everywhere": (item) => item.cells.every((cell) => passes(cell) === cell.length),
    "Columns differ": (item) => new Set(shares(item)).size > 1,
    Flaky: any(isFlaky),
    "Changed from the baseline": any((cell) => suite.changes.has(cell)),
  };
}

function matrixView(suite) {
  const cases = suite.cases.filter((item) => item.cells.some((cell) => cell.length));
  const filters = matrixFilters(suite);
  const found = Object.entries(filters).map(([name, test]) => [name, cases.filter(test).length]);
  const options = found
    .filter(([, size]) => size)
    .map(([name, size]) => [name, `${name} (${count(size)})`]);
  const search = searcher((item) => {
    const samples = item.cells
      .flat()
      .map((sample) => [sample.output, sample.reason, reasons(sample.checks)]);
    return strings([item.label, item.id, item.vars, item.metadata, item.turns, samples]);
  });
  const list = pager("case", (page) => matrix(suite, page));
  const update = () => list.set(search(cases.filter(filters[filter.value] ?? Boolean), box.value));
  const box = searchBox("Search cases, outputs and reasons", update);
  const filter = select("Filter cases", options, update);
  update();
  return h("section.card.stack.tight", h("div.row", box, filter), list.element);
}

const reasons = (checks) => checks.map((check) => [check.reason, reasons(check.parts)]);

function matrix(suite, cases) {
  const headings = suite.columns.map((column, index) => {
    const rate = suite.analysis.columns.find((summary) => summary.column === index)?.pass_rate;
    return [
      h("strong", column.prompt),
      " ",
      h("div", column.provider),
      rate && h("div", estimate(rate, percent)),
    ];
  });
  const rows = cases.map((item) => [
    [h("div.clamp", clip(item.label, 300)), item.variant && badge("plain", item.variant)],
    ...item.cells.map((cell, column) =>
      cell.length ? matrixCell(suite, item, column) : note("not run"),
    ),
  ]);
  const element = columnTable(
    "table.matrix",
    ["Case", ...headings],
    rows,
    suite.columns.map((column) => column.label),
  );
  element.addEventListener("keydown", moveInMatrix);
  // One stop for Tab, so that the pager is one key away; the arrow keys move inside.
  element.querySelector("button").tabIndex = 0;
  element.addEventListener("focusin", ({ target }) => {
    for (const cell of element.querySelectorAll("button")) cell.tabIndex = cell === target ? 0 : -1;
  });
  return element;
}

function matrixCell(suite, item, column) {
  const samples = item.cells[column];
  const shown = worst(samples);
  const change = suite.changes.get(samples);
  return h(
    `button.cell.${OUTCOMES[shown.outcome][0]}`,
    { tabindex: -1, onclick: () => openCell(suite, item, column) },
    h(
      "span.row",
      isFlaky(samples) ? badge("warn", "flaky") : outcomeBadge(shown.outcome),
      change && badge(...change),
      samples.length > 1 && h("span.muted", `${passes(samples)}/${samples.length} passed`),
    ),
    h("span.clamp", clip(shown.output ?? "", 300)),
    shown.outcome !== "passed" && h("span.clamp.muted", clip(shown.reason, 200)),
  );
}

function moveInMatrix(event) {
  const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[
    event.key
  ];
  const from = event.target.closest("td");
  if (!step || !from || event.altKey || event.metaKey) return;
  event.preventDefault();
  const { rows } = from.closest("table");
  for (let far = 1; ; far++) {
    const cell =
      rows[from.parentNode.rowIndex + step[0] * far]?.cells[from.cellIndex + step[1] * far];
    if (!cell) return;
    if (cell.querySelector("button")) return cell.querySelector("button").focus();
  }
}
