// From a file's bytes to JSON values, and checks of their shape. Every refusal names its place.

class BadFile extends Error {}

/** Editors and shells on Windows save UTF-16, with or without a mark, and legacy code pages. */
function decodeText(bytes) {
  const [first, second] = bytes;
  if (first === 0xff || second === 0) return new TextDecoder("utf-16le").decode(bytes);
  if (first === 0xfe || first === 0) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

function tryJson(text) {
  try {
    return { value: JSON.parse(text) };
  } catch (error) {
    return { error };
  }
}

/** The file's values, each with its place: one for a JSON document, or one a line. */
function jsonValues(text) {
  // Files that were joined end to end keep their byte-order marks, which `trim` removes.
  const lines = text
    .split(/\r\n?|\n/)
    .map((line, index) => [line.trim(), `Line ${index + 1}`])
    .filter(([line]) => line);
  if (!lines.length) throw new BadFile("The file is empty.");
  if (tryJson(lines[0][0]).error) {
    const { value, error } = tryJson(text);
    if (error) throw notJson(`Line ${faultyLine(text, error)}`);
    return [[value, "The file"]];
  }
  return lines.map(([line, place]) => {
    const { value, error } = tryJson(line);
    if (error) throw notJson(place);
    return [value, place];
  });
}

const notJson = (place) =>
  new BadFile(
    `${place} is not valid JSON. Look there, and at the line before, for a missing or extra comma, quote or bracket.`,
  );

/** Browsers give no position for a stray token, so that is found by reading the good ones. */
function faultyLine(text, error) {
  const token = /\s+|"(?:[^"\\\n]|\\.)*"|-?\d[\d.eE+-]*|true|false|null|[{}[\]]|[:,](?!\s*[\]},])/y;
  let end = 0;
  while (token.test(text)) end = token.lastIndex;
  return error.message.match(/line (\d+) column/)?.[1] ?? text.slice(0, end).split("\n").length;
}

// A rule is [what it asks for, its test].
const TEXT = ["text", (value) => typeof value === "string"];
const NAME = ["a name", (value) => typeof value === "string" && value.trim() !== ""];
const WHOLE = ["a whole number", Number.isInteger];
const OBJECT = ["an object", (value) => value instanceof Object && !Array.isArray(value)];
const LIST = ["a list", Array.isArray];
const oneOf = (...choices) => [
  choices.map((choice) => JSON.stringify(choice)).join(" or "),
  (value) => choices.includes(value),
];
const optional = ([asked, test]) => [asked, (value) => value == null || test(value)];

function check(row, place, rules) {
  if (!OBJECT[1](row))
    throw new BadFile(
      `${place} must be an object, with ${Object.keys(rules).slice(0, 3).join(", ")}.`,
    );
  for (const [name, [asked, test]] of Object.entries(rules)) {
    if (test(row[name])) continue;
    const found =
      row[name] === undefined ? "is missing" : `is ${JSON.stringify(row[name]).slice(0, 60)}`;
    throw new BadFile(`${place}: "${name}" ${found}, but must be ${asked}.`);
  }
}
