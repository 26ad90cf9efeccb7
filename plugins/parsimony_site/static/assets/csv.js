// A ranking as CSV, under the column names of `parsimony board --format csv`.

const ABOUT_THE_BOARD = ["benchmark", "language", "tasks", "shared_tasks", "rank_by", "metric"];

function downloadCsv(ranking) {
  const rows = ranking.rows.map((row) => flatRow(ranking, row).flatMap(spread));
  const lines = [
    rows[0].map(([name]) => name),
    ...rows.map((row) => row.map(([, value]) => value)),
  ];
  const text = lines.map((line) => `${line.map(csvCell).join(",")}\n`).join("");
  const name = [ranking.benchmark, ranking.language]
    .filter(Boolean)
    .join("-")
    .replace(/[^\p{L}\p{N}]+/gu, "-");
  // Without the byte-order mark, Excel misreads names that are not ASCII.
  download(`${name}.csv`, "text/csv", (/[^\0-\x7f]/.test(text) ? "\ufeff" : "") + text);
}

function flatRow(ranking, { extra, on_front_with, ...fields }) {
  return [
    ...ABOUT_THE_BOARD.map((name) => [name, ranking[name]]),
    ...Object.entries(fields),
    ...ranking.columns.flatMap(({ name, front }) => [
      [name, extra[name]?.value],
      [`${name}_bounds`, extra[name]?.bounds],
      [`${name}_note`, extra[name]?.note],
      ...(front ? [[`on_front_with_${name}`, on_front_with[name]]] : []),
    ]),
  ];
}

function spread([name, value]) {
  if (/(interval|_bounds)$/.test(name))
    return [
      [`${name}_low`, value?.[0]],
      [`${name}_high`, value?.[1]],
    ];
  if (name.startsWith("vs_"))
    return Object.entries(value).map(([part, figure]) => [`${name}_${part}`, figure]);
  if (Array.isArray(value)) return [[name, value.join("; ")]];
  if (value instanceof Object)
    return [
      [
        name,
        Object.entries(value)
          .map((entry) => entry.join("="))
          .join("; "),
      ],
    ];
  return [[name, value]];
}

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. */
function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  const text = (/^\s*[=+\-@]/.test(value) ? "'" : "") + printable(value);
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
