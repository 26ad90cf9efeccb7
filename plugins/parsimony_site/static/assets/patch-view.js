// Two of a task's patches side by side, where the site was built with `--patches`.

const LINE_KINDS = { "+": "added", "-": "deleted", " ": "context" };

const patchKey = ({ agent, attempt }) => (attempt > 1 ? `${agent} #${attempt}` : agent);

/** Opens an attempt's patch beside the one on show, or at first beside the reference fix. */
function patchLink(row, rows) {
  const left = patchKey(row);
  const others = rows.filter((other) => other.patch && other !== row).map(patchKey);
  const right = [wanted("right"), REFERENCE].find((key) => others.includes(key));
  return row.patch && el("small", link({ left, right }, "Show patch"));
}

/** No patch is loaded until the URL names it. */
async function patchesSection(rows) {
  const offered = rows.filter((row) => row.patch);
  const describe = (row) => `${row.label}${row.attempt > 1 ? `, attempt ${row.attempt}` : ""}`;
  const options = [
    [null, "Choose a patch"],
    ...offered.map((row) => [patchKey(row), describe(row)]),
  ];
  const labels = { left: "One patch", right: "Beside it" };
  const sides = Object.entries(labels).map(async ([side, label]) => {
    const key = chosen(side, keysOf(options));
    const row = offered.find((each) => patchKey(each) === key);
    return el(
      "div",
      el("div.controls", menu(side, label, options, key)),
      row && patchCard(side, row, await loadPart(row.patch)),
    );
  });
  const shown = await Promise.all(sides);
  return (
    offered.length > 0 &&
    el(
      "div.patches",
      shown,
      (wanted("left") ?? wanted("right")) &&
        el(
          "p.muted",
          "Beside each line are the units that it adds or deletes. Point at them for their names.",
        ),
    )
  );
}

function patchCard(side, row, files) {
  const heaviestFirst = byWeight(row.files);
  const recorded = ({ path }) => row.files.find((file) => file.path === path);
  const size =
    row.status === "measured"
      ? `${row.net_units} net units: ${row.units_added} added, ${row.units_deleted} deleted`
      : null;
  return el(
    "article.card.patch",
    { id: `${side}-patch` },
    el("div.about", OUTCOME.cell(row), " ", el("b", size), attemptDetails({ ...row, files: [] })),
    d3
      .sort(files, (file) => heaviestFirst.indexOf(recorded(file)))
      .map((file, index) => patchFile(`${side}-file-${index}`, file, recorded(file))),
  );
}

/** A file that is not counted, or very long, starts folded, and is built when it is opened. */
function patchFile(id, { path, note, definitions, hunks }, recorded) {
  const definition = ({ name, change, net_units }) =>
    el("li", el("code", name), ` ${change}, ${withSign(amount)(net_units)}`);
  const body = () => [
    note && note !== recorded?.reason && el("p.about", note),
    definitions?.length > 0 && el("ul.about", definitions.map(definition)),
    hunks.map((lines) => el("div.hunk", lines.map(patchLine))),
  ];
  const ontoggle = () => box.open && box.children.length === 1 && box.append(el("div", body()));
  const title = recorded ? fileLine(recorded) : path || "The patch as it was given";
  const box = el("details", { id, ontoggle }, el("summary", title));
  box.open = recorded?.status !== "out_of_scope" && hunks.flat().length <= ROWS_SHOWN;
  ontoggle();
  return box;
}

/** A line that did not change can still gain or lose units, as when a call is wrapped in another. */
function patchLine([sign, number, text, added, deleted]) {
  const units = (mark, labels) =>
    labels.length > 0 && el("span", { title: labels.join(" ") }, `${mark}${labels.length}`);
  return el(
    `div.line.${LINE_KINDS[sign]}`,
    el("span.units", units("+", added), " ", units("−", deleted)),
    el("span.at", number),
    el("span", sign),
    el("code", text.replace(/\r?\n?$/, "").replaceAll("\t", "    ")),
  );
}
