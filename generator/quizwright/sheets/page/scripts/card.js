// A problem to work on: its parts, then a hint, then the solution a step at a time.
import { announce, button, el, exposeScrollers, fill, heading, prose } from "./dom.js";
import { partForm } from "./parts.js";
import { freshVariant } from "./results.js";

export function stepItem({ label, html }) {
  return el("li.step", { tabindex: -1 }, prose("h3.eyebrow", label), prose("div.prose", html));
}

export function problemId({ id }) {
  return id && el("p.problem-id", {}, "ID ", el("code", {}, id));
}

export function howToMakeMore(command) {
  return [
    "For a page of new ones, run ",
    el("code", {}, `quizwright practice ${command}`),
    " or ask whoever sent you this one.",
  ];
}

/**
 * `onAnother(entry)` swaps in a fresh variant, `next` is the control that moves on, and
 * `closing()` says what finishing the problem means.
 */
export function problemCard(attempt, { eyebrow, onAnother, next, closing }) {
  const { problem } = attempt;
  const ending = el("div.ending");
  const help = helpLadder(attempt, showEnding);

  function showEnding() {
    const message = attempt.isFinished ? closing() : "";
    if (message && message !== ending.textContent) announce(message, { after: true });
    fill(ending, message ? el("p.closing", {}, message) : null);
    next.classList.toggle("primary", attempt.isFinished);
  }

  function another() {
    const variant = freshVariant(problem);
    if (variant) return onAnother(variant);
    const advice = howToMakeMore(problem.template);
    fill(ending, el("p.notice", {}, "You have seen every variant of this problem here. ", advice));
    announce(ending.textContent);
  }

  const card = el(
    "article.card",
    {},
    el("p.eyebrow", {}, eyebrow),
    heading(problem.title),
    prose("div.prose.stem", problem.stem),
    problem.instructions ? el("p.note", {}, problem.instructions) : null,
    problem.parts.map((part, index) => partForm(attempt, part, index, help)),
    help.element,
    formulaSheet(),
    ending,
    el(
      "footer.actions",
      {},
      problemId(problem),
      button("plain", "Another like this", another),
      next,
    ),
  );
  if (attempt.isFinished) fill(ending, el("p.closing", {}, closing()));
  help.refresh();
  return card;
}

export function formulaSheet() {
  const details = document.getElementById("formula-sheet")?.content.children[0].cloneNode(true);
  details?.addEventListener("toggle", () => exposeScrollers(details));
  return details;
}

function helpLadder(attempt, onRefresh) {
  const { hint, steps, parts } = attempt.problem;
  const hintBox = el("div.hint", { tabindex: -1 }, el("h3.eyebrow", {}, "Hint"));
  hintBox.append(prose("div.prose", hint));
  const stepList = el("ol.steps");
  const controls = el("div.actions");
  const caution = el("p.note", {}, "Opening the solution sends untried parts to Review.");
  const element = el("section.help", {}, hintBox, stepList, controls, caution);
  const offers = new Set();
  const watchers = [];
  const needsHint = () => Boolean(hint) && !attempt.work.hint && !attempt.work.steps;

  function showHint() {
    attempt.showHint();
    refresh();
    hintBox.focus();
  }

  function showSteps(count) {
    const first = stepList.children.length;
    attempt.showSteps(count);
    refresh();
    stepList.children[first].focus();
  }

  function stepControls(shown) {
    const nextStep = () => showSteps(shown + 1);
    if (!shown) return [button("plain", "Show the solution", nextStep)];
    if (shown >= steps.length) return [];
    return [
      button("check", `Next step (${shown + 1} of ${steps.length})`, nextStep),
      button("plain", "Show all steps", () => showSteps(steps.length)),
    ];
  }

  function refresh() {
    const { work } = attempt;
    hintBox.hidden = !work.hint;
    stepList.append(...steps.slice(stepList.children.length, work.steps).map(stepItem));
    stepList.hidden = !work.steps;
    const offersHint = needsHint() && !attempt.isFinished;
    fill(
      controls,
      offersHint && button("plain", "Show a hint", showHint),
      stepControls(work.steps),
    );
    caution.hidden = work.steps > 0 || !work.hint || parts.every((part) => attempt.markOf(part));
    for (const watcher of watchers) watcher();
    for (const offer of offers) relabel(offer);
    exposeScrollers(element);
    onRefresh();
  }

  function relabel(offer) {
    offer.textContent = needsHint() ? "Get a hint" : "Walk through the solution";
    offer.hidden = attempt.work.steps > 0;
    return offer;
  }

  function offer() {
    const control = button("link", "", () => (needsHint() ? showHint() : showSteps(1)));
    offers.add(control);
    return relabel(control);
  }

  return { element, refresh, offer, watch: (watcher) => watchers.push(watcher) };
}
