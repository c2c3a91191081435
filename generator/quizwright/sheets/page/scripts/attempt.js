import { markChoice, markNumber, markRubric } from "./marking.js";
import { readNumber } from "./reading.js";
import { recordMark } from "./results.js";
import { store } from "./store.js";

export const blankWork = () => ({ entries: {}, marks: {}, hint: false, steps: 0, slipped: false });

const ownValue = (record, name) => (Object.hasOwn(record, name) ? record[name] : undefined);

/** Whether a part needs no more tries. */
export function isSettled(part, mark) {
  return Boolean(mark) && (part.kind === "written" || (mark.credit === 1 && !mark.followsThrough));
}

/**
 * A student's work on one problem. It is stored through `place.read(page)` and
 * `place.write(page, work)`, and `place.onMarked(attempt, results)` hears of each mark.
 */
export class Attempt {
  constructor(problem, place) {
    this.problem = problem;
    this.place = place;
  }

  get work() {
    return this.place.read(store.page) ?? blankWork();
  }

  get isFinished() {
    return this.problem.parts.every((part) => isSettled(part, this.markOf(part)));
  }

  entryOf(part) {
    return ownValue(this.work.entries, part.name);
  }

  markOf(part) {
    return ownValue(this.work.marks, part.name);
  }

  /** A changed answer loses its mark, unless the student gave that mark. */
  enter(part, entry) {
    this.change((work) => {
      work.entries[part.name] = entry;
      if (part.kind !== "written") delete work.marks[part.name];
    });
  }

  /** Marks a part. An entry that cannot be marked costs nothing, and its complaint is returned. */
  check(part) {
    const entry = this.entryOf(part);
    if (part.kind === "number") {
      const { value, complaint } = readNumber(String(entry ?? ""));
      return complaint ?? this.keep(part, markNumber(part, value, this.checkedNumbers()));
    }
    if (!entry?.length) return "Choose an option first.";
    return this.keep(part, markChoice(part, entry, this.checkedNumbers()));
  }

  /** Whether an answer that followed through still does, after changes to the earlier ones. */
  stillFollows(part) {
    const [entry, earlier] = [this.entryOf(part), this.checkedNumbers()];
    if (part.kind !== "number") return markChoice(part, entry, earlier).followsThrough;
    return markNumber(part, readNumber(String(entry)).value, earlier).followsThrough;
  }

  scoreRubric(part, ticked) {
    const isCorrection = this.place.isFirstSitting && Boolean(this.markOf(part));
    this.keep(part, { ...markRubric(part, ticked), ticked }, isCorrection);
  }

  showHint() {
    this.change((work) => {
      work.hint = true;
    });
  }

  /** Opening the solution forfeits the parts not yet tried. */
  showSteps(count) {
    this.change((work, results) => {
      work.steps = count;
      for (const part of this.problem.parts.filter((part) => !this.markOf(part))) {
        this.count(part, { credit: 0 }, results);
      }
    });
  }

  keep(part, mark, isCorrection) {
    this.change((work, results) => {
      work.marks[part.name] = mark;
      this.count(part, mark, results, isCorrection);
    });
  }

  count(part, mark, results, isCorrection) {
    if (mark.credit < 1) this.work.slipped = true;
    recordMark(results, this.problem, part, mark, isCorrection);
    this.place.onMarked(this, results);
  }

  checkedNumbers() {
    const checked = this.problem.parts.filter((p) => p.kind === "number" && this.markOf(p));
    return new Map(checked.map((p) => [p.name, readNumber(String(this.entryOf(p))).value]));
  }

  change(edit) {
    store.change((page, results) => {
      const { work } = this;
      this.place.write(page, work);
      edit(work, results);
    });
  }
}
