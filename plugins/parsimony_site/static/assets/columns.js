// The columns of a board, in the sets that a reader can switch between.

const HIGHEST_FIRST = { descending: true };

const solveRate = ({ tasks }) =>
  field(
    "solve_rate",
    "Solve rate",
    percent,
    "Solved tasks, out of all the board's, tried or not.",
    {
      descending: true,
      cell: (row) =>
        row.solve_rate == null
          ? null
          : [
              percent(row.solve_rate),
              row.tasks_attempted < tasks && el("small", `${row.tasks_attempted} tried`),
            ],
    },
  );

const TASKS = field("value_tasks", "Tasks", amount, "How many tasks the ranked figure rests on.", {
  title: "Tasks behind the figure",
  ...HIGHEST_FIRST,
});

const RANK = field(
  "rank",
  "Rank",
  null,
  "Beneath it, the ranks it takes in 95% of resamples of the tasks.",
  {
    kind: "rank",
    cell: ({ rank, rank_interval: ends }) =>
      rank ? [el("b", rank), ends[0] < ends[1] && el("small", span(ends, amount, "–"))] : "",
  },
);

const AGENT = field("agent", "Agent", null, null, {
  kind: "name",
  cell: (row) => [
    agentName(row.agent),
    row.on_front &&
      el("span.badge", { title: "No ranked agent beats it on both size and solve rate" }, "front"),
    el("small", row.harnesses.length > 0 && `Harness: ${row.harnesses.join(", ")}`),
    el(
      "small",
      row.reason &&
        (row.agent === REFERENCE
          ? "The tasks' own fixes, never ranked"
          : `Not ranked: ${withoutFlags(row.reason)}`),
    ),
  ],
});

/** The core's sentences, less their advice on command-line options. */
const withoutFlags = (text) => text.replace(/[;.] [^;.]* --[a-z][^;.]*/g, "");

function rankedFigure(ranking) {
  const [label, format] = {
    "head-to-head": ["Chance", percent],
    reference: ["Difference", signed],
  }[ranking.rank_by] ?? ["Mean", decimal];
  const title = capital(ranking.ranked_figure);
  return field("value", label, format, `${title}. Beneath it, the 95% interval.`, {
    title,
    kind: "number.main",
    descending: ranking.higher_is_better,
    cell: (row) =>
      row.value == null
        ? null
        : [el("b", format(row.value)), el("small", span(row.interval, format))],
  });
}

/** An interval that reaches far beyond the rest is cut short, so that it does not flatten them. */
function intervalPlot({ rows }) {
  const ranked = rows.filter((row) => row.rank);
  const ends = (row) => row.interval ?? [row.value, row.value];
  const reach = 2 * d3.median(ranked, (row) => ends(row)[1] - ends(row)[0]);
  const [low, high] = d3.extent(ranked, (row) => row.value);
  const [least, most] = d3.extent(ranked.flatMap(ends));
  const domain = [Math.max(least, low - reach), Math.min(most, high + reach)];
  const scale = d3.scaleLinear(domain, [0, 1]).clamp(true);
  const isCut = (row) => ends(row)[0] < domain[0] || ends(row)[1] > domain[1];
  const marks = (row) => [
    ["track", ...domain],
    [isCut(row) ? "interval cut" : "interval", ...ends(row)],
    ["estimate", row.value],
  ];
  return {
    key: "interval",
    label: "95% interval",
    kind: "plot",
    cell: (row) => (row.rank ? strip(scale, marks(row)) : ""),
  };
}

function sizeColumns({ measures }) {
  const size = (key, label, title, format = decimal) =>
    field(key, label, format, `${title}.`, { title });
  return [
    size("mean_net_solved", "Mean", `Mean ${measures.net} on solved tasks`),
    size("median_net_solved", "Median", `Median ${measures.net} on solved tasks`),
    size(
      "reference_mean_net_solved",
      "Reference",
      `The reference fix's mean ${measures.net} on the same tasks`,
    ),
    size("mean_net_all", "All attempts", `Mean ${measures.net} on all measured attempts`),
    size("mean_added_solved", "Added", "Mean units added on solved tasks"),
    size("mean_churn_solved", "Churn", "Mean churn on solved tasks"),
    size(
      "mean_complexity_delta_solved",
      "Complexity",
      "Mean change in cyclomatic complexity",
      signed,
    ),
    size("mean_cognitive_delta_solved", "Cognitive", "Mean change in cognitive complexity", signed),
  ];
}

function pairedColumns({ measures }, { metric, shared_tasks }) {
  const column = (key, label, format, title, more) =>
    field(key, label, format, `${title}.`, { title, ...more });
  const against = (side, label, whom) => [
    column(side, `Vs ${label}`, signed, `Mean difference in ${measures[metric]} from ${whom}`, {
      value: (row) => row[side]?.difference,
    }),
    column(
      `${side}_ratio`,
      `Ratio to ${label}`,
      ratio,
      `Sum of ${measures[metric]} over that of ${whom}`,
      { value: (row) => row[side]?.ratio },
    ),
  ];
  return [
    column(
      "mean_shared",
      `Mean on ${shared_tasks} shared`,
      decimal,
      `Mean ${measures[metric]} on the ${plural(shared_tasks, "task")} that all ranked agents solved`,
    ),
    ...against("vs_reference", "reference", "the reference fix"),
    ...against("vs_others", "others", "the other ranked agents"),
    column(
      "head_to_head",
      "Head to head",
      percent,
      "Chance of a smaller patch than an average agent's",
      HIGHEST_FIRST,
    ),
  ];
}

function coverageColumns() {
  const judged = (key) => ({
    value: (row) => (row.solve_rate == null ? null : row[key]),
    ...HIGHEST_FIRST,
  });
  const tally = (key, label, help, describe) => ({
    key,
    label,
    help,
    kind: "text",
    descending: true,
    value: (row) => d3.sum(Object.values(row[key])),
    cell: (row) =>
      Object.entries(row[key]).map(([name, count]) => el("div", `${count} ${describe(name, row)}`)),
  });
  const status = (name, row) =>
    words(name) +
    (Object.hasOwn(row.missing_solved, name) ? ` (${row.missing_solved[name]} solved)` : "");
  return [
    field("attempts", "Attempts", amount, null, HIGHEST_FIRST),
    field("solved", "Solved", amount, null, judged("solved")),
    field(
      "solve_rate_attempted",
      "Rate, attempted",
      percent,
      "Solved tasks, out of those it attempted.",
      HIGHEST_FIRST,
    ),
    field(
      "unknown_outcomes",
      "No outcome",
      amount,
      "Attempts not known to have passed or failed.",
      HIGHEST_FIRST,
    ),
    field("measured", "Measured", amount, "Attempts that have a size.", HIGHEST_FIRST),
    field(
      "solved_measured",
      "Solved, measured",
      amount,
      "Solved attempts that have a size.",
      judged("solved_measured"),
    ),
    tally(
      "missing",
      "Not measured",
      "Attempts that have no size, by reason. They are in no mean.",
      status,
    ),
    tally(
      "flags",
      "Flags",
      "Attempts with a reason to doubt their size. A flag changes no count.",
      String,
    ),
  ];
}

const filled = (columns, { rows }) =>
  columns.filter(({ value }) => !value || rows.some((row) => value(row) != null));

function columnSets(board, ranking) {
  const sizes = sizeColumns(board);
  const beside = ranking.metric === "net" ? sizes.slice(1, 3) : [];
  const overview = [
    rankedFigure(ranking),
    intervalPlot(ranking),
    solveRate(ranking),
    TASKS,
    ...beside,
    ...extraColumns(ranking),
  ];
  return [
    ["overview", "Overview", overview],
    ["size", "Size", sizes],
    ["paired", "Like with like", pairedColumns(board, ranking)],
    ["coverage", "Coverage", coverageColumns()],
  ].map(([key, label, columns]) => ({
    key,
    label,
    columns: [RANK, AGENT, ...filled(columns, ranking)],
  }));
}

function axisColumns(board, ranking) {
  const all = [
    rankedFigure(ranking),
    solveRate(ranking),
    ...extraColumns(ranking),
    ...sizeColumns(board),
    ...pairedColumns(board, ranking),
    TASKS,
  ];
  return d3
    .groups(filled(all, ranking), (column) => column.title ?? column.label)
    .map(([, same]) => same[0]);
}
