// The figures and notes of an upload that do not depend on how it is ranked.

function coverageOf(board, agent) {
  const records = board.byAgent.get(agent);
  const attempts = records.filter((record) => record.attempted);
  const solved = attempts.filter(isSolved);
  const unknownOutcomes = d3.sum(attempts, (attempt) => attempt.outcome === "unknown");
  const judged = agent !== REFERENCE && unknownOutcomes < attempts.length;
  const shares = (some) =>
    d3
      .rollup(
        some,
        (same) => d3.mean(same, isSolved),
        (record) => record.task_id,
      )
      .values();
  const isMeasured = (attempt) => attempt.status === "measured";
  const missing = (some) =>
    tallyOf(some.filter((attempt) => !isMeasured(attempt)).map((attempt) => attempt.status));
  return {
    models: inOrder(attempts.map((attempt) => attempt.model)),
    harnesses: inOrder(attempts.map((attempt) => attempt.harness)),
    tasks_attempted: [...shares(attempts)].length,
    attempts: attempts.length,
    solved: solved.length,
    unknown_outcomes: unknownOutcomes,
    solve_rate: judged ? d3.sum(shares(records)) / board.tasks.length : null,
    solve_rate_attempted: judged ? d3.mean(shares(attempts)) : null,
    measured: d3.sum(attempts, isMeasured),
    solved_measured: d3.sum(solved, isMeasured),
    missing: missing(attempts),
    missing_solved: missing(solved),
    flags: tallyOf(attempts.flatMap((attempt) => inOrder(attempt.flags.map((flag) => flag.name)))),
  };
}

function sizesOf(board, agent) {
  const solutions = (key) => (board.judged ? board.sizes(agent, key) : []);
  const net = solutions("net_units");
  const fix = board.sizes(REFERENCE, "net_units");
  return {
    mean_net_solved: meanOf(net),
    reference_mean_net_solved:
      agent === REFERENCE
        ? null
        : meanOf(net.map((size, task) => (Number.isNaN(size) ? NaN : fix[task]))),
    median_net_solved: d3.median(net) ?? null,
    mean_churn_solved: meanOf(solutions("churn")),
    mean_added_solved: meanOf(solutions("units_added")),
    mean_net_all: meanOf(board.sizes(agent, "net_units", () => true)),
    mean_complexity_delta_solved: meanOf(solutions("complexity_delta")),
    mean_cognitive_delta_solved: meanOf(solutions("cognitive_delta")),
  };
}

function uploadNotes({ judged }, ranked, rankBy) {
  if (!ranked.length) return ["Nobody is ranked."];
  const leaders = d3.sum(ranked, (row) => row.rank_interval[0] === 1);
  const fewest = d3.min(ranked, (row) => row.value_tasks);
  const harnesses = inOrder(ranked.flatMap((row) => row.harnesses));
  return [
    !judged &&
      "The file does not say which attempts solved their task, so every amount counts, and a small failure ranks well.",
    ranked.length > 1 &&
      `${leaders > 1 ? `Any of ${leaders} agents could be first` : "First place holds"} when the tasks are resampled.`,
    rankBy === "solved" &&
      "Each mean is over that agent's own solved tasks. For like with like, rank by shared tasks.",
    fewest < FEW_TASKS &&
      `Some figures rest on under ${FEW_TASKS} tasks (as few as ${fewest}), where intervals are unreliable.`,
    harnesses.length > 1 &&
      `The board mixes harnesses (${harnesses.join(", ")}): it ranks whole systems, not models.`,
  ].filter(Boolean);
}
