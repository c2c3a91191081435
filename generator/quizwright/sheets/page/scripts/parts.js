// One part of a problem as a small form: the prompt, the entry, a Check button and the verdict.
import { isSettled } from "./attempt.js";
import { mistakeOf } from "./catalog.js";
import { announce, button, counted, el, fill, prose, unseen } from "./dom.js";
import { isRoundedTooFar, pointsOf } from "./marking.js";

export const letterOf = (index) => String.fromCharCode(65 + index);

const tickedIn = (element) =>
  [...element.querySelectorAll("input:checked")].map((input) => Number(input.value));

/** Lettered radio buttons or check boxes, labeled by the element with the id `promptId`. */
export function optionList(part, promptId, picked, onPick) {
  const type = part.kind === "multi" ? "checkbox" : "radio";
  const rows = part.options.map((option, index) =>
    el(
      "label.option",
      {},
      el("input", { type, name: promptId, value: index, checked: picked.includes(index) }),
      el("span.letter", {}, letterOf(index)),
      prose("span.prose", option.html),
    ),
  );
  const onchange = () => onPick(tickedIn(list));
  const list = el(`fieldset.choices.${type}`, { "aria-labelledby": promptId, onchange }, rows);
  return list;
}

export function verdict(tone, title, ...details) {
  return el(`div.verdict.${tone}`, {}, el("strong", {}, title), " ", ...details);
}

/**
 * `help.offer()` makes the button for the next rung of help. `help.refresh()` follows a change to
 * any part, and calls what was given to `help.watch`.
 */
export function partForm(attempt, part, index, help) {
  const promptId = `prompt-${index}`;
  const label = attempt.problem.parts.length > 1 ? `(${letterOf(index).toLowerCase()})` : "";
  const outcome = el("div.outcome", { id: `outcome-${index}`, tabindex: -1 });
  const form = el("form.part", { onsubmit, novalidate: true });
  const controls = { number: numberEntry, written: writtenEntry }[part.kind] ?? choiceEntry;

  function showMark() {
    const mark = attempt.markOf(part);
    const isLocked = isSettled(part, mark) && part.kind !== "written";
    form.dataset.tone = mark ? toneOf(part, mark) : "";
    for (const input of form.querySelectorAll(".entry input")) input.readOnly = isLocked;
    for (const list of form.querySelectorAll(".choices")) list.disabled = isLocked;
    form.querySelector(".entry .check")?.toggleAttribute("hidden", isLocked);
    fill(outcome, mark && verdictOn(attempt, part, mark, help));
  }

  function report(complaint) {
    showMark();
    if (complaint) fill(outcome, verdict("unread", "Not counted.", complaint));
    announce(`${label} ${outcome.querySelector(".verdict").spoken ?? outcome.textContent}`);
    help.refresh();
  }

  function onsubmit(event) {
    event.preventDefault();
    if (part.kind === "written") attempt.scoreRubric(part, tickedIn(form));
    report(part.kind !== "written" && attempt.check(part));
    // Locked options and a hidden button can no longer hold the focus.
    if (document.activeElement.matches("body, :disabled, [hidden]")) outcome.focus();
  }

  function enter(entry) {
    attempt.enter(part, entry);
    showMark();
    help.refresh();
  }

  const field = { entry: attempt.entryOf(part), mark: attempt.markOf(part), promptId, enter };
  fill(
    form,
    label ? el("span.part-label", {}, label) : null,
    el(
      "div.part-body",
      {},
      prose("div.prose.prompt", part.prompt, { id: promptId }),
      controls(part, { ...field, label, outcomeId: outcome.id }),
      outcome,
    ),
  );
  showMark();
  help.watch(() => attempt.markOf(part)?.followsThrough && showMark());
  return form;
}

function checkButton(label) {
  return el("button.check", { type: "submit" }, "Check", unseen(` ${label}`));
}

function numberEntry(_part, { entry, promptId, outcomeId, label, enter }) {
  // A phone's decimal keypad has no minus sign or slash, so this is a text field.
  const input = el("input", {
    type: "text",
    value: entry,
    maxlength: 200,
    placeholder: "Your answer",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    "aria-labelledby": promptId,
    "aria-describedby": outcomeId,
    oninput: () => enter(input.value),
  });
  return el("div.entry", {}, input, checkButton(label));
}

function choiceEntry(part, { entry, promptId, label, enter }) {
  return [
    part.kind === "multi" && el("p.note", {}, "Select all that apply."),
    optionList(part, promptId, entry ?? [], enter),
    el("div.entry", {}, checkButton(label)),
  ];
}

function writtenEntry(part, { entry, mark, promptId, enter }) {
  const attributes = { rows: 6, maxlength: 20000, placeholder: "Write your answer" };
  const oninput = () => enter(draft.value);
  const draft = el("textarea", { ...attributes, "aria-labelledby": promptId, oninput }, entry);
  const model = modelAnswer(part, mark?.ticked ?? []);
  const reveal = button("check", "Compare with the model answer", () => {
    reveal.replaceWith(model);
    model.focus();
  });
  return [draft, mark ? model : reveal];
}

function modelAnswer(part, ticked) {
  const criteria = part.rubric.map(({ html, points }, index) =>
    el(
      "label.criterion",
      {},
      el("input", { type: "checkbox", value: index, checked: ticked.includes(index) }),
      prose("span.prose", html),
      el("span.note", {}, counted(points, "point")),
    ),
  );
  return el(
    "div.model",
    { tabindex: -1 },
    el("h3.eyebrow", {}, "Model answer"),
    prose("div.prose", part.model),
    el("fieldset", {}, el("legend.eyebrow", {}, "Check off what your answer covers"), criteria),
    el("button.check", { type: "submit" }, "Record my score"),
  );
}

function toneOf(part, mark) {
  if (mark.credit === 1 && !mark.followsThrough) return "right";
  return mark.credit || part.kind === "written" ? "partly" : "wrong";
}

function verdictOn(attempt, part, mark, help) {
  const tone = toneOf(part, mark);
  if (part.kind === "written") {
    const points = pointsOf(part.rubric);
    const score = `${Math.round(mark.credit * points)} of ${counted(points, "point")}.`;
    return verdict(tone, "Recorded.", score);
  }
  if (tone === "right") {
    const key = part.kind === "number" && prose("span.prose", part.answer);
    return spokenAs("Correct.", verdict(tone, "Correct.", key));
  }
  if (mark.followsThrough) {
    const advice = attempt.stillFollows(part)
      ? "This follows from an earlier answer that is wrong. Fix that one, then this."
      : "You have changed the earlier answer that this followed from. Now rework this one.";
    return verdict(tone, "Right method.", advice);
  }
  const title = mark.credit ? "Partly right." : "Not quite.";
  const mistake = mistakeOf(part, mark.mistake);
  const rounding = roundingAdvice(part, attempt.entryOf(part));
  const advice = rounding || (part.kind === "multi" ? "Weigh each option again." : "Try again.");
  const detail = mistake ? [rounding, prose("div.prose", mistake.feedback)] : advice;
  const spoken = [title, ...(mistake ? [rounding, mistake.plain] : [advice])]
    .filter(Boolean)
    .join(" ");
  return spokenAs(spoken, verdict(tone, title, detail, help.offer()));
}

function roundingAdvice(part, entry) {
  if (part.kind !== "number" || !isRoundedTooFar(part, String(entry))) return "";
  return `You may have rounded too far: give ${counted(part.decimals, "decimal place")}.`;
}

/** An announcement is plain text, and the text of MathML would turn a third into "13". */
function spokenAs(spoken, element) {
  return Object.assign(element, { spoken });
}
