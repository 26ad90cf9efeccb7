// Every task of a board, and one task with each agent's patch.

async function taskView(board) {
  const tasks = await board.tasks();
  const task = chosen("task", [null, ...tasks]);
  return task == null ? taskList(board) : oneTask(board, task, tasks);
}

async function taskList(board) {
  const metric = chosenMetric(board);
  const every = await board.attempts();
  // Figures from elsewhere come with no flags, which does not mean that none is deserved.
  const anyFlag = every.some((attempt) => attempt.flags.length);
  const rows = d3
    .groups(every, (attempt) => attempt.task_id)
    .map(([task, all]) => {
      const attempts = all.filter((attempt) => attempt.agent !== REFERENCE);
      const sizes = attempts.filter(board.counts).map((attempt) => sizeOf(attempt, FIELDS[metric]));
      const fix = all.find((attempt) => attempt.agent === REFERENCE);
      const judged = attempts.some((attempt) => attempt.outcome !== "unknown");
      return {
        task,
        attempts: attempts.length,
        solved: judged ? d3.sum(attempts, isSolved) : null,
        reference: fix && sizeOf(fix, FIELDS[metric]),
        smallest: d3.min(sizes),
        median: d3.median(sizes),
        largest: d3.max(sizes),
        flagged: anyFlag ? d3.sum(attempts, (attempt) => attempt.flags.length > 0) : null,
      };
    });
  const column = (key, detail) =>
    field(key, capital(key), amount, null, { detail, ...HIGHEST_FIRST });
  const columns = [
    field("task", "Task", taskLink, null, { kind: "name" }),
    column("attempts"),
    column("solved"),
    ...["reference", "smallest", "median", "largest"].map((key) =>
      column(key, board.measures[metric]),
    ),
    column("flagged"),
  ];
  const table = () => {
    const search = (wanted("search") ?? "").toLowerCase();
    const found = rows.filter((row) => row.task.toLowerCase().includes(search));
    if (!found.length)
      return el(
        "p.notice",
        rows.length ? "No task has that in its name." : "No task was attempted.",
      );
    return el("div", sortableTable("tasks", "Tasks", filled(columns, rows), found));
  };
  const results = el("div", table());
  function oninput(event) {
    amendUrl({ search: event.target.value || null });
    results.replaceChildren(table());
    fitTables();
  }
  return [
    el(
      "p.lead",
      `The ${board.measures[metric]} of each task's solutions. Open a task for every agent's patch.`,
    ),
    el(
      "div.controls",
      el(
        "label.field",
        el("span", "Find a task"),
        el("input", { id: "search", type: "search", value: wanted("search"), oninput }),
      ),
      metricMenu(board),
    ),
    results,
  ];
}

async function oneTask(board, task, tasks) {
  const metric = chosenMetric(board);
  const [agents, attempts] = await Promise.all([agentsOf(board), board.attemptsAt(task)]);
  const rows = attempts.map((attempt) => ({ ...attempt, label: agents.get(attempt.agent).label }));
  const absent = [...agents.values()].filter(
    ({ agent }) => agent !== REFERENCE && !rows.some((row) => row.agent === agent),
  );
  const number = attemptNumbers(rows, "agent");
  const { headline, sides } = attemptSizes(board, metric, rows);
  const columns = [
    { ...AGENT, cell: (row) => [agentLink(row), number(row), patchLink(row, rows)] },
    OUTCOME,
    ...headline,
    ...sides,
    {
      key: "files",
      label: "Files and flags",
      kind: "text.files",
      cell: (row) => attemptDetails(row, board.language),
    },
  ];
  const leaving = { left: null, right: null };
  return [
    el(
      "div.controls",
      menu("task", "Task", d3.zip(tasks, tasks), task, (id) => ({ ...leaving, task: id })),
      metricMenu(board),
      el("a.button", { href: urlWith({ ...leaving, task: null }) }, "All tasks"),
    ),
    await patchesSection(rows),
    sortableTable("attempts", `Attempts at ${task}`, columns, rows, {
      initial: FIELDS[metric],
      rowClass: (row) => (board.counts(row) ? null : "unranked"),
    }),
    absent.length > 0 &&
      el("p.muted", `Not attempted by ${absent.map((row) => row.label).join(", ")}.`),
  ];
}
