// Progress by topic and the commonest mistakes, over every page that shares this storage.
import { entries, entryOf, mistakeOf, onSheet, unpack } from "./catalog.js";
import { announce, button, confirmFirst, el, panel, prose } from "./dom.js";
import { meterList, percent, tiles, weakestFirst } from "./meters.js";
import { dueForReview, groupBy, totalOf } from "./results.js";
import { store } from "./store.js";

const MISTAKES_SHOWN = 5;

const creditsIn = (results) => results.flatMap((result) => Object.values(result.credits));

export function progressView(redraw) {
  const results = Object.entries(store.progress.results).map(([key, r]) => ({ ...r, key }));
  const credits = creditsIn(results);
  const overview = panel(
    "Your progress",
    tiles({
      "Problems tried": results.length,
      "Right at first try": credits.length ? percent(totalOf(credits) / credits.length) : "–",
      "To review": dueForReview().length,
    }),
    el("h3.eyebrow", {}, "Parts right at first try, by topic"),
    meterList(weakestFirst(topicRows(results))),
  );
  return el("div.stack", {}, overview, commonMistakes(results), examScores(), resetting(redraw));
}

function topicRows(results) {
  const byTopic = groupBy(results, (result) => result.topic);
  const topics = new Set([...onSheet.map((entry) => entry.topic), ...byTopic.keys()]);
  return [...topics].map((label) => {
    const credits = creditsIn(byTopic.get(label) ?? []);
    const here = onSheet.filter((entry) => entry.topic === label);
    const next = here.find((entry) => !(entry.key in store.progress.results)) ?? here[0];
    const href = next && `#practice/${onSheet.indexOf(next) + 1}`;
    return { label, earned: totalOf(credits), of: credits.length, href };
  });
}

function commonMistakes(results) {
  const made = results.flatMap((result) => result.mistakes.map((m) => ({ ...m, result })));
  const kinds = [...groupBy(made, ({ result, name }) => `${result.template} ${name}`).values()];
  const commonest = kinds.sort((a, b) => b.length - a.length).slice(0, MISTAKES_SHOWN);
  return panel(
    "Your most common mistakes",
    commonest.length
      ? el("ol.mistakes", {}, commonest.map(mistakeRow))
      : el("p.lead", {}, "None yet. A wrong answer that matches a known slip is counted here."),
  );
}

function mistakeRow(occasions) {
  const { result, part, name, text } = occasions.at(-1);
  // Stored text is never trusted as HTML, so the typeset wording comes from this page or not at all.
  const parts = entryOf(result.key) ? unpack(entryOf(result.key)).parts : [];
  const typeset = mistakeOf(
    parts.find((candidate) => candidate.name === part),
    name,
  );
  return el(
    "li",
    {},
    el("strong", {}, result.title),
    el("span.note", {}, occasions.length > 1 ? `${occasions.length} times` : "once"),
    typeset ? prose("div.prose", typeset.feedback) : el("div.prose", {}, text),
  );
}

function examScores() {
  const rows = store.page.scores.map(({ at, right, of }) => {
    const label = new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return { label, earned: right, of };
  });
  return rows.length > 0 && panel("Mock exams on this page", meterList(rows.reverse()));
}

function resetting(redraw) {
  const thenRedraw = (reset) => () => {
    reset();
    redraw();
    announce("Progress has been reset.");
  };
  const detail =
    "This erases answers, scores and the review list, for this page alone or for every " +
    "practice page in this browser. It cannot be undone.";
  const ask = () =>
    confirmFirst("Reset your progress?", detail, {
      "Reset this page": thenRedraw(() => store.resetPage(entries.map((entry) => entry.key))),
      "Reset every page": thenRedraw(() => store.resetAll()),
    });
  return el(
    "footer.actions",
    {},
    el("p.note", {}, "Your progress stays in this browser and is never sent anywhere."),
    button("plain", "Reset progress", ask),
  );
}
