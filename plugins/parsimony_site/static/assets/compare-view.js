// Two agents, on the tasks that both solved.

const MOST_DIFFERENT = 10;

function compareView(board) {
  const agents = board.ranking(board.rankBy[0], "net").rows.map((row) => row.agent);
  if (agents.length < 2) return el("p.notice", "This board has only one agent.");
  const first = chosen("first", agents);
  const second = chosen(
    "second",
    agents.filter((agent) => agent !== first),
  );
  const metric = chosenMetric(board);
  const pair = board.comparison(first, second, metric);
  const tasks = pairedTasks(board, first, second, metric);
  const options = agents.map((agent) => [agent, agent]);
  return [
    el(
      "p.lead",
      `Two agents' ${board.measures[metric]} on the tasks where both have a measured solution, so that like is compared with like.`,
    ),
    el(
      "div.controls",
      menu("first", "Agent A", options, first, (agent) => ({
        first: agent,
        second: agent === second ? first : second,
      })),
      menu("second", "Agent B", options, second, (agent) => ({
        second: agent,
        first: agent === first ? second : first,
      })),
      metricMenu(board),
    ),
    pair.tasks
      ? [
          el("p.verdict", verdict(pair)),
          comparisonTiles(pair),
          el(
            "div.halves",
            el("section", el("h2", "Task by task"), pairPlot(tasks, board.measures[metric])),
            el("section", el("h2", "Where they differ most"), largestDifferences(tasks)),
          ),
        ]
      : el("p.notice", "There is no task of which both have a measured solution."),
  ];
}

function verdict({ first, second, interval, tasks }) {
  if (!interval || (interval[0] <= 0 && 0 <= interval[1]))
    return "These tasks do not show that either mean is smaller.";
  if (tasks < FEW_TASKS)
    return `On under ${FEW_TASKS} tasks the interval is too narrow to name a winner.`;
  return `${interval[1] < 0 ? first : second} has the smaller mean.`;
}

const comparisonTiles = (pair) =>
  el(
    "dl.tiles",
    tile("Mean of A", decimal(pair.first_mean), `smaller on ${plural(pair.first_smaller, "task")}`),
    tile(
      "Mean of B",
      decimal(pair.second_mean),
      `smaller on ${plural(pair.second_smaller, "task")}`,
    ),
    tile(
      "A less B",
      signed(pair.difference),
      `95% interval ${span(pair.interval, signed) ?? "unknown"}`,
    ),
    tile("A over B", ratio(pair.ratio), `on ${plural(pair.tasks, "task")}, ${pair.ties} tied`),
  );

function largestDifferences(tasks) {
  const differing = tasks.filter((task) => task.difference);
  if (!differing.length) return el("p.notice", "They tie on every task.");
  const columns = [
    field("task_id", "Task", taskLink, null, { kind: "name" }),
    field("first", "A", decimal),
    field("second", "B", decimal),
    field("difference", "A less B", signed),
  ];
  const rows = d3.sort(differing, (task) => -Math.abs(task.difference)).slice(0, MOST_DIFFERENT);
  return sortableTable("differences", "The tasks that differ most", columns, rows, { initial: "" });
}

/** Sizes have a long tail and may be negative, so both axes are symmetric-logarithmic. */
function pairPlot(tasks, measure) {
  const [low, high] = d3.extent([0, ...tasks.flatMap((task) => [task.first, task.second])]);
  const domain = [low * 1.5 - 0.5, high * 1.5 + 0.5];
  const ticks = [0, ...d3.range(1, 10).flatMap((power) => [10 ** power, -(10 ** power)])].filter(
    (tick) => domain[0] < tick && tick < domain[1],
  );
  const [x, y] = ["B", "A"].map((side) => ({
    scale: d3.scaleSymlog(domain, [0, 1]).constant(2),
    label: `${capital(measure)} of ${side}`,
    format: ",.0f",
    ticks: ticks.length > 1 ? ticks : null,
  }));
  const { svg, area } = chartFrame(`Each task's ${measure}, A against B`, x, y, {
    maxWidth: 520,
    height: 440,
  });
  svg
    .append("path")
    .attr("class", "leader")
    .attr("d", `M${area.left},${area.bottom}L${area.right},${area.top}`);
  svg
    .append("g")
    .selectAll("a")
    .data(tasks)
    .join("a")
    .attr("href", (task) => urlWith({ view: "tasks", task: task.task_id }))
    .attr("tabindex", -1)
    .append("circle")
    .attr(
      "class",
      ({ difference }) =>
        `dot faint ${difference < 0 ? "front" : difference > 0 ? "warm" : "plain"}`,
    )
    .attr("cx", (task) => x.scale(task.second))
    .attr("cy", (task) => y.scale(task.first))
    .attr("r", 4.5)
    .append("title")
    .text((task) => `${task.task_id}: A ${decimal(task.first)}, B ${decimal(task.second)}`);
  return el(
    "figure.card",
    svg.node(),
    el(
      "figcaption",
      legend([
        ["front", "A is smaller"],
        ["warm", "B is smaller"],
        ["plain", "Tie"],
      ]),
    ),
  );
}
