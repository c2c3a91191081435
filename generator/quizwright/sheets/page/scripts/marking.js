// The twin of marking.py. Python supplies the band of every key and every named mistake.
// A mark is `{credit, mistake, followsThrough}`; `earlier` maps part names to a student's numbers.
import { evaluate } from "./formula.js";
import { Ratio } from "./ratio.js";
import { readNumber } from "./reading.js";

const markOf = (credit, mistake = null) => ({ credit, mistake, followsThrough: false });
const followThrough = () => ({ ...markOf(1), followsThrough: true });

export function markNumber(part, value, earlier) {
  const holds = ([center, margin]) => !margin.isBelow(value.distanceTo(center));
  if (holds(part.band.map(Ratio.of))) return markOf(1);
  const expected = followed(part, earlier);
  if (expected && holds(bandAround(expected, part.decimals))) return followThrough();
  const matches = part.mistakes.filter((mistake) => holds(mistake.band.map(Ratio.of)));
  if (!matches.length) return markOf(0);
  const gap = (mistake) => value.distanceTo(Ratio.of(mistake.value));
  const nearest = matches.reduce((best, next) => (gap(next).isBelow(gap(best)) ? next : best));
  return markOf(0, nearest.name);
}

/** Whether an entry is the key rounded to too few decimals. It changes the advice, not the mark. */
export function isRoundedTooFar(part, entry) {
  const { value } = readNumber(entry);
  const decimals = /[.,](\d*)\s*$/.exec(entry)?.[1].length ?? 0;
  if (!value || value.isZero || /[/⁄∕e]/i.test(entry) || decimals >= part.decimals) return false;
  const halfUnit = new Ratio(1n, 2n * 10n ** BigInt(decimals));
  return !halfUnit.isBelow(value.distanceTo(Ratio.of(part.band[0])));
}

export function markChoice(part, picked, earlier) {
  const options = part.options.filter((_, index) => picked.includes(index));
  const wrong = options.filter((option) => !option.correct);
  if (options.length === 1 && wrong.length === 1) {
    const consistent = followed(wrong[0], earlier);
    if (consistent && !consistent.isZero) return followThrough();
  }
  const net = Math.max(options.length - 2 * wrong.length, 0);
  const credit = net / part.options.filter((option) => option.correct).length;
  return markOf(credit, wrong.find((option) => option.feedback)?.name);
}

/** A written answer is marked by the student, who ticks the criteria that it meets. */
export function markRubric(part, ticked) {
  const earned = part.rubric.filter((_, index) => ticked.includes(index));
  return markOf(pointsOf(earned) / pointsOf(part.rubric));
}

export function pointsOf(criteria) {
  return criteria.reduce((total, criterion) => total + criterion.points, 0);
}

function followed({ follows }, earlier) {
  return follows && earlier.size ? evaluate(follows, earlier) : null;
}

/** `marking.band`, for a value that comes from the student's own answers. */
function bandAround({ top, bottom }, decimals) {
  const scale = 10n ** BigInt(decimals);
  const sign = top < 0n ? -1n : 1n;
  const units = sign * ((2n * sign * top * scale + bottom) / (2n * bottom));
  const halfUnits = (top * scale) % bottom === 0n ? 1n : 3n;
  return [new Ratio(units, scale), new Ratio(halfUnits, 2n * scale)];
}
