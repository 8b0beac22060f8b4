// The agent's graph, drawn, with what the tests reached. Python has placed the nodes.

const graphKey = () =>
  note("Numbers count runs. A dashed edge is conditional. Red, with a ✕, was never reached.");

function graphsView({ graphs }) {
  const partList = ([kind, parts]) => {
    const row = ({ name, hits }) => [h("code", name), hits ? count(hits) : badge("bad", "never")];
    const ordered = parts.toSorted((a, b) => !!a.hits - !!b.hits);
    return (
      parts.length > 0 && table("table.figures", [reached(kind, parts), "Runs"], ordered.map(row))
    );
  };
  const whole = (graph) =>
    card(
      graphTitle(graph),
      graph.undeclared.length > 0 &&
        note(
          `The routers after ${graph.undeclared.join(", ")} list no targets, so a branch that never ran may be missing here.`,
        ),
      h(
        "div.columns",
        h(
          "div.stack",
          graph.drawings.map((each) =>
            each.subgraph ? part(`Inside ${each.subgraph}`, drawing(each)) : drawing(each),
          ),
        ),
        h("div.stack", Object.entries(graph.parts).map(partList)),
      ),
    );
  return [h("div", h("h1", "Graph coverage"), graphKey()), graphs.map(whole)];
}

const reached = (kind, parts) =>
  `${parts.filter((each) => each.hits).length} of ${parts.length} ${kind}`;

function graphTitle({ name, covered }) {
  return h("span.row", name, badge(covered === 1 ? "good" : "warn", `${percent(covered)} covered`));
}

/** The graph that ran most, for the first screen. */
function graphSummary(graphs) {
  const runs = (graph) => graph.parts.nodes.reduce((sum, node) => sum + node.hits, 0);
  const graph = graphs.reduce((a, b) => (runs(b) > runs(a) ? b : a));
  const kinds = Object.entries(graph.parts).filter(([, parts]) => parts.length);
  const link = h(
    "a",
    { href: "#graphs" },
    graphs.length > 1 ? `All ${graphs.length} graphs` : "Details",
  );
  return card(
    graphTitle(graph),
    drawing(graph.drawings[0]),
    note(
      kinds.map(([kind, parts]) => `${reached(kind, parts)} · `),
      link,
    ),
  );
}

function drawing({ width, height, nodes, edges }) {
  const label = `Graph of ${nodes.map((node) => node.name).join(", ")}`;
  const sourceOf = (edge) => nodes.find((node) => node.name === edge.source);
  const picture = svg(
    "svg.graph",
    {
      viewBox: `0 0 ${width} ${height}`,
      width,
      role: "img",
      "aria-label": label,
      style: { minWidth: `${width * 0.7}px` },
    },
    edges.map((edge) => drawEdge(edge, sourceOf(edge))),
    nodes.map(drawNode),
  );
  return h("div.scroll", picture);
}

function drawNode({ name, terminal, hits, x, y, width, height }) {
  const missed = hits === 0 && !terminal;
  return svg(
    `g.node.${terminal || hits == null ? "plain" : missed ? "bad" : "good"}`,
    hits != null && svg("title", `${name}: ${plural(hits, "run")}`),
    svg("rect", {
      x: x - width / 2,
      y: y - height / 2,
      width,
      height,
      rx: terminal ? height / 2 : 7,
    }),
    svg("text", { x, y }, terminal ? name.replaceAll("_", "") : missed ? `✕ ${name}` : name),
  );
}

function drawEdge({ name, points, conditional, hits, missed }, source) {
  const { path, tip, angle, middle } = points.length ? curveThrough(points) : selfLoop(source);
  return svg(
    `g.edge.${missed ? "bad" : "plain"}`,
    svg("title", `${name}: ${plural(hits, "run")}`),
    svg(conditional ? "path.conditional" : "path", { d: path }),
    svg("polygon", { points: "0,0 -8,-4 -8,4", transform: `translate(${tip}) rotate(${angle})` }),
    svg("text", { x: middle[0], y: middle[1] }, missed ? "✕" : count(hits)),
  );
}

/** A smooth curve that is upright at both ends, and stops where the arrowhead begins. */
function curveThrough(points) {
  const tip = points.at(-1);
  const down = Math.sign(tip[1] - points[0][1]);
  const stops = [...points.slice(0, -1), [tip[0], tip[1] - 7 * down]];
  const lean = (at) => {
    const [before, after] = [stops[at][0] - stops[at - 1]?.[0], stops[at + 1]?.[0] - stops[at][0]];
    return before * after > 0 ? (before * after) / (before + after) : 0;
  };
  const curves = stops.slice(1).map(([x, y], index) => {
    const [fromX, fromY] = stops[index];
    return `C${fromX + lean(index)},${(fromY + y) / 2} ${x - lean(index + 1)},${(fromY + y) / 2} ${x},${y}`;
  });
  return {
    path: `M${points[0]} ${curves.join(" ")}`,
    tip,
    angle: 90 * down,
    middle: points[points.length >> 1],
  };
}

function selfLoop({ x, y, width }) {
  const side = x + width / 2;
  return {
    path: `M${side},${y - 9} c28,-10 28,22 7,18`,
    tip: [side, y + 9],
    angle: 180,
    middle: [side + 24, y],
  };
}
