// One agent's tasks, heaviest first.

async function agentView(board) {
  const agents = await agentsOf(board);
  const options = [...agents.values()].map(({ agent, label }) => [agent, label]);
  const row = agents.get(chosen("agent", keysOf(options)));
  const metric = chosenMetric(board);
  const [attempts, fixes] = await Promise.all([row.agent, REFERENCE].map(board.attemptsOf));
  const flagged = d3.sum(attempts, (attempt) => attempt.flags.length > 0);
  return [
    el("h2.subject", breakable(row.label)),
    el(
      "p.lead",
      `${plural(attempts.length, "attempt")}, heaviest first in ${board.measures[metric]}: `,
      row.solve_rate != null && `${row.solved} solved, `,
      `${row.measured} measured`,
      flagged > 0 && `, ${flagged} flagged`,
      ".",
      row.label !== row.agent && [" Its run is named ", el("code", breakable(row.agent)), "."],
    ),
    foldingControls(menu("agent", "Agent", options, row.agent), metricMenu(board)),
    attempts.length > 0
      ? agentTable(board, metric, attempts, row.agent === REFERENCE ? [] : fixes)
      : el("p.notice", "It attempted none of this board's tasks."),
  ];
}

function agentTable(board, metric, attempts, fixes) {
  const key = FIELDS[metric];
  const fix = sizesByTask(fixes, key);
  const number = attemptNumbers(attempts, "task_id");
  const { headline, sides } = attemptSizes(board, metric, attempts);
  const reference = field("reference", "Reference", amount, null, {
    detail: "the human fix",
    value: (row) => fix.get(row.task_id),
  });
  const columns = [
    field("task_id", "Task", null, null, {
      kind: "name",
      cell: (row) => [taskLink(row.task_id), number(row)],
    }),
    OUTCOME,
    ...headline,
    ...filled([reference], attempts),
    ...sides,
    field("flags", "Flags and faults", null, null, {
      kind: "text.files",
      descending: true,
      value: (row) => row.flags.length,
      cell: (row) => attemptDetails({ ...row, files: [] }),
    }),
  ];
  return sortableTable("agent-tasks", "The agent's tasks", columns, attempts, {
    initial: `-${key}`,
    rowClass: (row) => (board.counts(row) ? null : "unranked"),
  });
}
