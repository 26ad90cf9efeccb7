// What a cell of results means, by the rules of parsimony_core/inputs/cells.py.
// Each reader gives null for a blank, and undefined for what it cannot read.

const NOTHING = ["", "-", "--", "?", "na", "n/a", "#n/a", "nan", "<na>", "none", "null", "\\n"];
const OUTCOMES = new Map(Object.entries(PUBLISHED.outcome_words));
const GROUPED = /^[-+]?[1-9]\d{0,2}([,.])\d{3}(\1\d{3})*$/;

/** One spelling for `task_id`, `taskId` and `Task ID`. */
const spelling = (name) => name.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();

/** One spelling, so that two names which look alike are alike. */
function readName(value) {
  if (value instanceof Object) return undefined;
  const text = String(value ?? "").replace(/[\0\u200b\ufeff]/g, "");
  return text.normalize().trim().replace(/\s+/g, " ") || null;
}

function readOutcome(value) {
  const word = String(value).trim().toLowerCase();
  if (value == null || NOTHING.includes(word)) return null;
  return OUTCOMES.get(word.replace(/[.,]0+$|[ _-](?=[a-z])/g, ""));
}

/** With a decimal point or comma, grouped or not. `1,234` and `1.234` may read two ways. */
function readAmount(value, decimalComma) {
  if (typeof value !== "string")
    return value === null || Number.isFinite(value) ? value : undefined;
  let text = value
    .replace(/[\s'’]/g, "")
    .replace("−", "-")
    .toLowerCase();
  if (NOTHING.includes(text)) return null;
  const marks = text.match(/[,.]/g) ?? [];
  if (GROUPED.test(text) && marks.length > 1) text = text.replace(/[,.]/g, "");
  else if (GROUPED.test(text) && (marks[0] === ",") !== decimalComma) return undefined;
  else if (new Set(marks).size > 1) text = text.replaceAll(marks[0], "");
  const number = /^[-+\d.,e]+$/.test(text) ? Number(text.replace(",", ".")) : NaN;
  return Number.isFinite(number) ? number : undefined;
}

/** How many letters must be added, dropped or changed to make one word the other. */
function editDistance(first, second) {
  let row = d3.range(second.length + 1);
  for (const letter of first) {
    const next = [row[0] + 1];
    for (let at = 0; at < second.length; at++)
      next.push(Math.min(next[at] + 1, row[at + 1] + 1, row[at] + (letter !== second[at])));
    row = next;
  }
  return row.at(-1);
}
