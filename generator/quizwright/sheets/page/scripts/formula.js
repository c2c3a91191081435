// The twin of `formula.evaluate` in Python: how a later answer follows from earlier ones.
import { Ratio } from "./ratio.js";

const truth = (holds) => new Ratio(holds ? 1n : 0n);

const OPERATIONS = {
  "+": (left, right) => left.plus(right),
  "-": (left, right) => left.minus(right),
  "*": (left, right) => left.times(right),
  "/": (left, right) => (right.isZero ? null : left.over(right)),
  abs: (value) => value.abs(),
  max: (left, right) => (left.isBelow(right) ? right : left),
  min: (left, right) => (left.isBelow(right) ? left : right),
  "<": (left, right) => truth(left.isBelow(right)),
  "=": (left, right) => truth(left.minus(right).isZero),
  and: (left, right) => truth(!left.isZero && !right.isZero),
  not: (value) => truth(value.isZero),
};

/** The formula's value, or null if the Map `answers` lacks one that it needs or it divides by 0. */
export function evaluate([name, ...operands], answers) {
  if (name === "number") return Ratio.of(operands[0]);
  if (name === "part") return answers.get(operands[0]) ?? null;
  const values = operands.map((operand) => evaluate(operand, answers));
  return values.includes(null) ? null : OPERATIONS[name](...values);
}
