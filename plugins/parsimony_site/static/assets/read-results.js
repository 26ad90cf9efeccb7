// Reads results in any unit: the JSON of the original benchmark's site, or its rows as a table.

const MEASUREMENTS = ["total", "net", "churn"];

/** The names that each field may have, best first. */
const RESULT_COLUMNS = {
  model: ["model", "agent"],
  task: PUBLISHED.task_columns,
  amount: ["amount"],
  solved: PUBLISHED.outcome_columns,
  attempt: ["attempt"],
  benchmark: ["benchmark"],
  unit: ["unit"],
  measurement: ["measurement"],
};
const RESULT_FIELDS = new Map(
  Object.entries(RESULT_COLUMNS).flatMap(([field, all]) => all.map((x) => [spelling(x), field])),
);

function readResultsDocument([[file], second]) {
  if (second) throw new BadFile(`${second[1]} starts a second document. Join their "results".`);
  check(file, "The file", {
    results: ["a list of at least one row", (value) => Array.isArray(value) && value.length > 0],
    benchmark: NAME,
    unit: NAME,
    measurement: oneOf(...MEASUREMENTS),
  });
  const rows = file.results.map((row, index) => [row, `Row ${index + 1} of "results"`]);
  return readResults(rows, file.benchmark, file);
}

/** A row's cells by field. A column that is passed over must not be a slip of the pen. */
function fieldsOf(row, place, ignored) {
  if (!OBJECT[1](row)) throw new BadFile(`${place} must be an object, with model, task, amount.`);
  const cells = new Map(Object.entries(row).map(([name, value]) => [spelling(name), value]));
  for (const name of Object.keys(row)) {
    if (RESULT_FIELDS.has(spelling(name)) || ignored.has(name)) continue;
    const meant = ["solved", "attempt"].find((field) => editDistance(spelling(name), field) <= 2);
    if (meant) throw new BadFile(`${place}: "${name}" is not a field. Is it "${meant}", misspelt?`);
    ignored.add(name);
  }
  return (field) => cells.get(RESULT_COLUMNS[field].map(spelling).find((x) => cells.has(x)));
}

async function readResults(rows, benchmark, { unit = "units", measurement = "net" } = {}) {
  const about = { benchmark, unit, measurement };
  const [agree, ignored, records] = [agreement(), new Set(), []];
  const [[first, , usualMark = "."]] = rows;
  const amountColumn = Object.keys(first ?? {}).find((name) => spelling(name) === "amount");
  const readAmount = amountReader(
    rows.map(([row]) => row?.[amountColumn]),
    usualMark,
  );
  for (const [row, place] of rows) {
    const cell = fieldsOf(row, place, ignored);
    function read(field, reader, asked, isValid = (value) => value !== undefined) {
      const value = reader(cell(field));
      if (isValid(value)) return value;
      const found =
        cell(field) === undefined ? "missing" : JSON.stringify(cell(field)).slice(0, 60);
      throw new BadFile(`${place}: "${field}" is ${found}, but must be ${asked}.`);
    }
    for (const field of Object.keys(about)) {
      const value = read(field, readName, "a name");
      if (value) agree(field, value, place, `"${field}". Give each its own file`);
      about[field] = value ?? about[field];
    }
    about.measurement = about.measurement.toLowerCase();
    check(about, place, { measurement: oneOf(...MEASUREMENTS) });
    const signed = about.measurement === "net";
    const size = read(
      "amount",
      readAmount,
      `a number${signed ? "" : " of 0 or more"} that reads only one way, or null or blank if unknown`,
      (value) => value !== undefined && (signed || !(value < 0)),
    );
    const record = {
      agent: read("model", readName, "a name", Boolean),
      task_id: read("task", readName, "a name", Boolean),
      attempt: read("attempt", readName, "a name or a number") ?? "1",
      attempted: true,
      outcome: read("solved", readOutcome, "true, false or nothing") ?? "unknown",
      status: size === null ? "no_amount" : "measured",
      net_units: size,
      files: [],
      flags: [],
    };
    const which = `which is attempt ${record.attempt} of ${record.agent} at ${record.task_id}. Remove one, or give each its own "attempt"`;
    agree([record.agent, record.task_id, record.attempt], records.length, place, which);
    records.push(record);
    await breathe();
  }
  return resultsBoard(records, about, ignored);
}

function resultsBoard(records, { benchmark, unit, measurement }, ignored) {
  const silent = d3.sum(records, (x) => x.outcome === "unknown" && x.agent !== REFERENCE);
  const judged = records.some((record) => record.outcome !== "unknown");
  return {
    benchmark,
    language: "",
    // The file's one measure takes the place of net units.
    measures: { net: measurement === "churn" ? `churn in ${unit}` : `${measurement} ${unit}` },
    signed: measurement === "net",
    judged,
    records,
    warnings: [
      ignored.size > 0 && `Not read: ${[...ignored].map((name) => `“${name}”`).join(", ")}.`,
      !judged && "The file does not say which attempts solved their task, so every amount counts.",
      judged &&
        silent > 0 &&
        `No outcome is given in ${plural(silent, "row")}: not counted as solved.`,
    ].filter(Boolean),
  };
}
