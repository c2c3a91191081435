// The sheet's problems, one at a time, beside a list of them all.
import { Attempt, blankWork } from "./attempt.js";
import { problemCard } from "./card.js";
import { entryOf, onSheet, unpack } from "./catalog.js";
import { button, el, unseen } from "./dom.js";
import { store } from "./store.js";

const STANDINGS = { new: "", started: "started", right: "all right", missed: "has a miss" };

let tabPosition;

const shownAt = (position) => entryOf(store.page.shown[position]) ?? onSheet[position];

export function practiceView(redraw, number) {
  const position = turnTo(number);
  const problem = unpack(shownAt(position));
  const links = onSheet.map(problemLink);
  const attempt = new Attempt(problem, {
    read: (page) => page.work[problem.key],
    write: (page, work) => Object.assign(page.work, { [problem.key]: work }),
    isFirstSitting: true,
    onMarked: () => showStanding(links[position], position),
  });

  function swapIn({ key }) {
    store.change((page) => {
      page.shown[position] = key;
      page.work[key] ??= blankWork();
    });
    redraw();
  }

  const isLast = position === onSheet.length - 1;
  const [href, label] = isLast
    ? ["#progress", "See your progress"]
    : [`#practice/${position + 2}`, "Next problem"];
  const isVariant = problem.key !== onSheet[position].key;
  const card = problemCard(attempt, {
    eyebrow: [
      `Problem ${position + 1} of ${onSheet.length} · ${isVariant ? "New variant" : problem.topic}`,
      isVariant && button("link", "Back to the original", () => swapIn(onSheet[position])),
    ],
    onAnother: swapIn,
    next: el("a.button", { href }, label),
    closing: () =>
      store.progress.results[problem.key]?.missed
        ? "Done. This one will come back in Review."
        : "Done. Nice work.",
  });
  links[position].setAttribute("aria-current", "step");
  return el("div.columns", {}, card, problemList(links));
}

/** Each tab keeps its own place. Saving it only on a move stops two tabs from contending. */
function turnTo(number) {
  tabPosition ??= store.page.position;
  const position = Math.min(number ? number - 1 : tabPosition, onSheet.length - 1);
  if (position !== tabPosition) store.change((page) => Object.assign(page, { position }));
  tabPosition = position;
  return position;
}

function problemList(links) {
  const items = links.map((link) => el("li", {}, link));
  const title = el("h2.eyebrow", { id: "list-title" }, "Problems");
  return el("nav.aside", { "aria-labelledby": title.id }, title, el("ol.problem-list", {}, items));
}

function problemLink(entry, position) {
  const link = el(
    "a",
    { href: `#practice/${position + 1}` },
    el("span.badge", {}, String(position + 1)),
    el("span", {}, entry.title),
    unseen(""),
  );
  showStanding(link, position);
  return link;
}

function showStanding(link, position) {
  const standing = standingOf(shownAt(position));
  link.dataset.standing = standing;
  link.lastChild.textContent = STANDINGS[standing];
}

function standingOf({ key, partCount }) {
  const result = store.progress.results[key];
  if (!result) return "new";
  if (result.missed) return "missed";
  return Object.keys(result.credits).length < partCount ? "started" : "right";
}
