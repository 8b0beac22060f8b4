// Reads the data, and shows the view that the address names: #tests, #evals/2, and so on.

/** What a key does in the current view. */
let shortcuts = {};

function start() {
  const report = JSON.parse(document.getElementById("data").textContent);
  report.suites.forEach(joinSuite);
  const hasSuites = report.suites.length > 0;
  const views = [
    ["overview", "Overview", overview, true],
    ["tests", "Tests", testsView, report.session],
    ["graphs", "Graphs", graphsView, report.graphs.length],
    ["evals", "Evals", suiteView("evals", matrixView), hasSuites],
    ["statistics", "Statistics", suiteView("statistics", statisticsView), hasSuites],
    ["review", "Review", suiteView("review", reviewView), hasSuites],
  ].filter((view) => view[3]);
  const nav = show(
    document.querySelector("nav"),
    views.map(([name, title]) => h("a", { href: `#${name}` }, title)),
  );

  function route() {
    const [wanted, detail] = location.hash.slice(1).split("/");
    const at = Math.max(
      0,
      views.findIndex(([name]) => name === wanted),
    );
    const ofSuite = (name) => ["evals", "statistics", "review"].includes(name);
    const wasPicking = document.activeElement.id === "suite";
    views.forEach(([name], index) => {
      nav.children[index].ariaCurrent = index === at ? "page" : null;
      if (detail && ofSuite(wanted) && ofSuite(name))
        nav.children[index].hash = `${name}/${detail}`;
    });
    shortcuts = { "/": () => document.querySelector("[type=search]")?.focus() };
    document.querySelector("dialog")?.close();
    show(document.querySelector("main"), views[at][2](report, detail));
    scrollTo(0, 0);
    document.querySelector(wasPicking ? "#suite" : "[data-wanted] > summary")?.focus();
  }

  addEventListener("hashchange", route);
  addEventListener("keydown", (event) => {
    const busy =
      event.target.closest("input, select, dialog") ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey;
    if (busy || event.repeat || !Object.hasOwn(shortcuts, event.key)) return;
    event.preventDefault();
    shortcuts[event.key]();
  });
  addEventListener("beforeunload", (event) => {
    if (report.suites.some((suite) => suite.ratings.atRisk)) event.preventDefault();
  });
  route();
}
