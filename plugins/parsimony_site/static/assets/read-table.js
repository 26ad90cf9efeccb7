// CSV and TSV as spreadsheets save them, by the rules of parsimony_core/inputs/delimited.py.

const DELIMITERS = [",", ";", "\t", "|"];
const TITLE_LINES = 30;

/** Each row under the header, as [cells by column, place, the usual decimal mark]. */
async function tableRows(text) {
  const lines = text.replace(/\r\n?/g, "\n");
  const { start, line, delimiter, header } = findHeader(lines);
  // Spreadsheets take to semicolons where the comma is the decimal mark.
  const usualMark = delimiter === ";" ? "," : ".";
  const rows = [];
  for (const [cells, number] of splitRows(lines.slice(start), delimiter, line)) {
    const place = `Line ${number}`;
    const filled = cells.map((cell) => cell.replace(/\x1a/g, "").trim());
    if (filled.slice(header.length).some(Boolean))
      throw new BadFile(
        `${place} has ${cells.length} cells under ${header.length} columns. Put a cell that holds ${JSON.stringify(delimiter)} in double quotes.`,
      );
    // Neither an empty row is data, nor the header again, as joined files have it.
    if (!filled.some(Boolean) || filled.join() === header.join()) continue;
    const named = header.map((name, index) => [name, filled[index] ?? ""]);
    rows.push([Object.fromEntries(named.filter(([name]) => name)), place, usualMark]);
    await breathe();
  }
  if (!rows.length) throw new BadFile("The table has a header, but no rows.");
  return rows;
}

function findHeader(text) {
  let start = 0;
  for (const [index, line] of text.split("\n", TITLE_LINES).entries()) {
    start += line.length + 1;
    const split = (delimiter) =>
      line.split(delimiter).map((x) => x.replace(/^\s*"|"\s*$/g, "").trim());
    const delimiter = d3.greatest(DELIMITERS, (each) => split(each).length);
    const header = split(delimiter);
    const names = header.map(spelling).filter(Boolean);
    const known = names.filter((name) => RESULT_FIELDS.has(name));
    if (known.length < 2) continue;
    const twice = names.find((name, place) => names.indexOf(name) !== place);
    if (twice) throw new BadFile(`Two columns are named "${twice}". Rename one.`);
    return { start, line: index + 2, delimiter, header };
  }
  throw new BadFile(
    "This is not JSON, and no row names the columns model, task and amount. Add that header, or open another file.",
  );
}

/** Yields each row's cells, with the line that it starts on. */
function* splitRows(text, delimiter, line) {
  const cell = new RegExp(
    ` *"((?:[^"]|"")*)" *(?=[${delimiter}\\n]|$)|(?! *")[^${delimiter}\\n]*`,
    "y",
  );
  let [cells, first] = [[], line];
  while (cell.lastIndex <= text.length) {
    const rest = cell.lastIndex;
    const found = cell.exec(text);
    if (!found)
      throw new BadFile(
        text.slice(rest).split('"').length > 2
          ? `Line ${line} is not valid CSV. Check its quotes.`
          : `The file is cut off: a quote in line ${line} never closes. Copy or save it again.`,
      );
    cells.push(found[1]?.replaceAll('""', '"') ?? found[0]);
    line += found[0].split("\n").length - 1;
    if (text[cell.lastIndex++] === delimiter) continue;
    yield [cells, first];
    [cells, first] = [[], ++line];
  }
}
