// The rules of a mock exam: choosing its questions, its clock and its marking.
import { entryOf, spares, unpack } from "./catalog.js";
import { markChoice } from "./marking.js";
import { groupBy, isFresh, recordMark } from "./results.js";
import { store } from "./store.js";

export const examPool = spares.filter((entry) => entry.style === "exam");

/** This page's latest exam, running or finished. */
export function latestExam() {
  const { exam } = store.page;
  return exam?.questions.length && exam.questions.every(({ key }) => entryOf(key)) ? exam : null;
}

export function runningExam() {
  return latestExam()?.finished === null ? latestExam() : null;
}

export function secondsLeft(exam) {
  return Math.max(0, Math.ceil((exam.deadline - Date.now()) / 1000));
}

export function startExam(length, minutes) {
  const chosen = [...inTurn(examPool.filter(isFresh)), ...inTurn(examPool.filter(isStale))];
  const questions = shuffled(chosen.slice(0, length)).map(({ key }, index) => ({
    key,
    pick: null,
    flagged: false,
    unopened: index > 0,
  }));
  const started = Date.now();
  store.change((page) => {
    const deadline = started + minutes * 60_000;
    page.exam = { questions, position: 0, started, deadline, finished: null };
  });
}

/** Edits the exam, unless it has ended, perhaps in another tab. */
export function changeExam(edit) {
  store.change((page) => {
    if (runningExam() && secondsLeft(page.exam)) edit(page.exam);
  });
}

export function finishExam() {
  store.change((page, results) => {
    const exam = runningExam();
    if (!exam) return;
    exam.finished = Math.min(Date.now(), exam.deadline);
    const marked = markExam(exam);
    const tried = marked.filter(({ unopened }) => !unopened);
    for (const { problem, part, mark } of tried) recordMark(results, problem, part, mark);
    const right = marked.filter(({ mark }) => mark.credit === 1).length;
    page.scores.push({ at: exam.finished, right, of: marked.length });
  });
}

/** Ends the running exam with no score, and with nothing counted or sent to Review. */
export function discardExam() {
  store.change((page) => {
    if (runningExam()) page.exam = null;
  });
}

export function markExam(exam) {
  return exam.questions.map((question) => {
    const problem = unpack(entryOf(question.key));
    const [part] = problem.parts;
    return { ...question, problem, part, mark: markChoice(part, [question.pick], new Map()) };
  });
}

function isStale(entry) {
  return !isFresh(entry);
}

/** One from each template in turn, so that even a short exam covers the ground. */
function inTurn(pool) {
  const piles = [...groupBy(shuffled(pool), (entry) => entry.template).values()];
  return byRank(piles.flatMap((pile) => pile.map((entry, round) => [round, entry])));
}

function shuffled(items) {
  return byRank(items.map((item) => [Math.random(), item]));
}

function byRank(ranked) {
  return ranked.sort(([a], [b]) => a - b).map(([, item]) => item);
}
