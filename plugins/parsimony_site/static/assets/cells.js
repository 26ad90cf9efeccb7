// What a cell of results means, by the rules of parsimony_core/inputs/cells.py.
// Each reader gives null for a blank, and undefined for what it cannot read.

const NOTHING = ["", "-", "--", "?", "na", "n/a", "#n/a", "nan", "<na>", "none", "null", "\\n"];
const OUTCOMES = new Map(Object.entries(PUBLISHED.outcome_words));
const GROUPED = /^[-+]?[1-9]\d{0,2}([,.])\d{3}(\1\d{3})*$/;

const spellings = new Map();

/** One spelling for `task_id`, `taskId` and `Task ID`. */
function spelling(name) {
  if (!spellings.has(name)) spellings.set(name, name.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase());
  return spellings.get(name);
}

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

const bareNumber = (text) =>
  text
    .replace(/[\s$'’]/g, "")
    .replace("−", "-")
    .toLowerCase();

/** The decimal mark of a number that reads only one way. `1,234` and `1.234` read two. */
function decimalMark(text) {
  const [, first, again] = GROUPED.exec(text) ?? [];
  if (first) return again && (first === "," ? "." : ",");
  return /([,.])\d*(e[-+]?\d+)?$/.exec(text)?.[1];
}

/** A reader for a column's amounts. Those that read only one way settle how the others read. */
function amountReader(column, usualMark) {
  const texts = column.filter((value) => typeof value === "string").map(bareNumber);
  const marks = inOrder(texts.map(decimalMark));
  return (value) => {
    if (typeof value !== "string")
      return value === null || Number.isFinite(value) ? value : undefined;
    const text = bareNumber(value);
    if (NOTHING.includes(text)) return null;
    const inDoubt = GROUPED.test(text) && !decimalMark(text);
    if (inDoubt && marks.length !== 1 && (marks.length || !text.includes(usualMark)))
      return undefined;
    const mark = inDoubt ? (marks[0] ?? usualMark) : decimalMark(text);
    const plain = text.replaceAll(mark === "," ? "." : ",", "").replace(",", ".");
    const number = /^[-+\d.e]+$/.test(plain) ? Number(plain) : NaN;
    return Number.isFinite(number) ? number : undefined;
  };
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
