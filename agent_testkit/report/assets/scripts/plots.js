// Estimates, as words and as interval plots.

/** "82% (70% to 91%)". */
function estimate(value, format) {
  if (!value) return "–";
  const range =
    value.low == null || value.high == null
      ? "too few cases for an interval"
      : `${format(value.low)} to ${format(value.high)}`;
  return h("span", h("b", format(value.value)), " ", h("span.muted", `(${range})`));
}

/**
 * A dot and its 95% interval for each row of `{label, value, tone}`, on one axis from `from` to `to`.
 * `mark` is a line across them all: a gate, or no difference.
 */
function intervalPlot(rows, { from = 0, to = 1, format = percent, mark, markLabel } = {}) {
  const share = (number) => Math.min(1, Math.max(0, (number - from) / (to - from))) * 100;
  const at = (number) => ({ style: { left: `${share(number)}%` } });
  const line = ({ label, value, tone }) => {
    const [low, high] = [share(value.low ?? from), share(value.high ?? to)];
    return [
      h("div.label", label),
      h(
        `div.track${tone ? `.${tone}` : ""}`,
        { "aria-hidden": true },
        mark != null && h("span.mark", at(mark)),
        h("span.range", { style: { left: `${low}%`, width: `${high - low}%` } }),
        h("span.dot", at(value.value)),
      ),
      h("div.value", estimate(value, format)),
    ];
  };
  const axis = h(
    "div.axis.muted",
    { "aria-hidden": true },
    [from, (from + to) / 2, to].map((tick) => h("span", format(tick))),
  );
  return h("div.plot", rows.map(line), axis, markLabel && h("div.key.muted", `┆ ${markLabel}`));
}

function passRatePlot(suite) {
  const rows = suite.analysis.columns.map((column) => ({
    label: [column.label, column.errors > 0 && [" ", badge("bad", plural(column.errors, "error"))]],
    value: column.pass_rate,
  }));
  return intervalPlot(rows, {
    mark: suite.gate,
    markLabel: suite.gate != null && `gate of ${percent(suite.gate)}`,
  });
}
