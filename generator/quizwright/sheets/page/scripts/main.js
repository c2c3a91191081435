// Shows the view that the address names. Until this has run, the page is the plain sheet.
import { announce, exposeScrollers, fill } from "./dom.js";
import { runningExam } from "./exam.js";
import { examView, runExamClock } from "./exam-view.js";
import { practiceView } from "./practice.js";
import { progressView } from "./progress.js";
import { dueForReview } from "./results.js";
import { reviewView } from "./review.js";
import { store } from "./store.js";

const VIEWS = new Map([
  ["practice", practiceView],
  ["review", reviewView],
  ["exam", examView],
  ["progress", progressView],
]);
const TROUBLES = {
  blocked: "This browser is blocking storage, so your progress lasts only until you leave.",
  full: "This browser's storage is full. To save again, reset every page under Progress.",
  newer: "Your saved progress is from a newer release. It is untouched, and this page won't save.",
  damaged: "Your saved progress can't be read. To save again, reset every page under Progress.",
};

const stage = document.getElementById("stage");

/** `#practice/3` is a view and a number. Any other address is a place on the plain sheet. */
function route() {
  const [name, number] = (location.hash.slice(1) || "practice").split("/");
  const view = VIEWS.has(name) ? name : "sheet";
  return { view, number: /^[1-9]\d*$/.test(number) ? Number(number) : null };
}

function draw() {
  const { view, number } = route();
  document.querySelector("dialog")?.close();
  fill(stage, VIEWS.get(view)?.(drawAndFocus, number));
  document.documentElement.dataset.view = view;
  for (const tab of document.querySelectorAll(".tabs a")) {
    tab.ariaCurrent = tab.hash === `#${view}` ? "page" : null;
  }
  showStatus();
  exposeVisibleScrollers();
  const list = stage.querySelector(".problem-list");
  list?.scrollTo(0, list.querySelector("[aria-current]").offsetTop - list.clientHeight / 2);
}

function drawAndFocus() {
  draw();
  const place = route().view === "sheet" && document.getElementById(location.hash.slice(1));
  if (place) return place.scrollIntoView();
  scrollTo(0, 0);
  stage.querySelector("h2")?.focus({ preventScroll: true });
}

function showStatus() {
  document.getElementById("due").textContent = dueForReview().length || "";
  document.getElementById("running").hidden = !runningExam();
  const notice = document.getElementById("trouble");
  const message = TROUBLES[store.trouble] ?? "";
  if (message && notice.hidden) announce(message);
  Object.assign(notice, { textContent: message, hidden: !message });
}

function exposeVisibleScrollers() {
  exposeScrollers(route().view === "sheet" ? document : stage);
}

store.load();
store.onChange = showStatus;
draw();
runExamClock(() => route().view === "exam" && drawAndFocus());
store.watch((thisPageChanged) =>
  thisPageChanged || route().view === "progress" ? draw() : showStatus(),
);
addEventListener("hashchange", drawAndFocus);
addEventListener("resize", exposeVisibleScrollers);
addEventListener("contentvisibilityautostatechange", (e) => exposeScrollers(e.target), true);
addEventListener("load", () => document.fonts.ready.then(exposeVisibleScrollers));
