// The problems that Python embedded. An entry names a problem; `unpack` gives its text and bands.
const embedded = JSON.parse(document.getElementById("problems").textContent);

export const pageKey = embedded.page;
export const entries = embedded.entries;
export const onSheet = entries.slice(0, embedded.sheetLength);
export const spares = entries.slice(embedded.sheetLength);

const entriesByKey = new Map(entries.map((entry) => [entry.key, entry]));

export function entryOf(key) {
  return entriesByKey.get(key);
}

export function unpack(entry) {
  return { ...entry, ...JSON.parse(entry.phrases.map((at) => embedded.phrases[at]).join("")) };
}

/** The named mistake or the option that a mark points to. */
export function mistakeOf(part, name) {
  return (part?.mistakes ?? part?.options)?.find((mistake) => mistake.name === name);
}
