// Setting up a mock exam and sitting it. Nothing here shows a title, an ID or a mark.
import { formulaSheet, howToMakeMore } from "./card.js";
import { entryOf, unpack } from "./catalog.js";
import { announce, button, confirmFirst, counted, el, heading, panel, prose } from "./dom.js";
import {
  changeExam,
  discardExam,
  examPool,
  finishExam,
  latestExam,
  runningExam,
  secondsLeft,
  startExam,
} from "./exam.js";
import { examReport } from "./exam-report.js";
import { optionList } from "./parts.js";
import { isFresh } from "./results.js";

const EXAM_LENGTHS = [5, 10, 20, 35];
const PACES = { 4: "brisk", 6: "exam pace", 9: "time and a half", 12: "double time" };
const WARNING_MINUTES = [1, 5, 15];

export function examView(redraw) {
  const exam = latestExam();
  if (runningExam()) return sitting(exam, redraw);
  if (exam) return el("div.stack", {}, examReport(exam), setUp("Take another exam", redraw));
  if (examPool.length) return setUp("Mock exam", redraw);
  const reason = "This page has no questions for a mock exam. ";
  return panel("Mock exam", el("p.lead", {}, reason, howToMakeMore("srm")));
}

/** Keeps the clock true on every view, and hands the exam in when time is up. */
export function runExamClock(onTimeUp) {
  let previous = 0;
  const tick = () => {
    const exam = runningExam();
    if (!exam) return;
    const left = secondsLeft(exam);
    for (const clock of document.querySelectorAll(".clock")) showTime(clock, left);
    const warning = WARNING_MINUTES.find((n) => left <= n * 60 && n * 60 < previous);
    if (warning) announce(`${counted(warning, "minute")} left.`);
    previous = left;
    if (left) return;
    finishExam();
    onTimeUp();
    announce("Time is up. Your mock exam has been scored.");
  };
  setInterval(tick, 500);
  tick();
}

function showTime(clock, seconds) {
  clock.textContent = new Date(seconds * 1000)
    .toISOString()
    .slice(11, 19)
    .replace(/^0(0:)?/, "");
  clock.classList.toggle("urgent", seconds <= 300);
  return clock;
}

function setUp(title, redraw) {
  const lengths = [...new Set(EXAM_LENGTHS.map((n) => Math.min(n, examPool.length)))];
  const choice = (value, text, selected) => el("option", { value, selected }, text);
  const length = el("select", {}, ...lengths.map((n) => choice(n, n, n === (lengths[1] ?? n))));
  const paces = Object.entries(PACES).map(([n, pace]) => choice(n, `${n} (${pace})`, n === "6"));
  const pace = el("select", {}, paces);
  const minutes = () => length.value * pace.value;
  const start = el("button.primary", { type: "submit" });
  const repeats = el("p.notice");
  const fresh = examPool.filter(isFresh).length;

  function onchange() {
    start.textContent = `Start the ${minutes()}-minute exam`;
    repeats.hidden = fresh >= length.value;
  }

  function onsubmit(event) {
    event.preventDefault();
    startExam(Number(length.value), minutes());
    redraw();
  }

  repeats.append(
    `This page has ${counted(fresh, "question")} that you have not seen, so some will repeat. `,
    ...howToMakeMore("srm"),
  );
  onchange();
  const rules =
    "Options A to E, against the clock, with no feedback until you finish. A wrong answer costs " +
    "no more than a blank. The clock keeps running if you close the page.";
  return panel(
    title,
    el("p.lead", {}, rules),
    el(
      "form.exam-setup",
      { onchange, onsubmit },
      el("label", {}, "Questions", length),
      el("label", {}, "Minutes per question", pace),
      start,
    ),
    repeats,
  );
}

function sitting(exam, redraw) {
  const { questions } = exam;
  const position = Math.min(exam.position, questions.length - 1);
  const question = questions[position];
  const problem = unpack(entryOf(question.key));
  const goTo = (target) => () => {
    changeExam((exam) => {
      exam.position = target;
      exam.questions[target].unopened = false;
    });
    redraw();
  };
  const cells = questions.map((_, index) =>
    button("cell", String(index + 1), goTo(index), {
      "aria-current": index === position && "step",
    }),
  );
  const flag = button("plain.flag", "Flag for review", () => note({ flagged: !question.flagged }));

  function note(fields) {
    changeExam((exam) => Object.assign(exam.questions[position], fields));
    Object.assign(question, fields);
    showNotes();
  }

  function showNotes() {
    flag.setAttribute("aria-pressed", Boolean(question.flagged));
    for (const [index, cell] of cells.entries()) describeCell(cell, questions[index], index);
  }

  showNotes();
  const isLast = position === questions.length - 1;
  const finish = () => confirmFinish(questions, redraw);
  const card = el(
    "article.card",
    {},
    el(
      "header.exam-head",
      {},
      heading(`Question ${position + 1} of ${questions.length}`),
      showTime(el("span.clock", { role: "timer", "aria-label": "Time left" }), secondsLeft(exam)),
    ),
    prose("div.prose.stem", problem.stem),
    prose("div.prose.prompt", problem.parts[0].prompt, { id: "exam-prompt" }),
    optionList(problem.parts[0], "exam-prompt", [question.pick], ([pick]) => note({ pick })),
    formulaSheet(),
    el(
      "footer.actions",
      {},
      flag,
      button("plain", "Previous", goTo(position - 1), { disabled: !position }),
      isLast ? button("primary", "Finish", finish) : button("primary", "Next", goTo(position + 1)),
    ),
  );
  const navigator = el(
    "nav.aside",
    { "aria-label": "Questions" },
    el("h2.eyebrow", {}, "Questions"),
    el("div.cells", {}, cells),
    el(
      "div.actions",
      {},
      button("plain", "Finish the exam", finish),
      button("link", "Discard the exam", () => confirmDiscard(redraw)),
    ),
  );
  return el("div.columns", {}, card, navigator);
}

function describeCell(cell, { pick, flagged }, index) {
  const state = `${pick === null ? "unanswered" : "answered"}${flagged ? ", flagged" : ""}`;
  cell.setAttribute("aria-label", `Question ${index + 1}, ${state}`);
  cell.classList.toggle("answered", pick !== null);
  cell.classList.toggle("flagged", Boolean(flagged));
}

function confirmDiscard(redraw) {
  confirmFirst("Discard the exam?", "It will not be scored, and nothing will go to Review.", {
    "Discard it": () => {
      discardExam();
      redraw();
    },
  });
}

function confirmFinish(questions, redraw) {
  const answered = questions.filter(({ pick }) => pick !== null).length;
  const flagged = questions.filter(({ flagged }) => flagged).length;
  const detail = `You have answered ${answered} of ${questions.length} and flagged ${flagged}.`;
  confirmFirst("Finish the exam?", detail, {
    "Finish and score": () => {
      finishExam();
      redraw();
    },
  });
}
