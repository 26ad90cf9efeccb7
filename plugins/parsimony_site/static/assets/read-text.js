// From a file's bytes to its text. A file of another kind is refused by name.

class BadFile extends Error {}

const SAVE_AS_CSV = "Save the sheet as CSV, and open that.";
const WHAT_OPENS = "Open results as CSV, TSV or JSON, or a records.jsonl.";

const SIGNATURES = [
  ["PK\x03\x04", `a workbook or a ZIP archive. ${SAVE_AS_CSV}`],
  ["\xd0\xcf\x11\xe0", `an old Excel workbook. ${SAVE_AS_CSV}`],
  ["PAR1", `a Parquet file. ${SAVE_AS_CSV}`],
  ["\x1f\x8b", "compressed. Unpack it, and open what it holds."],
  ["%PDF", `a PDF. ${WHAT_OPENS}`],
  ["\x89PNG", `a picture. ${WHAT_OPENS}`],
  ["\xff\xd8\xff", `a picture. ${WHAT_OPENS}`],
];
const OPENINGS = [
  [/^\s*<[!?a-z]/i, `a web page or XML. ${WHAT_OPENS}`],
  [/^(diff --git |--- \S.*\r?\n\+\+\+ )/m, "a patch. Measure it with `parsimony diff --patch`."],
];

function readText(bytes) {
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  const [, signed] = SIGNATURES.find(([signature]) => start.startsWith(signature)) ?? [];
  if (signed) throw new BadFile(`This is ${signed}`);
  const text = decodeText(bytes);
  const head = text.slice(0, 2000);
  if (!text.trim()) throw new BadFile("The file is empty.");
  if (/[\0-\x08\x0e-\x19]/.test(head))
    throw new BadFile(`This is a binary file, not text. ${WHAT_OPENS}`);
  const [, kind] = OPENINGS.find(([opening]) => opening.exec(head)?.index === 0) ?? [];
  if (kind) throw new BadFile(`This is ${kind}`);
  return text;
}

/** Editors and shells on Windows save UTF-16, with or without a mark, and legacy code pages. */
function decodeText(bytes) {
  const [first, second, third, fourth] = bytes;
  if ((first === 0xff && second === 0xfe) || (second === 0 && fourth === 0))
    return new TextDecoder("utf-16le").decode(bytes);
  if ((first === 0xfe && second === 0xff) || (first === 0 && third === 0))
    return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
