import { el } from "./dom.js";

export function percent(share) {
  // Rounding down keeps 100% for a perfect score; the allowance absorbs binary fractions.
  return `${Math.floor(100 * share + 1e-9)}%`;
}

export function tiles(figures) {
  const tile = ([label, value]) => el("div", {}, el("dt", {}, label), el("dd", {}, value));
  return el("dl.tiles", {}, Object.entries(figures).map(tile));
}

/** Bars from rows of `{label, earned, of, href}`. */
export function meterList(rows) {
  return el("ul.meters", {}, rows.map(meterRow));
}

export function weakestFirst(rows) {
  const untried = 2;
  const rank = ({ earned, of }) => (of ? earned / of : untried);
  return [...rows].sort((a, b) => rank(a) - rank(b));
}

function meterRow({ label, earned, of, href }) {
  return el(
    "li",
    {},
    href ? el("a", { href }, label) : el("span", {}, label),
    el("span.note", {}, of ? `${Number(earned.toFixed(1))} of ${of}` : "not started"),
    el("span.meter", {}, el("span", { style: `width: ${percent(of ? earned / of : 0)}` })),
  );
}
