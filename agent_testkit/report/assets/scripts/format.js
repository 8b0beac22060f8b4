// Numbers and outcomes as people read them. An unknown figure is a dash, never a zero.

const known = (format) => (value) => (value == null ? "–" : format(value));
const digits = (value, most) => value.toLocaleString("en", { maximumFractionDigits: most });

const count = known((value) => digits(value, 0));
const decimal = known((value) => value.toFixed(2));
const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

/** Only all is 100% and only none is 0%, however many cases there are. */
const percent = known((share) => {
  if (share > 0.999 && share < 1) return ">99.9%";
  return share > 0 && share < 0.001 ? "<0.1%" : `${digits(share * 100, 1)}%`;
});

const dollars = known((usd) => {
  const precision = usd < 1 ? { maximumSignificantDigits: 2 } : {};
  return usd.toLocaleString("en", { style: "currency", currency: "USD", ...precision });
});

const duration = known((seconds) => {
  if (seconds < 0.9995) return `${digits(seconds * 1000, seconds < 0.01 ? 1 : 0)} ms`;
  if (seconds < 120) return `${digits(seconds, 1)} s`;
  return seconds < 7200 ? `${digits(seconds / 60, 1)} min` : `${digits(seconds / 3600, 1)} h`;
});

const signed = (format) =>
  known((value) => (value < 0 ? "−" : value > 0 ? "+" : "") + format(Math.abs(value)));

/** Each outcome's tone, mark and words, the worst first. */
const OUTCOMES = {
  failed: ["bad", "✕", "failed"],
  error: ["bad", "!", "error"],
  unchecked: ["warn", "?", "unchecked"],
  xpassed: ["warn", "✓", "passed unexpectedly"],
  xfailed: ["warn", "~", "failed as expected"],
  skipped: ["plain", "–", "skipped"],
  passed: ["good", "✓", "passed"],
};

function outcomeBadge(outcome) {
  const [tone, mark, words] = OUTCOMES[outcome];
  return badge(tone, [h("span", { "aria-hidden": true }, `${mark} `), words]);
}

/** "2 failed, 40 passed", from a count for each outcome. */
function tally(counts) {
  const words = (outcome) =>
    outcome === "error"
      ? plural(counts.error, "error")
      : `${count(counts[outcome])} ${OUTCOMES[outcome][2]}`;
  return [...new Set(["failed", "error", "passed", ...Object.keys(OUTCOMES)])]
    .filter((outcome) => counts[outcome])
    .map(words)
    .join(", ");
}

/** The start of a text, cut between characters. */
const clip = (text, most) =>
  text.length > most ? `${text.slice(0, most).replace(/[\ud800-\udbff]$/, "")}…` : text;
