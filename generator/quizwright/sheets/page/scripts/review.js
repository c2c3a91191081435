// Brings back each missed problem, blank, until it or a variant is solved without a slip.
import { Attempt, blankWork } from "./attempt.js";
import { problemCard } from "./card.js";
import { entryOf, unpack } from "./catalog.js";
import { button, counted, el, panel } from "./dom.js";
import { dueForReview, freshVariant } from "./results.js";
import { store } from "./store.js";

export function reviewView(redraw) {
  if (!isResumable(store.page.review)) begin(dueForReview()[0]);
  if (!store.page.review) return nothingDue();
  const { missed, key } = store.page.review;
  const attempt = new Attempt(unpack(entryOf(key)), {
    read: (page) => page.review?.work,
    write: (page, work) => Object.assign(page, { review: { missed, key, work } }),
    onMarked: ({ isFinished, work }, results) => {
      if (isFinished && !work.slipped && results[missed]) results[missed].missed = null;
      // A miss on a stand-in is the same miss, not a second one to review.
      if (key !== missed) results[key].missed = null;
    },
  });

  function moveOn() {
    store.change((page, results) => {
      if (results[missed]?.missed) results[missed].missed = Date.now();
      page.review = null;
    });
    redraw();
  }

  return problemCard(attempt, {
    eyebrow: `Review · ${counted(dueForReview().length, "problem")} to go`,
    onAnother: (variant) => {
      begin(missed, variant);
      redraw();
    },
    next: button("plain", "Next to review", moveOn),
    closing: () =>
      attempt.work.slipped
        ? "Done, with a slip, so this one will come back."
        : "Right at the first try. This one leaves your review list.",
  });
}

function isResumable(review) {
  return review && entryOf(review.key) && store.progress.results[review.missed]?.missed;
}

/** A problem that was missed on another page is stood in for by one of its variants. */
function begin(missed, variant) {
  if (!missed && !store.page.review) return;
  store.change((page, results) => {
    const entry = missed && (variant ?? entryOf(missed) ?? freshVariant(results[missed]));
    page.review = entry ? { missed, key: entry.key, work: blankWork() } : null;
    if (entry) page.work[entry.key] ??= blankWork();
  });
}

function nothingDue() {
  return panel(
    "Nothing to review",
    el("p.lead", {}, "A problem that you miss comes back here until you solve it without a slip."),
    el("div.actions", {}, el("a.button.primary", { href: "#practice" }, "Back to practice")),
  );
}
