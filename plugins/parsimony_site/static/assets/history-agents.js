// Commits that credit any agent against the rest, overall and by month.

const COMMIT_FIGURES = [
  { key: "median_net", label: "Median net units" },
  { key: "median_churn", label: "Median churn" },
  { key: "mean_net", label: "Mean net units" },
];

function agentsSection(overall, trend) {
  const section = (...content) => el("section", el("h2", "Agents against the rest"), content);
  if (!overall)
    return section(el("p.muted", "Unknown: this history was saved without it. Save it again."));
  if (!overall.agents.commits)
    return section(el("p.muted", "No measured commit credits an agent."));
  if (!overall.rest.commits)
    return section(el("p.muted", "Every measured commit credits an agent."));

  const { key, label } = chosenItem("figure", COMMIT_FIGURES);
  const flat = ({ agents, rest, [key]: gap }) => ({ agents, rest, ...gap });
  const whole = flat(overall);
  const since = trend.findIndex((month) => month.agents_vs_rest.agents.commits);
  const months = (since < 0 ? [] : trend.slice(since)).map(({ month, agents_vs_rest }) => ({
    month,
    ...flat(agents_vs_rest),
  }));
  const side = (name, title) =>
    field(name, title, decimal, null, {
      descending: true,
      value: (row) => row[name][key],
      cell: (row) => [
        decimal(row[name][key]) ?? unknown(),
        el("small", plural(row[name].commits, "commit")),
      ],
    });
  const sides = [side("agents", "Agents"), side("rest", "The rest")];
  const columns = [
    field("month", "Month", undefined, null, { kind: "name" }),
    ...sides,
    field("difference", "Agents less the rest", signed, null, {
      detail: "95% interval",
      descending: true,
      cell: (row) => withInterval(signed, row.difference, row.interval),
    }),
  ];
  const series = d3.zip(sides, ["warm", "plain"]).map(([column, kind]) => ({ ...column, kind }));
  const interval = (row) =>
    row.interval ? `95% interval ${span(row.interval, signed)}` : "too few commits for an interval";
  const describe = (row) =>
    `agents ${decimal(row.agents[key]) ?? "none"}, the rest ${decimal(row.rest[key]) ?? "none"}` +
    (row.difference == null ? "" : `; ${signed(row.difference)}, ${interval(row)}`);
  const withAgents = months.filter((month) => month.agents.commits);
  return section(
    el("p.verdict", agentsVerdict(whole, label)),
    el("div.controls", tabs("figure", "Figure", COMMIT_FIGURES.map(optionOf), key)),
    el(
      "dl.tiles",
      { id: "agents-overall" },
      sides.map(({ key: name, label: title, value }) =>
        tile(title, decimal(value(whole)), `over ${plural(whole[name].commits, "commit")}`),
      ),
      tile("Agents less the rest", signed(whole.difference), interval(whole)),
    ),
    months.length > 1 && trendChart("agents-trend", label, months, series, describe),
    withAgents.length > 0 &&
      sortableTable("agents-months", "Agents against the rest, by month", columns, withAgents, {
        initial: "-month",
      }),
  );
}

function agentsVerdict({ interval }, figure) {
  if (!interval) return "There are too few commits on one side to tell.";
  const by = `by ${figure.toLowerCase()}`;
  if (interval[0] <= 0 && 0 <= interval[1])
    return `These commits do not show that either is larger, ${by}.`;
  return `Agents' commits are ${interval[0] > 0 ? "larger" : "smaller"} than the rest, ${by}.`;
}
