// Ranks an upload by the rules of `parsimony board`, into the shape that published.js describes.

const FIGURES = {
  solved: (measure) => `mean ${measure} on solved tasks`,
  all: (measure) => `mean ${measure} on all measured attempts`,
  shared: (measure) => `mean ${measure} on the tasks that every ranked agent solved`,
  reference: (measure) => `mean difference in ${measure} from the reference fix`,
};

const meanOf = (values) => d3.mean(values) ?? null;
const inOrder = (values) => d3.sort(new Set(values.filter(Boolean)));
const tallyOf = (names) =>
  Object.fromEntries(d3.rollup(d3.sort(names), (same) => same.length, String));

/** `upload` is what read-upload.js gives for one board. */
function uploadedBoard({ records, judged = true, signed = true, ...about }) {
  const tasks = inOrder(records.map((record) => record.task_id));
  const byAgent = d3.group(
    d3.sort(records, (record) => record.agent),
    (record) => record.agent,
  );
  const offered = judged ? ["solved", "all", "shared"] : ["all", "shared"];
  const rankings = new Map();
  let picks;
  const board = {
    ...about,
    judged,
    signed,
    tasks,
    byAgent,
    rankBy: byAgent.has(REFERENCE) ? [...offered, "reference"] : offered,
    attempts: d3.sort(
      records.filter((record) => record.attempted),
      (record) => record.task_id,
    ),
    counts: judged ? isSolution : () => true,
    resample: (values) => resample(values, (picks ??= drawTasks(tasks.length))),
    /** An agent's size on each task, NaN where it has none. */
    sizes(agent, key, counts = board.counts) {
      const found = sizesByTask((byAgent.get(agent) ?? []).filter(counts), key);
      return tasks.map((task) => found.get(task) ?? NaN);
    },
    ranking(rankBy, metric) {
      const key = `${rankBy} ${metric}`;
      if (!rankings.has(key)) rankings.set(key, rankUpload(board, rankBy, metric));
      return rankings.get(key);
    },
    comparison: (first, second, metric) => compareUpload(board, first, second, metric),
  };
  return board;
}

/** Each agent's sizes, who has enough of them to be ranked, and the tasks that those share. */
function gridOf(board, metric) {
  const key = FIELDS[metric];
  const agents = [...board.byAgent.keys()];
  const sizes = new Map(agents.map((agent) => [agent, board.sizes(agent, key)]));
  const covered = (agent) => (agent === REFERENCE ? 0 : d3.count(sizes.get(agent)));
  const most = d3.max(agents, covered);
  const eligible = agents.filter((agent) => covered(agent) > 0 && 3 * covered(agent) >= most);
  const shared = board.tasks.map(
    (_, task) => most > 0 && eligible.every((agent) => !Number.isNaN(sizes.get(agent)[task])),
  );
  return { key, agents, sizes, covered, most, eligible, shared, fix: board.sizes(REFERENCE, key) };
}

/** An agent's row before it is placed, and its ranked figure in every draw. */
function rowOf(board, grid, agent, rankBy, floor) {
  const own = grid.sizes.get(agent);
  const complete = own.every((size, task) => !grid.shared[task] || !Number.isNaN(size));
  const figures = {
    solved: own,
    all: board.sizes(agent, grid.key, () => true),
    shared: own.map((size, task) => (grid.shared[task] && complete ? size : NaN)),
    reference: own.map((size, task) => (agent === REFERENCE ? NaN : size - grid.fix[task])),
  };
  const { draws, interval } = board.resample(figures[rankBy]);
  const paired = (values) =>
    d3.sum(values, (value, task) => (Number.isNaN(figures.reference[task]) ? 0 : value));
  const row = {
    agent,
    rank: null,
    rank_interval: null,
    reason: null,
    value: meanOf(figures[rankBy]),
    interval: interval && [Math.max(interval[0], floor), interval[1]],
    value_tasks: d3.count(figures[rankBy]),
    ...coverageOf(board, agent),
    ...sizesOf(board, agent),
    mean_shared: meanOf(figures.shared),
    vs_reference: {
      tasks: d3.count(figures.reference),
      difference: meanOf(figures.reference),
      ratio: quotient(paired(own), paired(grid.fix)),
    },
    on_front: null,
  };
  row.reason = grid.eligible.includes(agent)
    ? whyNoFigure(row, rankBy)
    : whyIneligible(board, row, grid.covered(agent), grid.most);
  return [row, draws];
}

function rankUpload(board, rankBy, metric) {
  const grid = gridOf(board, metric);
  const floor = (metric === "net" && board.signed) || rankBy === "reference" ? -Infinity : 0;
  const draws = new Map(grid.agents.map((agent) => rowOf(board, grid, agent, rankBy, floor)));
  const rows = [...draws.keys()];
  const ranked = rows.filter((row) => !row.reason);
  placeRows(
    ranked,
    ranked.map((row) => draws.get(row)),
  );
  const figure = FIGURES[rankBy](board.measures[metric]);
  return {
    benchmark: board.benchmark,
    language: board.language,
    tasks: board.tasks.length,
    shared_tasks: d3.sum(grid.shared),
    rank_by: rankBy,
    metric,
    ranked_figure: board.judged ? figure : figure.replace(/solved$/, "has an amount for"),
    higher_is_better: false,
    columns: [],
    notes: uploadNotes(board, ranked, rankBy),
    rows: d3.sort(
      rows,
      (row) => +(row.agent === REFERENCE),
      (row) => row.rank ?? Infinity,
      (row) => -row.solved_measured,
    ),
  };
}

function placeRows(ranked, draws) {
  const aims = (row) => [settle(row.value), -settle(row.solve_rate)];
  const beats = ([a, b], [c, d]) => a <= c && b <= d && (a < c || b < d);
  ranked.forEach((row, index) => {
    const [best, worst] = rankInterval(draws[index], draws);
    row.rank = 1 + d3.sum(ranked, (other) => settle(other.value) < settle(row.value));
    row.rank_interval = [Math.min(best, row.rank), Math.max(worst, row.rank)];
    if (row.solve_rate != null)
      row.on_front = !ranked.some((other) => beats(aims(other), aims(row)));
  });
}

function whyIneligible({ judged }, row, covered, most) {
  if (row.agent === REFERENCE) return "the reference fix is never ranked";
  if (!row.attempts) return "it attempted none of these tasks";
  if (!judged) return `too few measured tasks: ${covered}, where the best-covered has ${most}`;
  if (row.solve_rate == null) return "no outcome is known";
  if (!covered) return row.solved ? "no solved task was measured" : "it solved no task";
  return `too few measured solved tasks: ${covered}, under a third of the best-covered's ${most}`;
}

function whyNoFigure(row, rankBy) {
  if (row.value != null) return null;
  return rankBy === "shared"
    ? "no task was solved by every agent"
    : "no task that it solved has a measured reference fix";
}

function compareUpload(board, first, second, metric) {
  const tasks = pairedTasks(board, first, second, metric);
  const [own, other] = [first, second].map((agent) => board.sizes(agent, FIELDS[metric]));
  const [firstMean, secondMean, difference] = ["first", "second", "difference"].map((side) =>
    meanOf(tasks.map((task) => task[side])),
  );
  return {
    first,
    second,
    tasks: tasks.length,
    first_mean: firstMean,
    second_mean: secondMean,
    difference,
    interval: board.resample(own.map((size, task) => size - other[task])).interval,
    ratio: quotient(firstMean, secondMean),
    first_smaller: d3.sum(tasks, (task) => task.difference < 0),
    second_smaller: d3.sum(tasks, (task) => task.difference > 0),
    ties: d3.sum(tasks, (task) => task.difference === 0),
  };
}
