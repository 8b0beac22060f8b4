// Building blocks of every view. Data enters the page only here, and only as text nodes.

/** An element: `h("p.muted", {title: "…", onclick() {}}, ...children)`. Attributes are optional. */
function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), classes, rest);
}

function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

function fill(element, classes, rest) {
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    // The page's security policy refuses a style attribute, and allows this.
    else if (name === "style") Object.assign(element.style, value);
    else if (value != null) element.setAttribute(name, value);
  }
  return show(element, rest);
}

/** Replace an element's content. `null` and `false` are left out, so `test && node` works. */
function show(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child != null && child !== false) element.append(child);
  }
  return element;
}

const card = (title, ...children) => h("section.card.stack.tight", h("h2", title), children);
const note = (...children) => h("p.muted", children);
const badge = (tone, text) => h(`span.badge.${tone}`, text);

/** Rows are lists of cells, and the first cell of each names it. A narrow screen may show `labels`
 * beside the cells, in place of the headings. */
function table(selector, headings, rows, labels = []) {
  const line = ([name, ...cells]) =>
    h(
      "tr",
      h("th", { scope: "row" }, name),
      cells.map((cell, at) => h("td", { "data-label": labels[at] }, cell)),
    );
  const head = h(
    "thead",
    h(
      "tr",
      headings.map((text) => h("th", { scope: "col" }, text)),
    ),
  );
  return h("div.scroll", h(selector, head, h("tbody", rows.map(line))));
}

/** A table with a column of even width for each prompt and provider. */
function columnTable(selector, headings, rows, labels) {
  const element = table(`${selector}.even.stacks`, headings, rows, labels);
  element.style.setProperty("--columns", labels.length);
  element.classList.toggle("fits", labels.length <= 4);
  return element;
}

/** A disclosure whose content is built when it first opens. */
function disclosure(summary, build, open = false) {
  const details = h("details", h("summary", summary));
  const complete = () =>
    details.children.length > 1 || details.append(h("div.stack.tight", build()));
  details.addEventListener("toggle", complete);
  if (open) complete();
  details.open = open;
  return details;
}

function select(label, options, onchange) {
  const choices = options.map(([value, text]) => h("option", { value }, text));
  return h("select", { "aria-label": label, onchange }, choices);
}

const searchBox = (label, oninput) =>
  h("input.wide", { type: "search", "aria-label": label, placeholder: `${label}  ( / )`, oninput });

/** Items that hold every word of `query`, in any letter case. `textOf` runs once an item. */
function searcher(textOf) {
  const texts = new Map();
  const fold = (text) => text.normalize("NFKC").toLowerCase();
  return (items, query) => {
    const words = fold(query).split(/\s+/).filter(Boolean);
    if (!words.length) return items;
    return items.filter((item) => {
      if (!texts.has(item)) texts.set(item, fold(textOf(item)));
      return words.every((word) => texts.get(item).includes(word));
    });
  };
}

/** Every string inside a piece of data, one a line. */
function strings(data) {
  if (typeof data === "string") return data;
  return data && typeof data === "object" ? Object.values(data).map(strings).join("\n") : "";
}

/** A long list, drawn a page at a time: this is what keeps a huge report quick. */
function pager(noun, draw, size = 50) {
  let items = [];
  let start = 0;
  const body = h("div");
  const status = h("span.muted", { role: "status" });
  const turn = (step) => {
    go(start + step * size);
    body.scrollIntoView({ block: "start" });
    if (document.activeElement.disabled) (step > 0 ? previous : next).focus();
  };
  const previous = h("button.end", { onclick: () => turn(-1) }, "Previous page");
  const next = h("button", { onclick: () => turn(1) }, "Next page");

  function go(first) {
    start = first;
    const page = items.slice(start, start + size);
    const paged = items.length > size;
    const range = paged ? `${count(start + 1)}–${count(start + page.length)} of ` : "";
    show(body, page.length ? draw(page) : note(`No ${noun} matches.`));
    show(status, range + plural(items.length, noun));
    previous.hidden = next.hidden = !paged;
    previous.disabled = start === 0;
    next.disabled = start + size >= items.length;
  }

  return {
    element: h("div.stack.tight", body, h("div.row", status, previous, next)),
    set(newItems) {
      items = newItems;
      go(0);
    },
    reveal(item) {
      go(Math.floor(items.indexOf(item) / size) * size);
    },
  };
}

/** The first few items, and a button that adds more. */
function firstFew(selector, items, draw, size = 5) {
  const list = h(selector);
  const more = h("button.link", { onclick: () => extend(200).querySelector("button, a")?.focus() });
  function extend(by) {
    const drawn = items.slice(list.children.length, list.children.length + by).map(draw);
    list.append(...drawn);
    const left = items.length - list.children.length;
    more.hidden = !left;
    show(more, `Show ${count(Math.min(left, 200))} more`);
    return drawn[0];
  }
  extend(size);
  return [list, more];
}
