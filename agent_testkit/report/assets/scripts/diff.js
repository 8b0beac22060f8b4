// A failure's text, with the lines of a diff in it picked out.

/** The sign of a line, and the label that a cassette mismatch puts after it. */
const DIFF_LEAD = /^\s*([-+]) (?:(?:recorded|sent): +)?/;

function diff(text) {
  const lines = text.split("\n").map((line) => {
    const [lead = "", sign] = DIFF_LEAD.exec(line) ?? [];
    return { lead, sign, body: line.slice(lead.length) };
  });
  const draw = ({ lead, sign, body }, at) => {
    if (!sign) return h("span", `${body}\n`);
    const other = lines[sign === "-" ? at + 1 : at - 1];
    const paired = other?.sign && other.sign !== sign;
    return h(
      sign === "-" ? "span.removed" : "span.added",
      lead,
      paired ? markChange(body, other.body) : body,
      "\n",
    );
  };
  return h("pre.diff", lines.map(draw));
}

/** `text`, marked from the first to the last word in which `other` differs. */
function markChange(text, other) {
  const [mine, theirs] = [text, other].map((each) => each.match(/\w+|[^]/gu) ?? []);
  const most = Math.min(mine.length, theirs.length);
  let [start, end] = [0, 0];
  while (start < most && mine[start] === theirs[start]) start++;
  while (start + end < most && mine.at(-1 - end) === theirs.at(-1 - end)) end++;
  const piece = (from, to) => mine.slice(from, to).join("");
  return [piece(0, start), h("mark", piece(start, mine.length - end)), piece(mine.length - end)];
}
