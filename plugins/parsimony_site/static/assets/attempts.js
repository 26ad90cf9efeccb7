// What may be said of attempts, whether published or uploaded.

const REFERENCE = "reference";
const FEW_TASKS = 30;
const FIELDS = { net: "net_units", churn: "churn", added: "units_added" };
const MEASURES = { net: "net units", churn: "churn", added: "units added" };

const isSolved = (attempt) => attempt.outcome === "solved";
const isSolution = (attempt) => isSolved(attempt) || attempt.agent === REFERENCE;
const sizeOf = (attempt, key) => (attempt.status === "measured" ? attempt[key] : null);

/** Task → the mean of a field over the attempts that have it. */
function sizesByTask(attempts, key) {
  const sized = attempts.filter((attempt) => sizeOf(attempt, key) != null);
  return d3.rollup(
    sized,
    (same) => d3.mean(same, (attempt) => attempt[key]),
    (attempt) => attempt.task_id,
  );
}

function pairedTasks(board, firstAgent, secondAgent, metric) {
  const [first, second] = [firstAgent, secondAgent].map((agent) =>
    sizesByTask(
      board.attempts.filter((attempt) => attempt.agent === agent && board.counts(attempt)),
      FIELDS[metric],
    ),
  );
  return [...first.keys()]
    .filter((task) => second.has(task))
    .map((task) => ({
      task_id: task,
      first: first.get(task),
      second: second.get(task),
      difference: first.get(task) - second.get(task),
    }));
}

/** Unknown unless the divisor is positive. */
const quotient = (top, bottom) => (top != null && bottom > 1e-9 ? top / bottom : null);
