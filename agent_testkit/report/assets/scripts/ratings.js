// A reader's ratings of one suite: kept in the browser as they are made, and saved as a file.

class Ratings {
  #suite;
  #made = new Map();
  /** Whether there are ratings that neither the browser nor a saved file holds. */
  atRisk = false;

  constructor(suite) {
    this.#suite = suite;
    for (const rating of [...suite.given_ratings, ...this.#drafts()])
      this.#made.set(Ratings.#key(rating), rating);
  }

  static #key = (rating) =>
    JSON.stringify([rating.case, rating.prompt, rating.provider, rating.repeat, rating.output]);

  #subject({ case: id, prompt, provider, repeat, output }) {
    return { case: id, prompt, provider, repeat, output };
  }

  /** Another page of the same results may have added to these. A browser may refuse storage. */
  #drafts() {
    try {
      return JSON.parse(localStorage.getItem(this.#suite.storage_key)) ?? [];
    } catch {
      return [];
    }
  }

  get(sample) {
    return (
      this.#made.get(Ratings.#key(this.#subject(sample))) ?? {
        ...this.#subject(sample),
        rating: null,
        note: "",
      }
    );
  }

  set(sample, change) {
    const rating = { ...this.get(sample), ...change };
    const key = Ratings.#key(rating);
    this.#made.set(key, rating);
    try {
      const others = this.#drafts().filter((draft) => Ratings.#key(draft) !== key);
      localStorage.setItem(this.#suite.storage_key, JSON.stringify([...others, rating]));
    } catch {
      this.atRisk = true;
    }
  }

  get all() {
    return [...this.#made.values()].filter(({ rating }) => rating);
  }

  save(header) {
    const file = new Blob([JSON.stringify({ ...header, ratings: this.all }, null, 2)], {
      type: "application/json",
    });
    h("a", { href: URL.createObjectURL(file), download: "ratings.json" }).click();
    this.atRisk = false;
  }
}

/** Two buttons and a note. Pressing the chosen button again takes the rating back. */
function ratingForm(suite, sample, onrate = () => {}) {
  const { ratings } = suite;
  const choice = (value, tone, words) => {
    const onclick = () => {
      ratings.set(sample, { rating: ratings.get(sample).rating === value ? null : value });
      refresh();
      onrate(ratings.get(sample).rating);
    };
    return h(`button.${tone}`, { value, onclick }, words);
  };
  const buttons = [choice("pass", "good", "Pass"), choice("fail", "bad", "Fail")];
  const refresh = () =>
    buttons.forEach((button) => (button.ariaPressed = button.value === ratings.get(sample).rating));
  const oninput = ({ target }) => ratings.set(sample, { note: target.value });
  refresh();
  return h(
    "div.row",
    h("input.wide", {
      "aria-label": "Note",
      placeholder: "Note (optional)",
      value: ratings.get(sample).note,
      oninput,
    }),
    buttons,
  );
}
