// A finished mock exam: the score by topic, and every question with its solution.
import { problemId, stepItem } from "./card.js";
import { mistakeOf } from "./catalog.js";
import { el, exposeScrollers, panel, prose } from "./dom.js";
import { markExam } from "./exam.js";
import { meterList, percent, tiles, weakestFirst } from "./meters.js";
import { letterOf, verdict } from "./parts.js";
import { groupBy, totalOf } from "./results.js";

const creditOf = (questions) => totalOf(questions.map(({ mark }) => mark.credit));

export function examReport(exam) {
  const marked = markExam(exam);
  const topics = [...groupBy(marked, ({ problem }) => problem.topic)];
  const rows = topics.map(([label, asked]) => ({
    label,
    earned: creditOf(asked),
    of: asked.length,
  }));
  const minutes = Math.ceil((exam.finished - exam.started) / 60_000);
  const summary = panel(
    `You scored ${creditOf(marked)} of ${marked.length}`,
    exam.finished === exam.deadline && el("p.lead", {}, "Time ran out."),
    tiles({
      Score: percent(creditOf(marked) / marked.length),
      Unanswered: marked.filter(({ pick }) => pick === null).length,
      Time: `${minutes} min`,
    }),
    el("h3.eyebrow", {}, "By topic"),
    meterList(weakestFirst(rows)),
  );
  return [summary, panel("Questions and solutions", marked.map(questionRow))];
}

function questionRow(question, index) {
  const { problem, pick, mark, flagged, unopened } = question;
  const blank = unopened ? "Not opened" : "Unanswered";
  const outcome = mark.credit ? "Correct" : pick === null ? blank : "Wrong";
  const summary = el(
    "summary",
    { "data-standing": mark.credit ? "right" : unopened ? "new" : "missed" },
    el("span.badge", {}, String(index + 1)),
    el("span", {}, problem.title),
    el("span.note", {}, flagged ? `${outcome}, flagged` : outcome),
  );
  function ontoggle() {
    if (row.children.length === 1) row.append(workedQuestion(question));
    exposeScrollers(row);
  }
  const row = el("details.marked", { ontoggle }, summary);
  return row;
}

function workedQuestion({ problem, part, pick, mark }) {
  const options = part.options.map(({ html, correct }, index) =>
    el(
      "li.option",
      { "data-tone": correct ? "right" : index === pick && "wrong" },
      el("span.letter", {}, letterOf(index)),
      prose("span.prose", html),
    ),
  );
  const key = `The answer is ${letterOf(part.options.findIndex((option) => option.correct))}.`;
  const chosen = pick === null ? "You left this blank." : `You chose ${letterOf(pick)}.`;
  const mistake = mistakeOf(part, mark.mistake);
  return el(
    "div",
    {},
    prose("div.prose.stem", problem.stem),
    prose("div.prose.prompt", part.prompt),
    el("ol.choices", {}, options),
    mark.credit
      ? verdict("right", "Correct.", key)
      : verdict("wrong", chosen, key, mistake && prose("div.prose", mistake.feedback)),
    el("ol.steps", {}, problem.steps.map(stepItem)),
    problemId(problem),
  );
}
