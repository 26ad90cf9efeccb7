// Every task of a board, and one task with each agent's patch.

const FILES_SHOWN = 4;

function taskView(board) {
  const tasks = d3.group(board.attempts, (attempt) => attempt.task_id);
  const task = wanted("task");
  return tasks.has(task) ? oneTask(board, task, tasks) : taskList(board, tasks);
}

const taskLink = (task) => link({ view: "tasks", task }, breakable(task));

function taskList(board, tasks) {
  // Figures from elsewhere come with no flags, which does not mean that none is deserved.
  const anyFlag = board.attempts.some((attempt) => attempt.flags.length);
  const rows = [...tasks].map(([task, all]) => {
    const attempts = all.filter((attempt) => attempt.agent !== REFERENCE);
    const sizes = attempts.filter(board.counts).map((attempt) => sizeOf(attempt, "net_units"));
    const fix = all.find((attempt) => attempt.agent === REFERENCE);
    const judged = attempts.some((attempt) => attempt.outcome !== "unknown");
    return {
      task,
      attempts: attempts.length,
      solved: judged ? d3.sum(attempts, isSolved) : null,
      reference: fix && sizeOf(fix, "net_units"),
      smallest: d3.min(sizes),
      median: d3.median(sizes),
      largest: d3.max(sizes),
      flagged: anyFlag ? d3.sum(attempts, (attempt) => attempt.flags.length > 0) : null,
    };
  });
  const columns = [
    field("task", "Task", taskLink, null, { kind: "name" }),
    ...["attempts", "solved", "reference", "smallest", "median", "largest", "flagged"].map((key) =>
      field(key, capital(key), amount, null, HIGHEST_FIRST),
    ),
  ];
  const table = () => {
    const search = (wanted("search") ?? "").toLowerCase();
    const found = rows.filter((row) => row.task.toLowerCase().includes(search));
    return found.length
      ? sortableTable("tasks", "Tasks", filled(columns, { rows }), found)
      : el("p.notice", "No task has that in its name.");
  };
  const results = el("div", table());
  function oninput(event) {
    history.replaceState(null, "", urlWith({ search: event.target.value || null }));
    results.replaceChildren(table());
  }
  return [
    el(
      "p.lead",
      `The ${board.measures.net} of each task's solutions. Open a task for every agent's patch.`,
    ),
    el(
      "div.controls",
      el(
        "label.field",
        el("span", "Find a task"),
        el("input", { id: "search", type: "search", value: wanted("search"), oninput }),
      ),
    ),
    results,
  ];
}

function oneTask(board, task, tasks) {
  const rows = d3.sort(tasks.get(task), (attempt) => sizeOf(attempt, "net_units") ?? Infinity);
  const agents = board.ranking(board.rankBy[0], "net").rows.map((row) => row.agent);
  const absent = agents.filter(
    (agent) => agent !== REFERENCE && !rows.some((row) => row.agent === agent),
  );
  const repeated = d3.group(rows, (row) => row.agent);
  const size = (key, label) =>
    field(key, label, amount, null, { value: (row) => sizeOf(row, key) });
  const columns = [
    field("agent", "Agent", null, null, {
      kind: "name",
      cell: (row) => [
        agentName(row.agent),
        repeated.get(row.agent).length > 1 && el("small", `Attempt ${row.attempt}`),
      ],
    }),
    field("outcome", "Outcome", null, null, {
      kind: "text",
      descending: true,
      cell: (row) =>
        row.agent === REFERENCE ? "" : el(`span.outcome.${row.outcome}`, row.outcome),
    }),
    { ...size("net_units", capital(board.measures.net)), kind: "number.main" },
    ...(rows.some((row) => row.units_added != null)
      ? [sizePlot(rows), size("units_added", "Added"), size("units_deleted", "Deleted")]
      : []),
    {
      key: "files",
      label: "Files and flags",
      kind: "text.files",
      cell: (row) => patchDetails(row, board.language),
    },
  ];
  const options = [...tasks.keys()].map((id) => [id, id]);
  return [
    el(
      "div.controls",
      menu("task", "Task", options, task),
      el("a.button", { href: urlWith({ task: null }) }, "All tasks"),
    ),
    sortableTable("attempts", `Attempts at ${task}`, columns, rows, {
      initial: "net_units",
      rowClass: (row) => (board.counts(row) ? null : "unranked"),
    }),
    absent.length > 0 && el("p.muted", `Not attempted by ${absent.join(", ")}.`),
  ];
}

function sizePlot(rows) {
  const [deleted, added] = ["units_deleted", "units_added"].map(
    (key) => d3.max(rows, (row) => row[key]) ?? 0,
  );
  const scale = d3.scaleLinear([-deleted, added], [0, 1]);
  const cell = (row) =>
    sizeOf(row, "units_added") == null
      ? ""
      : strip(scale, [
          ["deleted", -row.units_deleted, 0],
          ["added", 0, row.units_added],
        ]);
  return { key: "plot", label: "Deleted and added", kind: "plot", cell };
}

function fileLine(file, language) {
  const [added, deleted] = [file.units_added, file.units_deleted].map(
    (count) => amount(count) ?? "?",
  );
  const other =
    file.language && file.language !== language ? ` in ${languageName(file.language)}` : "";
  const size =
    file.status === "measured"
      ? `+${added}\u00a0−${deleted}${other}`
      : `not counted: ${file.reason ?? words(file.status)}`;
  return el(
    "div",
    el("code", breakable(file.old_path ? `${file.old_path} → ${file.path}` : file.path)),
    " ",
    el("span.muted", size),
  );
}

function patchDetails({ status, reason, applied, files, flags }, language) {
  const lines = d3
    .sort(files, (file) => file.status !== "measured")
    .map((file) => fileLine(file, language));
  const more = lines.splice(FILES_SHOWN);
  return [
    status !== "measured" && el("div", el("b", capital(words(status))), reason && `: ${reason}`),
    lines,
    more.length > 0 && el("details", el("summary", plural(more.length, "more file")), more),
    ["repaired", "fuzzy"].includes(applied) &&
      el(
        "div.muted",
        `The patch applied only ${applied === "fuzzy" ? "with fuzz" : "once repaired"}.`,
      ),
    flags.map((flag) =>
      el(
        "div",
        el("span.badge.flag", flag.name),
        ` ${flag.reason} `,
        el("code.muted", flag.path, flag.line && `:${flag.line}`),
      ),
    ),
  ];
}
