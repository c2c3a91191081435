// The twin of `marking.read_number` in Python. One table of cases holds the two together.
import { Ratio } from "./ratio.js";

const LONGEST_ENTRY = 60;
// White space as Python counts it, which differs a little from JavaScript's \s.
const SPACE = String.raw`[\p{White_Space}\x1c-\x1f]`;
const PADDING = new RegExp(`^${SPACE}+|${SPACE}+$`, "gu");
const SIGN_AND_CURRENCY = new RegExp(`^([+-]?)${SPACE}*\\$?${SPACE}*`, "u");
const GROUPED = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const DECIMAL_COMMA = /^[+-]?\d*,\d+$/;
const DECIMAL = String.raw`[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d{1,2})?`;
const NUMBER = new RegExp(`^(${DECIMAL})(?:[ \\t-\\r]*/[ \\t-\\r]*(${DECIMAL}))?$`);

/** Returns `{value}`, or `{complaint}` for an entry that is unreadable or ambiguous. */
export function readNumber(entry) {
  const text = entry
    .replace(/[−–—‐‑‒﹣－]/g, "-")
    .replace(/[⁄∕]/g, "/")
    .replace(PADDING, "")
    .replace(SIGN_AND_CURRENCY, "$1");
  const [ungrouped, pointed] = [text.replaceAll(",", ""), text.replace(",", ".")];
  if (!DECIMAL_COMMA.test(text)) return parseExact(GROUPED.test(text) ? ungrouped : text);
  if (!GROUPED.test(text)) return parseExact(pointed);
  return { complaint: `That could be ${ungrouped} or ${pointed}. Type the one you mean.` };
}

function parseExact(text) {
  const match = text.length <= LONGEST_ENTRY && NUMBER.exec(text);
  if (!match) return { complaint: "Type a decimal or a fraction, such as 0.45 or −19/90." };
  const divisor = parseDecimal(match[2] ?? "1");
  if (divisor.isZero) return { complaint: "That fraction divides by zero." };
  return { value: parseDecimal(match[1]).over(divisor) };
}

function parseDecimal(text) {
  const [mantissa, exponent = "0"] = text.split(/e/i);
  const [whole, decimals = ""] = mantissa.split(".");
  const digits = BigInt(whole + decimals);
  const shift = BigInt(exponent) - BigInt(decimals.length);
  return shift < 0n ? new Ratio(digits, 10n ** -shift) : new Ratio(digits * 10n ** shift);
}
