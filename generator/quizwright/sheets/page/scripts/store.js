// Progress in the browser's storage. docs/practice-page.md describes the format, which every later
// release must still read: add optional fields freely, but any other change needs a new key.
import { pageKey } from "./catalog.js";

const VERSION = 1;
const STORAGE_KEY = `quizwright.progress.v${VERSION}`;

const isRecord = (value) => value?.constructor === Object;
const isCount = (value) => Number.isInteger(value) && value >= 0;
const isText = (value) => typeof value === "string";
const listOf = (check) => (value) => Array.isArray(value) && value.every(check);
const recordOf = (check) => (value) => isRecord(value) && Object.values(value).every(check);
const orNull = (check) => (value) => value === null || check(value);
const shape = (fields) => (value) =>
  isRecord(value) && Object.entries(fields).every(([name, check]) => check(value[name]));

const isWork = shape({
  entries: recordOf((entry) => isText(entry) || listOf(isCount)(entry)),
  marks: recordOf(shape({ credit: Number.isFinite })),
  steps: isCount,
});
const isProgress = shape({
  version: (version) => version === VERSION,
  results: recordOf(
    shape({
      template: isText,
      title: isText,
      topic: isText,
      credits: recordOf(Number.isFinite),
      mistakes: listOf(shape({ part: isText, name: isText, text: isText })),
    }),
  ),
  pages: recordOf(
    shape({
      position: isCount,
      shown: recordOf(isText),
      work: recordOf(isWork),
      review: orNull(shape({ missed: isText, key: isText, work: isWork })),
      exam: orNull(
        shape({
          questions: listOf(shape({ key: isText, pick: orNull(isCount) })),
          position: isCount,
          started: isCount,
          deadline: isCount,
          finished: orNull(isCount),
        }),
      ),
      scores: listOf(shape({ at: isCount, right: isCount, of: isCount })),
    }),
  ),
});

const blankProgress = () => ({ version: VERSION, results: {}, pages: {} });
const blankPage = () => ({
  position: 0,
  shown: {},
  work: {},
  review: null,
  exam: null,
  scores: [],
});

export const store = {
  progress: blankProgress(),
  /** Why progress is kept in memory alone: "blocked", "full", "newer", "damaged" or null. */
  trouble: null,
  onChange() {},

  get page() {
    return this.progress.pages[pageKey] ?? blankPage();
  },

  load() {
    if (this.trouble) return;
    try {
      const saved = JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? blankProgress();
      if (isProgress(saved)) this.progress = saved;
      else this.trouble = saved.version > VERSION ? "newer" : "damaged";
    } catch (error) {
      this.trouble = error instanceof SyntaxError ? "damaged" : "blocked";
    }
  },

  /** Calls `edit(page, results)` on the latest saved progress, which other tabs also write. */
  change(edit) {
    this.load();
    this.progress.pages[pageKey] ??= blankPage();
    edit(this.page, this.progress.results);
    this.save();
  },

  /** Forgets this page's answers and the results of the given problems. */
  resetPage(keys) {
    this.change((_, results) => {
      for (const key of keys) delete results[key];
      delete this.progress.pages[pageKey];
    });
  },

  resetAll() {
    this.trouble = null;
    this.load();
    if (this.trouble !== "newer") this.trouble = null;
    this.progress = blankProgress();
    this.save();
  },

  save() {
    try {
      if (!this.trouble) localStorage.setItem(STORAGE_KEY, JSON.stringify(this.progress));
    } catch (error) {
      this.trouble = error.name === "QuotaExceededError" ? "full" : "blocked";
    }
    this.onChange();
  },

  /** Calls `redraw(thisPageChanged)` after another tab has saved. */
  watch(redraw) {
    addEventListener("storage", ({ key }) => {
      if (key !== STORAGE_KEY && key !== null) return;
      const before = JSON.stringify(this.page);
      this.load();
      redraw(JSON.stringify(this.page) !== before);
    });
  },
};
