// What counts as progress: the first try at each part of each problem, and the mistakes made.
import { entryOf, mistakeOf, spares } from "./catalog.js";
import { store } from "./store.js";

/** Notes a mark in `results`. Later tries add mistakes; only a rubric's score can be corrected. */
export function recordMark(results, problem, part, mark, isCorrection = false) {
  const { key, template, title, topic, style } = problem;
  results[key] ??= { template, title, topic, style, credits: {}, mistakes: [], missed: null };
  const result = results[key];
  if (isCorrection || !Object.hasOwn(result.credits, part.name)) {
    result.credits[part.name] = mark.credit;
    const isClean = Object.values(result.credits).every((credit) => credit === 1);
    if (isClean || mark.credit < 1) result.missed = isClean ? null : Date.now();
  }
  const isKnown = result.mistakes.some((m) => m.part === part.name && m.name === mark.mistake);
  if (mark.mistake && !isKnown) {
    const text = mistakeOf(part, mark.mistake).plain;
    result.mistakes.push({ part: part.name, name: mark.mistake, text });
  }
}

export function isFresh({ key }) {
  const { work, shown, review, exam } = store.page;
  return !(
    key in store.progress.results ||
    key in work ||
    key === review?.key ||
    Object.values(shown).includes(key) ||
    exam?.questions.some((question) => question.key === key)
  );
}

/** A spare that the student has not met, of the same template and style. */
export function freshVariant({ template, style }) {
  return spares.find((e) => e.template === template && e.style === style && isFresh(e));
}

/** The missed problems that this page can bring back, or stand in for, the oldest miss first. */
export function dueForReview() {
  const missed = Object.entries(store.progress.results).filter(([, result]) => result.missed);
  return missed
    .sort(([, a], [, b]) => a.missed - b.missed)
    .filter(([key, result]) => entryOf(key) || freshVariant(result))
    .map(([key]) => key);
}

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item)).push(item);
  }
  return groups;
}

export function totalOf(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
